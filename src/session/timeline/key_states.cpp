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
// A large delta is paid for after it is stored, and may straddle the start of the promised time, so
// there has to be room for two more.
constexpr size_t delta_bytes_per_step =
    (older_memory_limit - 2 * console::Console::max_state_size) /
    (size_t{KeyStates::promised_seconds} * console::steps_per_second);
static_assert(KeyStates::memory_limit > 6 * console::Console::max_state_size);
// Keeps the time spent on saving to a small share of a core.
constexpr size_t state_bytes_per_step = 64 << 10;

// Applying a delta copies the whole state, so this bounds the time that it takes to reach any one.
constexpr size_t bytes_in_chain = 32 << 20;

// Small carts need not fill the memory.
constexpr int64_t longest_reach =
    int64_t{2} * KeyStates::promised_seconds * console::steps_per_second;

}  // namespace

std::vector<uint8_t> KeyStates::Older::state(const std::vector<uint8_t>& successor) const {
  return chain == 0 ? bytes : apply_delta(successor, bytes);
}

bool KeyStates::advance() {
  owed_ = 0;
  return ++step_ >= next_due_;
}

void KeyStates::record(int64_t position, std::vector<uint8_t> state, int least_interval) {
  cached_ = {};
  if (!empty() && position == newest_position_) drop_newest();
  size_t interval = std::max<size_t>(least_interval, state.size() / state_bytes_per_step);
  if (!newest_.empty()) {
    const size_t whole_size = newest_.size();
    const int longest_chain = static_cast<int>(bytes_in_chain / whole_size);
    const int chain = older_.empty() ? 1 : older_.back().chain + 1;
    Older older{newest_step_, newest_position_, chain, make_delta(state, newest_)};
    // Each delta pays for its share of the whole state that will end its chain.
    const size_t share = whole_size - std::min(whole_size, older.bytes.size());
    const size_t cost = older.memory() + share / (longest_chain + 1);
    interval = std::max(interval, cost / delta_bytes_per_step + 1);
    if (chain > longest_chain) older = {newest_step_, newest_position_, 0, std::move(newest_)};
    older_memory_ += older.memory();
    older_.push_back(std::move(older));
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
  if (position >= newest_position_) return newest_;
  const auto wanted =
      std::partition_point(older_.begin(), older_.end(),
                           [position](const Older& key) { return key.position < position; });
  const auto is_cached = [this](const Older& key) {
    return !cached_.empty() && key.position == cached_position_;
  };
  auto key = std::find_if(wanted, older_.end(),
                          [&](const Older& each) { return each.chain == 0 || is_cached(each); });
  if (key == older_.end() || !is_cached(*key)) cached_ = key == older_.end() ? newest_ : key->bytes;
  while (key != wanted) cached_ = (--key)->state(cached_);
  cached_position_ = position;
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
  newest_ = older_.back().state(newest_);
  newest_step_ = older_.back().step;
  newest_position_ = older_.back().position;
  older_memory_ -= older_.back().memory();
  older_.pop_back();
}

}  // namespace cantrip::session
