// This is the one file that compiles {fmt}'s implementation. It takes that from the headers, so
// that no build needs a library that was made for its target.
#define FMT_HEADER_ONLY
#define FMT_STATIC_THOUSANDS_SEPARATOR ','  // leaves out the code for locales

#include "session/format_text.h"

#include <fmt/format.h>

namespace cantrip::session {

std::string vformat_text(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace cantrip::session
