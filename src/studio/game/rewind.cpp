#include "studio/game/rewind.h"

#include <algorithm>

#include "console/console.h"
#include "studio/game/delta.h"

namespace cantrip::studio {
namespace {

// While a state is being recorded there are two whole ones and a delta.
constexpr size_t older_memory_limit = Rewind::memory_limit - 3 * Console::max_state_size;
// A large delta is paid for after it is stored, and may straddle the start of the minute, so there
// has to be room for two more.
constexpr size_t delta_bytes_per_step = (older_memory_limit - 2 * Console::max_state_size) /
                                        (size_t{Rewind::promised_seconds} * steps_per_second);
static_assert(Rewind::memory_limit > 6 * Console::max_state_size);
// Keeps the time spent on saving to a small share of a core.
constexpr size_t state_bytes_per_step = 64 << 10;
constexpr size_t shortest_interval = 4;

// Nobody holds a key for longer, so small carts need not fill the memory.
constexpr int64_t longest_reach = int64_t{5} * 60 * steps_per_second;

}  // namespace

bool Rewind::advance() {
  owed_ = 0;
  return ++step_ >= next_due_;
}

void Rewind::record(std::vector<uint8_t> state) {
  size_t interval = std::max(shortest_interval, state.size() / state_bytes_per_step);
  if (!newest_.empty()) {
    older_.push_back({newest_step_, make_delta(state, newest_)});
    older_memory_ += older_.back().memory();
    interval = std::max(interval, older_.back().memory() / delta_bytes_per_step + 1);
  }
  newest_ = std::move(state);
  newest_.shrink_to_fit();
  newest_step_ = step_;
  next_due_ = step_ + static_cast<int64_t>(interval);
  while (older_memory_ > older_memory_limit || reach() > longest_reach) forget_oldest();
}

const std::vector<uint8_t>* Rewind::go_back(int steps) {
  if (reach() == 0) return nullptr;
  owed_ += steps;
  if (step_ == newest_step_ && owed_ >= step_ - older_.back().step) forget_newest();
  if (step_ == newest_step_ || owed_ < step_ - newest_step_) return nullptr;
  owed_ -= step_ - newest_step_;
  step_ = newest_step_;
  return &newest_;
}

int64_t Rewind::reach() const {
  if (newest_.empty()) return 0;
  return step_ - (older_.empty() ? newest_step_ : older_.front().step);
}

void Rewind::forget_oldest() {
  older_memory_ -= older_.front().memory();
  older_.pop_front();
}

void Rewind::forget_newest() {
  next_due_ = newest_step_;
  newest_ = apply_delta(newest_, older_.back().delta);
  newest_step_ = older_.back().step;
  older_memory_ -= older_.back().memory();
  older_.pop_back();
}

}  // namespace cantrip::studio
