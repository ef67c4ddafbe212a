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
    flush_saves();
    raise(Event::restarted);
  }
  host_.begin_run(is_replay);
  console_.emplace(std::move(cart), host_, std::move(settings));
  position_ = end_ = end_of_activity_ = progress_ = start_up_steps_ = 0;
  is_mid_step_ = has_begun_last_step_ = awaits_edit_ = false;
  ++revision_;
  keys_ = {};
  bookmarks_ = {};
  inputs_.clear();
  edits_.clear();
  has_unsaved_edit_ = true;
  last_phase_ = console::Phase::running;
}

// Nobody watches such a run being rewound, and saving a state takes longer than several steps of
// most carts, so its key states are further apart.
void Timeline::keep_past() {
  constexpr int sparse_interval = 20;
  if (!std::exchange(options_.keeps_past, true)) options_.key_interval = sparse_interval;
}

Status Timeline::take_past(Timeline& other) {
  other.keep_edit();
  keep_past();
  host_.take_journal(other.host_);
  keys_ = std::move(other.keys_);
  bookmarks_ = {};
  inputs_ = std::move(other.inputs_);
  edits_ = std::move(other.edits_);
  start_up_steps_ = other.start_up_steps_;
  position_ = end_ = other.end_;
  end_of_activity_ = other.end_of_activity_;
  ++revision_;
  const int64_t key = keys_.latest_at(end_);
  Status status = load(key, keys_.state_at(key));
  if (status) status = seek(end_);
  events_.clear();
  last_phase_ = console::Phase::running;
  return status;
}

void Timeline::step(const console::Input& input) {
  console::Console& console = *console_;
  watch_phase();
  if (position_ < end_) drop_future();
  console::Input taken = input_at(position_);
  if (!std::exchange(has_begun_last_step_, true)) {
    if (console.phase() == console::Phase::running) keep_edit();
    taken = is_replaying() ? next_replayed_input() : input;
    if (!console.is_interrupted()) note_input(taken);
  }
  if (!console.ended()) end_of_activity_ = position_ + 1;
  if (!run_step(taken, options_.keeps_past ? Mode::noting : Mode::passing)) return;

  end_ = position_;
  has_begun_last_step_ = false;
  host_.end_step();
  if (console.frame() == replay_end_) replay_end_ = 0;
  // Rewinding shows each key state, so none is taken of a cart that is paused or has ended.
  const bool is_due = console.phase() == console::Phase::running && keys_.advance();
  if (is_due && console.between_frames()) take_key_state();
  watch_phase();
}

bool Timeline::step_start_up() {
  start_up_steps_ = position_ + 1;
  step({});
  return has_started_up_;
}

// Returns whether the step has ended.
bool Timeline::run_step(const console::Input& input, Mode mode) {
  if (!is_mid_step_) host_.seek(position_);
  host_.set_mode(mode, position_);
  if (position_ < start_up_steps_) {
    has_started_up_ = console_->step_start_up();
  } else {
    console_->step(input);
  }
  host_.set_mode(Mode::passing, position_);
  is_mid_step_ = console_->is_interrupted();
  if (is_mid_step_) return false;
  ++position_;
  progress_ = 0;
  return true;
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

void Timeline::keep_edit() {
  if (has_unsaved_edit_) take_key_state();
}

void Timeline::take_key_state() {
  if (!options_.keeps_past) return;
  keys_.record(position_, console_->save_state(), options_.key_interval);
  if (std::exchange(has_unsaved_edit_, false)) edits_.try_emplace(position_);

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
  if (std::exchange(is_mid_step_, false)) {
    end_ = ++position_;
    edits_[position_] = std::exchange(progress_, 0);
    has_begun_last_step_ = false;
    host_.end_step();
  }
  bookmarks_.drop_from(position_);
  has_unsaved_edit_ = true;
  ++revision_;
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

// A step that is under way becomes the last, and keeps what it has done so far.
void Timeline::drop_future() {
  // The console does not have the edit that this position's key state has.
  if (std::exchange(awaits_edit_, false)) has_unsaved_edit_ = true;
  if (position_ == end_ && !has_begun_last_step_) return;
  // The future may have held a code swap, which is then to be made again.
  if (edits_.upper_bound(position_) != edits_.end()) raise(Event::jumped);
  end_ = position_;
  has_begun_last_step_ = is_mid_step_;
  start_up_steps_ = std::min(start_up_steps_, position_ + (is_mid_step_ ? 1 : 0));
  end_of_activity_ = std::min(end_of_activity_, position_ + (is_mid_step_ ? 1 : 0));
  keys_.drop_after(position_);
  bookmarks_.drop_from(position_ + 1);
  if (!is_mid_step_) host_.seek(position_);
  host_.drop_rest();
  inputs_.erase(inputs_.lower_bound(position_ + (is_mid_step_ ? 1 : 0)), inputs_.end());
  edits_.erase(edits_.upper_bound(position_), edits_.end());
}

std::optional<int64_t> Timeline::cut() const {
  const auto edit = edits_.find(position_ + 1);
  return edit == edits_.end() ? std::nullopt : edit->second;
}

Status Timeline::seek(int64_t position) {
  keep_edit();
  if (keys_.empty()) return {};
  position = std::clamp(position, begin(), end_);
  const int64_t key = keys_.latest_at(position);
  const int64_t start = std::max(key, bookmarks_.latest_at(position));
  if (position_ < start || position_ > position || is_mid_step_ || awaits_edit_) {
    Status status = load(start, start == key ? keys_.state_at(key) : bookmarks_.state_at(start));
    if (!status) return status;
  }
  // The next seek is most likely to be to the same place or a little earlier.
  while (position_ < position) {
    repeat_step();
    const int64_t left = position - position_;
    if (left == 0 || left == 4 || left == 32) bookmarks_.add(position_, console_->save_state());
  }
  return {};
}

void Timeline::repeat_step() {
  if (!run_step(input_at(position_), Mode::repeating)) return;
  last_phase_ = console_->phase();
  awaits_edit_ = edits_.contains(position_);
}

Status Timeline::rewind(int steps) {
  drop_future();
  const std::vector<uint8_t>* state = keys_.go_back(steps);
  if (state == nullptr) return {};
  Status status = load(keys_.newest_position(), *state);
  if (!status) return status;
  ++revision_;
  raise(Event::jumped);
  // The screen is blank at power-on, so rewinding stops after the first frame.
  const bool is_blank = position_ == 0;
  while (is_blank && position_ < end_ && !edits_.contains(position_ + 1) &&
         (position_ == 0 || !console_->between_frames())) {
    repeat_step();
  }
  drop_future();
  return {};
}

void Timeline::flush_saves() {
  if (position_ == end_) console_->flush_saves();
}

Status Timeline::rehearse(const std::function<void()>& action) {
  const std::vector<uint8_t> state = console_->save_state();
  flush_saves();
  host_.set_mode(Mode::muted, position_);
  action();
  Status status = console_->load_state(state);
  host_.set_mode(Mode::passing, position_);
  return status;
}

// Loading first writes out the cart's saves, which only the present may do.
Status Timeline::restore(const std::vector<uint8_t>& state) {
  host_.set_mode(position_ < end_ ? Mode::muted : Mode::passing, position_);
  Status status = console_->load_state(state);
  host_.set_mode(Mode::passing, position_);
  return status;
}

Status Timeline::load(int64_t position, const std::vector<uint8_t>& state) {
  if (Status status = restore(state); !status) return status;
  position_ = position;
  progress_ = 0;
  is_mid_step_ = has_unsaved_edit_ = awaits_edit_ = false;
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
