// The parts of the game's screen that save and load: the slots, their undo, and the player's place.

#include <utility>

#include "base/text.h"
#include "cart/names.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/game/game_screen.h"
#include "studio/menus/resume_screen.h"
#include "studio/menus/time_text.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

constexpr size_t max_slot_undos = 16;
// A game that is opened and left again within this time keeps the place that it had.
constexpr int64_t steps_to_replace_place = 5 * console::steps_per_second;

}  // namespace

bool GameScreen::save(int slot) {
  slot_ = slot;
  Result<std::string> old = slots_->read(slot);
  if (!shell_.check(slots_->save(slot, *console_))) return false;
  if (old) add_undo({.slot = slot, .state = std::move(*old)});
  shell_.notify(session::format_text("saved to slot {}{}", slot, old ? undo_hint() : ""));
  return true;
}

bool GameScreen::load(int slot) {
  slot_ = slot;
  if (!may_jump()) return false;
  std::string before(as_text(console_->save_state()));
  if (!jump(slots_->load(slot, *console_))) return false;
  add_undo({.state = std::move(before)});
  shell_.notify(session::format_text("loaded slot {}{}", slot, undo_hint()));
  return true;
}

// Loading keeps the rewind history, so rewinding also undoes it.
bool GameScreen::jump(const Status& loaded) {
  if (!shell_.check(loaded)) return false;
  if (prompt_) prompt_->close();
  timeline_->note_jump();
  kept_position_ = -1;
  return true;
}

void GameScreen::add_undo(Undo undo) {
  if (undos_.size() == max_slot_undos) undos_.erase(undos_.begin());
  undos_.push_back(std::move(undo));
}

std::string GameScreen::undo_hint() const {
  const bool has_controller = shell_.controls().was_controller_last();
  return has_controller ? "" : session::format_text("; {} undoes", shell_.key_for(Hotkey::undo));
}

std::string GameScreen::next_undo() const {
  if (undos_.empty()) return {};
  const int slot = undos_.back().slot;
  return slot == 0 ? "undo load" : session::format_text("undo save {}", slot);
}

bool GameScreen::undo() {
  if (undos_.empty()) {
    shell_.notify("no save or load to undo");
    return false;
  }
  const auto& [slot, state] = undos_.back();
  const bool is_load = slot == 0;
  if (is_load ? !jump(StateSlots::restore(state, *console_))
              : !shell_.check(slots_->write(slot, state))) {
    return false;
  }
  shell_.notify(is_load ? "back to before the load"
                        : session::format_text("slot {} has its old state back", slot));
  undos_.pop_back();
  return is_load;
}

bool GameScreen::is_for_player() const { return shell_.has_browser() && !editors_ && !watcher_; }

// A run that flags direct must do the same each time, and has no place.
std::string GameScreen::place_path() const {
  const bool is_directed =
      run_.frames || !run_.input.empty() || !run_.record.empty() || !run_.load_state.empty();
  if (!is_for_player() || is_directed || shell_.data_folder().empty()) return {};
  const std::string stem = cart::unique_stem(run_.cart, shell_.platform().fs.real_path(run_.cart));
  return session::join_path(shell_.data_folder(), "places/" + stem + ".state");
}

// A place that no longer loads is of a cart whose code has changed, and is passed over.
void GameScreen::offer_place() {
  session::FileSystem& fs = shell_.platform().fs;
  const std::string path = place_path();
  if (path.empty() || fs.kind(path) != session::FileKind::file) return;
  Result<std::string> state = fs.read(path, console::Console::max_state_size);
  const Result<StateSlots::Preview> preview = state ? slots_->preview(*state) : state.error();
  if (!preview) return;
  earlier_place_ = std::move(*state);
  if (run_.has_library) {
    shell_.open(std::make_unique<ResumeScreen>(shell_, *this, *preview, fs.stamp(path).time));
  } else {
    shell_.notify(session::format_text("{} goes on from {}", shell_.key_for(Hotkey::go_on),
                                       duration_text(preview->seconds_played)));
  }
}

bool GameScreen::go_on() {
  if (!can_go_on()) {
    shell_.notify("there is no earlier place to go on from");
    return false;
  }
  std::string before(as_text(console_->save_state()));
  if (!jump(StateSlots::restore(earlier_place_, *console_))) return false;
  if (steps_played_ > 0) add_undo({.state = std::move(before)});
  earlier_place_.clear();
  return true;
}

// The pause menu's "shutdown" ends the cart, so the moment at which the menu opened stands in.
void GameScreen::note_play(console::Phase before) {
  const console::Phase phase = console_->phase();
  if (phase == console::Phase::running) {
    ++steps_played_;
    state_at_pause_.clear();
  } else if (phase == console::Phase::paused && before != phase && is_for_player()) {
    state_at_pause_ = console_->save_state();
  }
}

void GameScreen::keep_place() {
  if (!is_for_player()) return;
  const int64_t seconds = steps_played_ / console::steps_per_second;
  if (seconds > seconds_counted_) {
    shell_.add_time_played(run_.cart, seconds - std::exchange(seconds_counted_, seconds));
  }
  const std::string path = place_path();
  const bool has_begun = steps_played_ >= (can_go_on() ? steps_to_replace_place : 1);
  const bool was_shut_down = console_->phase() == console::Phase::shut_down;
  if (path.empty() || !has_begun || (console_->ended() && !was_shut_down)) return;
  session::FileSystem& fs = shell_.platform().fs;
  // A game that has shut itself down is over.
  if (was_shut_down && state_at_pause_.empty()) return fs.remove(path);
  if (std::exchange(kept_position_, timeline_->position()) == timeline_->position()) return;
  const std::vector<uint8_t> state = was_shut_down ? state_at_pause_ : console_->save_state();
  const Status made = fs.make_folders(session::folder_of(path));
  shell_.check(made ? fs.replace_regular(path, as_text(state)) : made);
}

}  // namespace cantrip::studio
