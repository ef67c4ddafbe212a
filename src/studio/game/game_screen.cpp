#include "studio/game/game_screen.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "console/input/input_script.h"
#include "devtools/testing/test_session.h"
#include "machine/addresses.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/editor/editor_session.h"
#include "studio/menus/slots_screen.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

constexpr int rewind_speed = 2;
constexpr int screenshot_scale = 4;
constexpr int gif_scale = 2;

}  // namespace

GameScreen::GameScreen(Shell& shell, const session::RunOptions& run)
    : shell_(shell), run_(run), host_(shell, run.cart, [this] { open_slots(); }) {}

Result<std::unique_ptr<GameScreen>> GameScreen::open(Shell& shell, const session::RunOptions& run,
                                                     std::optional<cart::Cart> cart) {
  std::unique_ptr<GameScreen> game(new GameScreen(shell, run));
  const bool from_file = !cart;
  Result<session::Session> session =
      cart ? session::Session::open(shell.platform(), run, game->host_, std::move(*cart))
           : session::Session::open(shell.platform(), run, game->host_);
  if (!session) return session.error();
  game->start(std::move(*session));
  if (from_file) game->stamp_sources();
  return game;
}

Result<std::unique_ptr<GameScreen>> GameScreen::open_test(Shell& shell,
                                                          const session::RunOptions& run,
                                                          const std::string& name) {
  std::unique_ptr<GameScreen> game(new GameScreen(shell, run));
  Result<session::Session> session =
      devtools::open_test(shell.platform(), game->host_, run.cart, name, {.root = run.root});
  if (!session) return session.error();
  game->run_ = session->options();
  game->start(std::move(*session));
  return game;
}

void GameScreen::start(session::Session session) {
  console_ = &session_.emplace(std::move(session)).console();
  timeline_ = &session_->timeline();
  slots_.emplace(shell_.platform().fs, shell_.data_folder(), console_->cart());
  host_.on_load = [this](const std::string& name, const Status& status) {
    if (!is_at_prompt()) missing_parts_.note_load(name, status, timeline_->position());
  };
  if (run_.watch) watcher_.emplace(*session_);
  debugging_.emplace(*session_, shell_.debug_setup(run_.cart));
  if (run_.bundle == nullptr) prompt_.emplace(*debugging_, shell_.desktop());
}

void GameScreen::stamp_sources() {
  const auto stamp = [this](const std::string& path) {
    if (shell_.platform().fs.kind(path) == session::FileKind::file) {
      sources_[path] = shell_.platform().fs.stamp(path);
    }
  };
  stamp(run_.cart);
  stamp(run_.assets);
  for (const Source::Origin& origin : console_->cart().source.origins) stamp(origin.place.file);
}

std::span<const int16_t> GameScreen::step(const Activity& activity) {
  if (std::exchange(looks_for_place_, false)) {
    offer_place();
    if (can_go_on() && run_.has_library) return {};
  }
  const console::Input& input = activity.input;
  const console::Phase phase_before = console_->phase();
  if (!activity.holds(Hotkey::rewind)) handle_events();
  if (watcher_) watch();
  mode_ = mode_for(activity);
  leave_ended_cart(input);
  const bool has_sound = (mode_ == Mode::playing && !debugging_->is_searching()) ||
                         (mode_ == Mode::prompt && console_->ended());

  switch (mode_) {
    case Mode::playing:
      advance(input);
      break;
    case Mode::frozen:
      for (; frames_to_step_ > 0; --frames_to_step_) advance_frame(input);
      break;
    case Mode::fast:
      for (int i = 0; i < shell_.settings().fast_forward_speed; ++i) {
        advance(i == 0 ? input : console::held_part(input));
      }
      break;
    case Mode::rewinding:
      if (prompt_) prompt_->close();
      shell_.check(timeline_->rewind(rewind_speed));
      break;
    case Mode::replaying:
      watcher_->replay_for_a_while();
      break;
    case Mode::prompt:
      step_prompt(activity);
      break;
  }
  if (mode_ != Mode::rewinding && ask_about_missing_part()) return {};
  if (mode_ == Mode::playing || mode_ == Mode::fast) note_play(phase_before);
  // Each step of a rewind is a jump, and only the last needs the newest code swapped in.
  if (mode_ != Mode::rewinding) handle_events();
  show_log();
  if (debugging_->take_stop()) show_stop();
  if (is_at_prompt()) prompt_->run(activity, shell_.settings().text_size, shell_.notice());
  if (console_->phase() == console::Phase::shut_down) shell_.close_top();
  if (session_->over()) shell_.quit();
  return has_sound ? console_->samples() : std::span<const int16_t>();
}

GameScreen::Mode GameScreen::mode_for(const Activity& activity) const {
  if (activity.holds(Hotkey::rewind) && !timeline_->is_replaying()) return Mode::rewinding;
  if (is_at_prompt()) return Mode::prompt;
  if (timeline_->is_replaying()) return Mode::replaying;
  if (activity.holds(Hotkey::fast_forward)) return Mode::fast;
  return frozen_ ? Mode::frozen : Mode::playing;
}

// A cart that has ended has no pause menu, and a controller needs a way out.
void GameScreen::leave_ended_cart(const console::Input& input) {
  const bool pause = (any_players_buttons(input) & console::bit(console::Button::pause)) != 0;
  const bool pressed = !std::exchange(pause_held_, pause) && pause;
  const bool is_typing = is_at_prompt() && input.keys.any();
  if (pressed && console_->ended() && !is_typing) shell_.browse();
}

// A writer has the warning, and is stopped only for a part that can be downloaded.
bool GameScreen::ask_about_missing_part() {
  const auto part = missing_parts_.take_due(timeline_->position(), console_->ended());
  if (!part || (watcher_ && !part->id()) || session_->over()) return false;
  // The game goes back to just before its load(), which then finds the cart. That step gets the
  // same input again, since it is often a press that leads to the load().
  ask_about(shell_, *part, run_.bundle == nullptr, [this, position = part->position] {
    missing_parts_.note_download();
    if (!shell_.check(timeline_->seek(position))) return;
    input_to_repeat_ = timeline_->input_at(position);
    timeline_->take_events();  // such as the failure that followed
    timeline_->note_jump();
  });
  return true;
}

void GameScreen::advance(const console::Input& input) {
  if (session_->over()) return;
  debugging_->step(std::exchange(input_to_repeat_, std::nullopt).value_or(input));
  if (console_->phase() != console::Phase::running || !console_->between_frames()) return;
  if (meter_) meter_->add_frame(console_->cpu_load(), console_->memory_kib());
}

void GameScreen::advance_frame(const console::Input& input) {
  if (!console_->between_frames()) advance(console::held_part(input));
  advance(input);
  if (!console_->between_frames()) advance(console::held_part(input));
}

void GameScreen::handle_events() {
  for (const session::Timeline::Event event : timeline_->take_events()) handle(event);
}

void GameScreen::handle(session::Timeline::Event event) {
  using enum session::Timeline::Event;
  switch (event) {
    case failed:
      if (!console_->error()) return;
      // The debugger may come to the same error many times.
      if (std::exchange(reported_error_, console_->error()->describe()) != reported_error_) {
        shell_.platform().terminal.report(*console_->error());
      }
      return show_stop();
    case stopped:
      if (!prompt_) shell_.notify("the cart has stopped");
      return show_stop();
    case recovered:
      if (!is_at_prompt()) reported_error_.clear();
      return;
    case restarted:
      reported_error_.clear();
      undos_.clear();
      slots_.emplace(shell_.platform().fs, shell_.data_folder(), console_->cart());
      return;
    case jumped:
      if (!watcher_) return;
      watcher_->catch_up();
      return timeline_->note_edit();
  }
}

void GameScreen::draw(View& view) const {
  view.picture = debugging_->picture();
  view.title = host_.title();
  if (!is_at_prompt()) view.filter = shell_.settings().filter;
  view.is_playing = console_->phase() == console::Phase::running && !frozen_ && !is_at_prompt();
  // A cart that reads the mouse draws its own pointer.
  const bool has_pointer = reads_keyboard() && !is_at_prompt();
  if (has_pointer || shell_.desktop().full_screen()) view.pointer = Pointer::hidden;
  if (has_pointer && !frozen_ && console_->locks_pointer()) {
    view.pointer = Pointer::locked;
  }
  if (is_at_prompt()) {
    view.panel = prompt_->panel();
  } else if (error() != nullptr && !shell_.desktop().has_own_tools()) {
    draw_error(view.picture, *error(),
               watcher_ && watcher_->error() ? "save again to go on" : ended_hint());
  }
  if (meter_) meter_->draw(view.picture);
  if (mode_ != Mode::playing && mode_ != Mode::prompt) draw_badge(view.picture, badge());
}

const Error* GameScreen::error() const {
  const std::optional<Error>& error =
      watcher_ && watcher_->error() ? watcher_->error() : console_->error();
  return error ? &*error : nullptr;
}

std::string GameScreen::ended_hint() const {
  std::string more;
  if (shell_.has_browser()) {
    more = session::format_text(
        "{} edit  {}", shell_.key_for(Hotkey::edit),
        watcher_ ? "or save a fix" : shell_.key_for(Hotkey::browser) + " other carts");
  }
  return session::format_text("{} restart  {} rewind\n{}", shell_.key_for(Hotkey::restart),
                              shell_.key_for(Hotkey::rewind), more);
}

std::string GameScreen::badge() const {
  if (mode_ == Mode::replaying) return session::format_text("replaying {}", console_->frame());
  if (mode_ == Mode::fast) {
    return session::format_text("▶▶ x{}", shell_.settings().fast_forward_speed);
  }
  if (mode_ != Mode::rewinding) return session::format_text("frame {}", console_->frame());
  return session::format_text("◀◀ {}s", timeline_->steps_to_rewind() / console::steps_per_second);
}

bool GameScreen::handle(Hotkey hotkey) {
  if (hotkey == Hotkey::escape) return !escapes_to_library() && toggle_prompt();
  if (hotkey == Hotkey::prompt) return toggle_prompt();
  if (is_at_prompt() && hotkey == Hotkey::step) prompt_->step_frame();
  // The prompt reads the key that pastes for itself.
  if (is_at_prompt() && (hotkey == Hotkey::step || hotkey == Hotkey::paste)) return true;
  if (watcher_ && handle_watch_hotkey(hotkey)) return true;
  session::Captures& captures = session_->captures();
  switch (hotkey) {
    case Hotkey::save_state:
      save(slot_);
      return true;
    case Hotkey::load_state:
      load(slot_);
      return true;
    case Hotkey::undo:
      undo();
      return true;
    case Hotkey::go_on:
      go_on();
      return true;
    case Hotkey::slots:
      open_slots();
      return true;
    case Hotkey::freeze:
      frozen_ = !frozen_;
      suspend();
      return true;
    case Hotkey::step:
      if (std::exchange(frozen_, true)) ++frames_to_step_;
      return true;
    case Hotkey::screenshot:
      announce(captures.save_screen(console_->picture(), screenshot_scale));
      return true;
    case Hotkey::start_gif:
      captures.start_video();
      shell_.notify(
          session::format_text("recording; {} saves it", shell_.key_for(Hotkey::save_gif)));
      return true;
    case Hotkey::save_gif:
      announce(captures.save_video(gif_scale));
      return true;
    case Hotkey::restart:
      restart();
      return true;
    case Hotkey::paste:
      host_.paste();
      return true;
    case Hotkey::meter:
      meter_ = meter_ ? std::nullopt : std::optional(LoadMeter{});
      if (meter_) meter_->add_frame(console_->cpu_load(), console_->memory_kib());
      return true;
    default:
      return false;
  }
}

// Restarts the cart, and reads it again first if any of its files has been edited.
void GameScreen::restart() {
  if (!may_jump()) return;
  const auto edited = [this](const auto& source) {
    return shell_.platform().fs.stamp(source.first) != source.second;
  };
  if (std::any_of(sources_.begin(), sources_.end(), edited)) {
    run_.load_state.clear();
    shell_.check(shell_.play(run_));
    return;
  }
  if (prompt_) prompt_->close();
  timeline_->restart_cart();
  missing_parts_ = {};
  frozen_ = false;
}

bool GameScreen::may_jump() {
  if (run_.record.empty()) return true;
  shell_.notify("not under --record: the input script could not repeat it");
  return false;
}

void GameScreen::open_slots() { shell_.open(std::make_unique<SlotsScreen>(shell_, *this)); }

void GameScreen::announce(const Result<std::string>& capture) {
  if (!shell_.check(capture ? session_->flush() : capture.error())) return;
  shell_.platform().terminal.report(session::format_text("captured {}", *capture));
  shell_.notify(session::format_text("saved {}", session::file_name_of(*capture)));
}

bool GameScreen::take_dropped_file(const std::string& path) {
  Result<DroppedFile> file = DroppedFile::open(
      shell_.platform().fs, path, console_->ram().subspan<machine::addr::display_palette, 16>());
  if (!file) {
    shell_.check(file.error());
    return true;
  }
  host_.give(std::move(*file));
  shell_.notify(session::format_text("gave the cart {}", session::file_name_of(path)));
  return true;
}

bool GameScreen::reads_keyboard() const {
  if (is_at_prompt()) return true;
  return console_->phase() == console::Phase::running && console_->reads_devices();
}

void GameScreen::suspend() {
  shell_.check(session_->flush());
  keep_place();
}

Status GameScreen::finish() {
  keep_place();
  Status status = session_->finish();
  const bool reported = console_->error() && console_->error()->describe() == reported_error_;
  if (!reported) shell_.check(status);
  return status;
}

}  // namespace cantrip::studio
