#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

namespace cantrip::session {

// The saved states from which a Timeline can go back. The newest is kept whole, and each older one
// as a delta from its successor, except for one now and then, so that none is far from a whole one.
// A cart whose states are large or change much has them taken less often, so that ten minutes fit
// whatever the cart does.
//
// Each has a position on the timeline. Their spacing and reach go by steps of play instead, so that
// time spent in the pause menu or after an error uses none of it.
class KeyStates {
 public:
  static constexpr size_t memory_limit = 200'000'000;
  static constexpr int promised_seconds = 600;
  // Rewinding shows each state, and looks smooth with one every so many steps.
  static constexpr int smooth_interval = 4;

  // Counts a step of play, and says whether a state should now be given to record().
  bool advance();
  // Positions must not fall. A state at the newest position replaces the one that was there. The
  // next is due after `least_interval` steps, or more.
  void record(int64_t position, std::vector<uint8_t> state, int least_interval = smooth_interval);

  // Goes back by `steps` of play, or as far as it can, and drops the states that it passes. Returns
  // the state at newest_position() if it has just reached that; it is valid until the next call.
  const std::vector<uint8_t>* go_back(int steps);
  void drop_after(int64_t position);
  void drop_oldest();

  bool empty() const { return newest_.empty(); }
  int64_t oldest_position() const {
    return older_.empty() ? newest_position_ : older_.front().position;
  }
  int64_t newest_position() const { return newest_position_; }
  // Returns the position of the last state at or before `position`, or else of the oldest.
  int64_t latest_at(int64_t position) const;
  // Returns the state at a position that latest_at() gave. Going back from the last one that was
  // asked for is quick.
  const std::vector<uint8_t>& state_at(int64_t position);

  // Returns how many steps of play it can go back.
  int64_t reach() const;
  size_t memory() const { return newest_.capacity() + older_memory_ + cached_.capacity(); }

 private:
  struct Older {
    int64_t step = 0;
    int64_t position = 0;
    int chain = 0;  // how many deltas lie between it and the last whole one; 0 if it is whole
    std::vector<uint8_t> bytes;

    size_t memory() const { return sizeof *this + bytes.capacity(); }
    std::vector<uint8_t> state(const std::vector<uint8_t>& successor) const;
  };

  void drop_newest();

  std::deque<Older> older_;  // oldest first
  size_t older_memory_ = 0;
  std::vector<uint8_t> newest_;
  int64_t newest_step_ = 0;
  int64_t newest_position_ = 0;
  std::vector<uint8_t> cached_;  // the last result of state_at(), if any
  int64_t cached_position_ = 0;

  int64_t step_ = 0;  // where the game is
  int64_t next_due_ = 0;
  int64_t owed_ = 0;  // steps gone back that have not yet reached a state
};

}  // namespace cantrip::session
