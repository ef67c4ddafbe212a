#include "os/clock.h"

#include <chrono>
#include <random>
#include <thread>

#include "os/platform.h"

namespace cantrip {

namespace chrono = std::chrono;

Timestamp current_timestamp() {
  const int64_t now = chrono::system_clock::to_time_t(chrono::system_clock::now());
  return {now, platform::utc_offset(now)};
}

int64_t milliseconds_now() {
  return chrono::steady_clock::now().time_since_epoch() / chrono::milliseconds(1);
}

void sleep_for(int64_t milliseconds) {
  std::this_thread::sleep_for(chrono::milliseconds(milliseconds));
}

Fixed fresh_seed() { return Fixed::from_raw(std::random_device()()); }

}  // namespace cantrip
