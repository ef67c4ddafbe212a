// The parts of the game's screen that are for its writer: --watch, the editors and the prompt.

#include "session/format_text.h"
#include "studio/editor/editor_session.h"
#include "studio/game/game_screen.h"
#include "studio/shell.h"

namespace cantrip::studio {

void GameScreen::attach(std::shared_ptr<EditorSession> editors) {
  editors_ = std::move(editors);
  run_.cart = editors_->options().cart;  // which may have been saved under another name
  debugging_->use(shell_.debug_setup(run_.cart));
  if (!watcher_) watcher_.emplace(*session_);
  // What another program saves reaches the game through the editors, which merge it with their own.
  session_->read_first_cart_with([this] {
    editors_->editor().recover_saved_work();
    return editors_->read_cart();
  });
}

void GameScreen::take_edits() {
  prompt_->prompt().interrupt();
  watcher_->read_soon();
  watch();
  debugging_->note_change();
}

void GameScreen::resume() {
  if (!console_->error()) prompt_->close();
  frozen_ = false;
}

void GameScreen::watch() {
  if (prompt_->prompt().is_busy() || debugging_->is_searching()) return;
  const bool had_failed = console_->error().has_value();
  const std::optional<Result<devtools::Watcher::Reload>> news = watcher_->poll();
  if (!news) return;
  if (had_failed && !console_->error()) prompt_->close();
  if (*news) return adopt(**news);
  notify(is_at_prompt() ? short_description(news->error()) : "");
}

// While the prompt is open the message goes into it, where it stays to be read.
void GameScreen::notify(const std::string& message) {
  if (is_at_prompt()) prompt_->prompt().show_note(message);
  shell_.notify(is_at_prompt() ? "" : message);
}

void GameScreen::adopt(const devtools::Watcher::Reload& reload) {
  timeline_->note_edit();
  if (reload.powered_on) prompt_->close();
  std::string notice = reload.summary;
  if (!reload.left_out.empty()) {
    notice += session::format_text("\nnot swapped in: {}\n{} restart  {} replay",
                                   short_description(reload.left_out.front()),
                                   shell_.key_for(Hotkey::restart), shell_.key_for(Hotkey::replay));
  }
  notify(notice);
}

bool GameScreen::handle_watch_hotkey(Hotkey hotkey) {
  if (hotkey == Hotkey::reload_mode) {
    const size_t next =
        (static_cast<size_t>(watcher_->on_code_change) + 1) % session::code_change_names.size();
    watcher_->on_code_change = static_cast<session::CodeChange>(next);
    notify(session::format_text("on saving code: {}", session::code_change_names[next]));
    return true;
  }
  if (hotkey != Hotkey::restart && hotkey != Hotkey::replay) return false;
  prompt_->close();
  adopt(watcher_->start_again(hotkey == Hotkey::restart ? session::CodeChange::restart
                                                        : session::CodeChange::replay));
  frozen_ = false;
  return true;
}

void GameScreen::open_prompt(const std::string& hint) {
  suspend();
  prompt_->run({}, shell_.settings().text_size, {});
  prompt_->open();
  notify(hint);
}

// A cart that has only come to its end has nothing to inspect, and keeps the whole window.
void GameScreen::show_stop() {
  const bool has_finished = debugging_->is_over() && !console_->error();
  if (!prompt_ || is_at_prompt() || has_finished || !prompt_->prompt().has_cart()) return;
  const bool opens_code = editors_ && editors_->has_shown_code();
  const bool has_games_keys = !opens_code && !shell_.desktop().has_own_tools();
  open_prompt(console_->error() && has_games_keys ? ended_hint() : "");
  if (opens_code) shell_.show_editors();
}

void GameScreen::show_log() {
  for (const debug::LogLine& line : debugging_->take_log()) {
    shell_.platform().terminal.report(line.text);
    prompt_->prompt().show_note(line.text);
    if (!is_at_prompt()) shell_.notify(line.text);
  }
}

// Esc closes a prompt that is open, except one that an error has opened in a game from the library.
bool GameScreen::escapes_to_library() {
  if (!is_for_player()) return false;
  return !is_at_prompt() || (run_.has_library && console_->error() && !prompt_->prompt().is_busy());
}

bool GameScreen::toggle_prompt() {
  if (!prompt_) return false;
  if (is_at_prompt()) {
    prompt_->escape();
  } else {
    open_prompt();
  }
  return true;
}

// The sound of a cart that has ended plays out, and its frames count towards --frames.
void GameScreen::step_prompt(const Activity& activity) {
  if (!shell_.desktop().has_own_tools()) {
    for (const Keystroke& stroke : activity.keystrokes) prompt_->press(stroke);
  }
  prompt_->work();
  // The Enter of `resume` would open the pause menu.
  if (!is_at_prompt()) shell_.controls().ignore_held();
  if (console_->ended() && !prompt_->prompt().is_busy()) advance({});
}

void GameScreen::start_debugging(bool has_been_played) {
  if (has_been_played) return debugging_->pause();
  if (!run_.input.empty()) return debugging_->run_input();
  debugging_->go(debug::Move::in, debug::Direction::forwards);
}

void GameScreen::step_unseen() {
  if (is_at_prompt()) prompt_->work();
  handle_events();
  show_log();
}

}  // namespace cantrip::studio
