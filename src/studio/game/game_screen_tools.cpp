// The parts of the game's screen that are for its writer: --watch and the prompt.

#include <utility>

#include "session/format_text.h"
#include "studio/game/game_screen.h"
#include "studio/shell.h"

namespace cantrip::studio {

void GameScreen::watch() {
  if (prompt_->is_busy()) return;
  if (pace_ != Pace::rewinding && std::exchange(has_loaded_state_, false)) watcher_->catch_up();
  const std::optional<Result<Watcher::Reload>> news = watcher_->poll();
  if (!news) return;
  if (*news) return adopt(**news);
  notify(is_at_prompt() ? short_description(news->error()) : "");
}

// A notice would cover the prompt.
void GameScreen::notify(const std::string& message) {
  if (is_at_prompt()) prompt_->show_note(message);
  shell_.notify(is_at_prompt() ? "" : message);
}

void GameScreen::adopt(const Watcher::Reload& reload) {
  if (reload.powered_on) {
    rewind_ = {};
    slots_.emplace(shell_.platform().fs, shell_.data_folder(), console_->cart());
  }
  const bool has_recovered = noticed_phase_ == Phase::failed && !console_->error();
  if (reload.powered_on || has_recovered) {
    prompt_->close();
    noticed_phase_ = Phase::running;
  }
  std::string notice = reload.summary;
  if (!reload.left_out.empty()) {
    notice += format_text("\nnot swapped in: {}\n{} restart  {} replay",
                          short_description(reload.left_out.front()),
                          shell_.key_for(Hotkey::restart), shell_.key_for(Hotkey::replay));
  }
  notify(notice);
}

bool GameScreen::handle_watch_hotkey(Hotkey hotkey) {
  if (hotkey == Hotkey::reload_mode) {
    const size_t next =
        (static_cast<size_t>(watcher_->on_code_change) + 1) % code_change_names.size();
    watcher_->on_code_change = static_cast<CodeChange>(next);
    notify(format_text("on saving code: {}", code_change_names[next]));
    return true;
  }
  if (hotkey != Hotkey::restart && hotkey != Hotkey::replay) return false;
  prompt_->close();
  adopt(
      watcher_->start_again(hotkey == Hotkey::restart ? CodeChange::restart : CodeChange::replay));
  frozen_ = false;
  return true;
}

void GameScreen::open_prompt(const std::string& hint) {
  suspend();
  prompt_->open();
  notify(hint);
}

bool GameScreen::toggle_prompt() {
  if (!prompt_) return false;
  if (is_at_prompt()) {
    prompt_->escape();
  } else {
    open_prompt("");
  }
  return true;
}

// The sound of a cart that has ended plays out, and its frames count towards --frames.
std::span<const int16_t> GameScreen::step_prompt(const Activity& activity) {
  pace_ = Pace::normal;
  prompt_->step(activity.input, [this] {
    noticed_phase_ = Phase::running;
    advance_frame({});
  });
  // The Enter of `resume` would open the pause menu.
  if (!is_at_prompt()) shell_.controls().ignore_held();
  const bool has_ended = console_->ended();
  if (has_ended) advance({});
  notice_phase();
  if (session_->over()) shell_.quit();
  return has_ended ? console_->samples() : std::span<const int16_t>();
}

}  // namespace cantrip::studio
