#pragma once

#include "session/platform/wall_clock.h"

namespace cantrip::os {

class NativeClock final : public session::WallClock {
 public:
  console::Timestamp timestamp() override;
  int64_t microseconds() override;
  void sleep(int64_t milliseconds) override;
  Fixed random_seed() override;
};

}  // namespace cantrip::os
