#include "session/timeline/timeline.h"

#include <algorithm>
#include <utility>

namespace cantrip::session {

using Mode = JournalHost::Mode;

void Timeline::power_on(cart::Cart cart, console::Settings settings) {
  frames_played_ = replay_end_ = 0;
  start(std::move(cart), std::move(settings), false);
}

void Timeline::replay(cart::Cart cart, console::Settings settings) {
  replay_end_ = frames_played_;
  start(std::move(cart), std::move(settings), is_replaying());
}

void Timeline::start(cart::Cart cart, console::Settings settings, bool is_replay) {
  if (console_) {
    console_->flush_saves();
    raise(Event::restarted);
  }
  host_.begin_run(is_replay);
  console_.emplace(std::move(cart), host_, std::move(settings));
  position_ = end_ = 0;
  keys_ = {};
  inputs_.clear();
  edits_.clear();
  has_unsaved_edit_ = true;
  last_phase_ = console::Phase::running;
}

void Timeline::step(const console::Input& input) {
  console::Console& console = *console_;
  watch_phase();
  if (!console.is_interrupted()) {
    drop_future();
    if (has_unsaved_edit_) take_key_state();
  }
  const console::Input taken = is_replaying() ? next_replayed_input() : input;
  if (!console.is_interrupted()) note_input(taken);

  host_.set_mode(options_.keeps_past ? Mode::noting : Mode::passing, position_);
  console.step(taken);
  host_.set_mode(Mode::passing, position_);
  if (console.is_interrupted()) return;

  end_ = ++position_;
  if (console.frame() == replay_end_) replay_end_ = 0;
  const bool is_due = console.phase() == console::Phase::running && keys_.advance();
  if (is_due && console.between_frames()) take_key_state();
  watch_phase();
}

console::Input Timeline::next_replayed_input() const {
  if (console_->between_frames()) return script_.at(console_->frame() + 1);
  return console::held_part(script_.at(console_->frame()));
}

void Timeline::note_input(const console::Input& input) {
  if (options_.keeps_past && input != input_at(position_)) inputs_[position_] = input;
  if (!options_.keeps_script || is_replaying() || !console_->between_frames()) return;
  script_.record(console_->frame() + 1, input);
  if (!console_->ended()) frames_played_ = console_->frame() + 1;
}

console::Input Timeline::input_at(int64_t position) const {
  const auto after = inputs_.upper_bound(position);
  if (after == inputs_.begin()) return {};
  const auto& [since, input] = *std::prev(after);
  return since == position ? input : console::held_part(input);
}

// Rewinding shows each key state, so none is taken of a cart that is paused or has ended.
void Timeline::take_key_state() {
  if (!options_.keeps_past || console_->phase() != console::Phase::running) return;
  keys_.record(position_, console_->save_state());
  if (std::exchange(has_unsaved_edit_, false)) edits_.insert(position_);

  // A cart can ask its host thousands of questions in a frame, so the journal has a limit too.
  constexpr size_t most_answers = 500'000;
  for (host_.drop_before(begin()); host_.size() > most_answers; host_.drop_before(begin())) {
    keys_.drop_oldest();
  }
  edits_.erase(edits_.begin(), edits_.lower_bound(begin()));
  const auto after_begin = inputs_.upper_bound(begin());
  if (after_begin != inputs_.begin()) inputs_.erase(inputs_.begin(), std::prev(after_begin));
}

void Timeline::note_edit() {
  drop_future();
  has_unsaved_edit_ = true;
}

void Timeline::note_jump() {
  note_edit();
  raise(Event::jumped);
}

// The phase is taken to have changed, so that a cart that fails again at once is reported again.
void Timeline::restart_cart() {
  console_->restart();
  note_edit();
  last_phase_ = console::Phase::running;
}

void Timeline::drop_future() {
  if (position_ == end_) return;
  end_ = position_;
  keys_.drop_after(position_);
  host_.drop_from(position_);
  inputs_.erase(inputs_.lower_bound(position_), inputs_.end());
  edits_.erase(edits_.upper_bound(position_), edits_.end());
}

Status Timeline::seek(int64_t position) {
  if (has_unsaved_edit_) take_key_state();
  if (keys_.empty()) return {};
  position = std::clamp(position, begin(), end_);
  const int64_t key = keys_.latest_at(position);
  const bool can_go_on = position_ >= key && position_ <= position && !console_->is_interrupted();
  Status status = can_go_on ? Status{} : load(key, keys_.state_at(key));
  while (status && position_ < position) status = repeat_step();
  return status;
}

Status Timeline::repeat_step() {
  if (!console_->is_interrupted()) host_.seek(position_);
  host_.set_mode(Mode::repeating, position_);
  console_->step(input_at(position_));
  host_.set_mode(Mode::passing, position_);
  if (console_->is_interrupted()) return {};
  ++position_;
  last_phase_ = console_->phase();
  return edits_.contains(position_) ? load(position_, keys_.state_at(position_)) : Status{};
}

Status Timeline::rewind(int steps) {
  drop_future();
  const std::vector<uint8_t>* state = keys_.go_back(steps);
  if (state == nullptr) return {};
  Status status = load(keys_.newest_position(), *state);
  // The screen is blank at power-on, so rewinding stops after the first frame.
  if (position_ == 0) {
    while (status && position_ < end_ && (position_ == 0 || !console_->between_frames())) {
      status = repeat_step();
    }
  }
  drop_future();
  return status;
}

// Loading first writes out the cart's saves, which only the present may do.
Status Timeline::load(int64_t position, const std::vector<uint8_t>& state) {
  host_.set_mode(position_ < end_ ? Mode::repeating : Mode::passing, position_);
  Status status = console_->load_state(state);
  host_.set_mode(Mode::passing, position_);
  if (!status) return status;
  position_ = position;
  has_unsaved_edit_ = false;
  raise(Event::jumped);
  return {};
}

void Timeline::watch_phase() {
  const console::Phase phase = console_->phase();
  const console::Phase before = std::exchange(last_phase_, phase);
  if (phase == before) return;
  if (before == console::Phase::failed) raise(Event::recovered);
  if (phase == console::Phase::failed) raise(Event::failed);
  if (phase == console::Phase::stopped) raise(Event::stopped);
}

void Timeline::raise(Event event) {
  std::erase(events_, event);
  events_.push_back(event);
}

std::vector<Timeline::Event> Timeline::take_events() {
  watch_phase();
  return std::exchange(events_, {});
}

}  // namespace cantrip::session
