#include "session/timeline/key_states.h"

#include <algorithm>
#include <utility>

#include "console/console.h"
#include "session/timeline/delta.h"

namespace cantrip::session {
namespace {

// While a state is being recorded there are two whole ones and a delta.
constexpr size_t older_memory_limit =
    KeyStates::memory_limit - 3 * console::Console::max_state_size;
// A large delta is paid for after it is stored, and may straddle the start of the minute, so there
// has to be room for two more.
constexpr size_t delta_bytes_per_step =
    (older_memory_limit - 2 * console::Console::max_state_size) /
    (size_t{KeyStates::promised_seconds} * console::steps_per_second);
static_assert(KeyStates::memory_limit > 6 * console::Console::max_state_size);
// Keeps the time spent on saving to a small share of a core.
constexpr size_t state_bytes_per_step = 64 << 10;
constexpr size_t shortest_interval = 4;

// Nobody holds a key for longer, so small carts need not fill the memory.
constexpr int64_t longest_reach = int64_t{5} * 60 * console::steps_per_second;

}  // namespace

bool KeyStates::advance() {
  owed_ = 0;
  return ++step_ >= next_due_;
}

void KeyStates::record(int64_t position, std::vector<uint8_t> state) {
  cached_ = {};
  if (!empty() && position == newest_position_) drop_newest();
  size_t interval = std::max(shortest_interval, state.size() / state_bytes_per_step);
  if (!newest_.empty()) {
    older_.push_back({newest_step_, newest_position_, make_delta(state, newest_)});
    older_memory_ += older_.back().memory();
    interval = std::max(interval, older_.back().memory() / delta_bytes_per_step + 1);
  }
  newest_ = std::move(state);
  newest_.shrink_to_fit();
  newest_step_ = step_;
  newest_position_ = position;
  next_due_ = step_ + static_cast<int64_t>(interval);
  while (older_memory_ > older_memory_limit || reach() > longest_reach) drop_oldest();
}

const std::vector<uint8_t>* KeyStates::go_back(int steps) {
  if (reach() == 0) return nullptr;
  owed_ += steps;
  if (step_ == newest_step_ && owed_ >= step_ - older_.back().step) drop_newest();
  if (step_ == newest_step_ || owed_ < step_ - newest_step_) return nullptr;
  owed_ -= step_ - newest_step_;
  step_ = newest_step_;
  return &newest_;
}

int64_t KeyStates::reach() const {
  if (newest_.empty()) return 0;
  return step_ - (older_.empty() ? newest_step_ : older_.front().step);
}

void KeyStates::drop_after(int64_t position) {
  while (!older_.empty() && newest_position_ > position) drop_newest();
  step_ = std::min(step_, newest_step_ + std::max<int64_t>(position - newest_position_, 0));
}

int64_t KeyStates::latest_at(int64_t position) const {
  if (older_.empty() || position >= newest_position_) return newest_position_;
  const auto after =
      std::partition_point(older_.begin() + 1, older_.end(),
                           [position](const Older& key) { return key.position <= position; });
  return after[-1].position;
}

const std::vector<uint8_t>& KeyStates::state_at(int64_t position) {
  if (cached_.empty() || cached_position_ < position) {
    cached_ = newest_;
    cached_position_ = newest_position_;
  }
  for (auto key = older_.rbegin(); key != older_.rend() && cached_position_ > position; ++key) {
    if (key->position >= cached_position_) continue;
    cached_ = apply_delta(cached_, key->delta);
    cached_position_ = key->position;
  }
  return cached_;
}

void KeyStates::drop_oldest() {
  if (older_.empty()) return;
  older_memory_ -= older_.front().memory();
  older_.pop_front();
}

void KeyStates::drop_newest() {
  next_due_ = newest_step_;
  cached_ = {};
  if (older_.empty()) return newest_.clear();
  newest_ = apply_delta(newest_, older_.back().delta);
  newest_step_ = older_.back().step;
  newest_position_ = older_.back().position;
  older_memory_ -= older_.back().memory();
  older_.pop_back();
}

}  // namespace cantrip::session
