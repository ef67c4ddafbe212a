#pragma once

#include <cstdint>

#include "console/host.h"

namespace cantrip::console {

// A point in time, and the time zone that it is seen from.
struct Timestamp {
  int64_t unix_time = 946684800;  // the start of 2000, as in Date{}
  int utc_offset = 0;             // seconds

  Timestamp after(int64_t seconds) const { return {unix_time + seconds, utc_offset}; }
  Date date(bool local) const;

  bool operator==(const Timestamp&) const = default;
};

}  // namespace cantrip::console
