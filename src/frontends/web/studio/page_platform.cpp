#include "frontends/web/studio/page_platform.h"

#include "frontends/web/shared/exports.h"

IMPORTED(now) double page_now();
IMPORTED(unix_time) double page_unix_time();
IMPORTED(utc_offset) int page_utc_offset();
IMPORTED(random_bits) int32_t page_random_bits();
IMPORTED(copy) void page_copy(const char* text, size_t size);

namespace cantrip::web {

console::Timestamp PageClock::timestamp() {
  return {static_cast<int64_t>(page_unix_time()), page_utc_offset()};
}

int64_t PageClock::microseconds() { return static_cast<int64_t>(page_now() * 1000); }

Fixed PageClock::random_seed() { return Fixed::from_raw(page_random_bits()); }

Status PageDesktop::set_clipboard(const std::string& text) {
  pasted = text;
  page_copy(text.data(), text.size());
  return {};
}

}  // namespace cantrip::web
