#include "studio/menus/time_text.h"

#include <array>

#include "session/format_text.h"

namespace cantrip::studio {

std::string duration_text(int64_t seconds) {
  const int64_t minutes = seconds / 60;
  if (minutes < 60) return session::format_text("{}:{:02}", minutes, seconds % 60);
  return session::format_text("{}:{:02}:{:02}", minutes / 60, minutes % 60, seconds % 60);
}

// A disk's stamps count nanoseconds from 1970. Those of a store in memory count its writes, and so
// never reach a second.
FileDate FileDate::of(const session::Platform& platform, int64_t time) {
  constexpr std::array months = {"jan", "feb", "mar", "apr", "may", "jun",
                                 "jul", "aug", "sep", "oct", "nov", "dec"};
  const int64_t seconds = time / 1'000'000'000;
  if (seconds <= 0) return {};
  const console::Date date =
      console::Timestamp{seconds, platform.clock.timestamp().utc_offset}.date(true);
  return {session::format_text("{}-{:02}-{:02}", date.year, date.month, date.day),
          session::format_text("{} {}", date.day, months.at(date.month - 1)),
          session::format_text("{:02}:{:02}", date.hour, date.minute)};
}

}  // namespace cantrip::studio
