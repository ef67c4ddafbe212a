#include "os/native_clock.h"

#include <chrono>
#include <random>
#include <thread>

#include "os/native.h"

namespace cantrip::os {

console::Timestamp NativeClock::timestamp() {
  const int64_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  return {now, native::utc_offset(now)};
}

int64_t NativeClock::microseconds() {
  return std::chrono::steady_clock::now().time_since_epoch() / std::chrono::microseconds(1);
}

void NativeClock::sleep(int64_t milliseconds) {
  std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

Fixed NativeClock::random_seed() { return Fixed::from_raw(std::random_device()()); }

}  // namespace cantrip::os
