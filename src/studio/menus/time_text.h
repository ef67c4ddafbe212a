#pragma once

#include <cstdint>
#include <string>

#include "session/platform/platform.h"

namespace cantrip::studio {

// Returns a time such as "3:07", or "2:03:07" from an hour up.
std::string duration_text(int64_t seconds);

// When a file was written, by the local clock. All is empty if its store keeps no dates.
struct FileDate {
  // `time` is that of a FileStamp.
  static FileDate of(const session::Platform& platform, int64_t time);

  std::string day;        // "2026-03-09"
  std::string short_day;  // "9 mar"
  std::string time;       // "14:05"
};

}  // namespace cantrip::studio
