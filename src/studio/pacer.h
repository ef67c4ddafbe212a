#pragma once

#include <cstdint>

#include "studio/steady_time.h"

namespace cantrip::studio {

// Says when each step of a sixtieth of a second is due. Every deadline is worked out from the
// start, so neither rounding, late wake-ups nor the display's refresh rate can add up to drift.
class Pacer {
 public:
  // Steps that are up to this late are caught up on. After a longer delay, such as a drag of the
  // window or the computer's sleep, the game goes on from where it was instead of racing ahead.
  static constexpr Nanoseconds longest_catch_up = std::chrono::milliseconds(250);

  explicit Pacer(Nanoseconds start) : start_(start) {}

  Nanoseconds next_due() const;
  // Counts the next step as taken at `time`, and returns when it was due.
  Nanoseconds take_step(Nanoseconds time);

 private:
  Nanoseconds start_;
  int64_t steps_ = 0;
};

}  // namespace cantrip::studio
