#include "session/timeline/bookmarks.h"

#include <utility>

namespace cantrip::session {

void Bookmarks::add(int64_t position, std::vector<uint8_t> state) {
  constexpr size_t most_bookmarks = 16;
  constexpr size_t most_memory = 16'000'000;
  state.shrink_to_fit();
  states_[position] = std::move(state);
  while (states_.size() > most_bookmarks || memory() > most_memory) {
    const auto last = std::prev(states_.end());
    const bool is_first_further = position - states_.begin()->first > last->first - position;
    states_.erase(is_first_further ? states_.begin() : last);
  }
}

int64_t Bookmarks::latest_at(int64_t position) const {
  const auto after = states_.upper_bound(position);
  return after == states_.begin() ? -1 : std::prev(after)->first;
}

size_t Bookmarks::memory() const {
  size_t bytes = 0;
  for (const auto& [position, state] : states_) bytes += state.capacity();
  return bytes;
}

}  // namespace cantrip::session
