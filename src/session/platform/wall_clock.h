#pragma once

#include <cstdint>

#include "base/fixed.h"
#include "console/input/timestamp.h"

namespace cantrip::session {

// Real time and real randomness, as opposed to the console's own, which repeat in every run.
class WallClock {
 public:
  virtual ~WallClock() = default;

  virtual console::Timestamp timestamp() = 0;
  // Each counts from some fixed point in the past, and never goes back.
  virtual int64_t microseconds() = 0;
  int64_t milliseconds() { return microseconds() / 1000; }
  virtual void sleep(int64_t milliseconds) = 0;
  // Returns a different seed on every call.
  virtual Fixed random_seed() = 0;
};

}  // namespace cantrip::session
