#include "console/input/timestamp.h"

#include <chrono>

namespace cantrip::console {

Date Timestamp::date(bool local) const {
  namespace chrono = std::chrono;
  const chrono::sys_seconds time{chrono::seconds(unix_time + (local ? utc_offset : 0))};
  const auto midnight = chrono::floor<chrono::days>(time);
  const chrono::year_month_day day(midnight);
  const auto seconds = static_cast<int>((time - midnight).count());
  return {static_cast<int>(day.year()),
          static_cast<int>(static_cast<unsigned>(day.month())),
          static_cast<int>(static_cast<unsigned>(day.day())),
          seconds / 3600,
          seconds / 60 % 60,
          seconds % 60};
}

}  // namespace cantrip::console
