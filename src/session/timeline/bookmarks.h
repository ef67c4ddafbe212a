#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

namespace cantrip::session {

// A few states from between the key states, near where a Timeline was last sent. A debugger repeats
// the same few steps again and again, and with these it need not start from a key state each time.
class Bookmarks {
 public:
  // Makes room by dropping those that are furthest from the new one.
  void add(int64_t position, std::vector<uint8_t> state);
  void drop_from(int64_t position) { states_.erase(states_.lower_bound(position), states_.end()); }

  // Returns the position of the last one at or before `position`, or -1.
  int64_t latest_at(int64_t position) const;
  const std::vector<uint8_t>& state_at(int64_t position) const { return states_.at(position); }
  size_t memory() const;

 private:
  std::map<int64_t, std::vector<uint8_t>> states_;
};

}  // namespace cantrip::session
