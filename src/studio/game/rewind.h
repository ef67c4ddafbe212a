#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

namespace cantrip::studio {

// The states of the recent past. The newest is kept whole, and each older one as a delta from its
// successor. A cart whose states are large or change much has them taken less often, so that a
// minute fits whatever the cart does.
class Rewind {
 public:
  static constexpr size_t memory_limit = 64'000'000;
  static constexpr int promised_seconds = 60;

  // Counts a step of play, and says whether a state should now be given to record().
  bool advance();
  void record(std::vector<uint8_t> state);

  // Goes back by `steps`, or as far as it can. Returns the state to load if that reaches one; it
  // is valid until the next call.
  const std::vector<uint8_t>* go_back(int steps);

  // How many steps back it can go.
  int64_t reach() const;
  size_t memory() const { return newest_.capacity() + older_memory_; }

 private:
  struct Older {
    int64_t step = 0;
    std::vector<uint8_t> delta;

    size_t memory() const { return sizeof *this + delta.capacity(); }
  };

  void forget_oldest();
  void forget_newest();

  std::deque<Older> older_;  // oldest first
  size_t older_memory_ = 0;
  std::vector<uint8_t> newest_;
  int64_t newest_step_ = 0;

  int64_t step_ = 0;  // where the game is
  int64_t next_due_ = 0;
  int64_t owed_ = 0;  // steps gone back that have not yet reached a state
};

}  // namespace cantrip::studio
