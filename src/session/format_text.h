#pragma once

#ifdef CANTRIP_LIBRETRO_ONLY
#include "session/plain_format_text.h"
#else

#include <fmt/core.h>

#include <string>

namespace cantrip::session {

std::string vformat_text(fmt::string_view pattern, fmt::format_args arguments);

// Does what fmt::format() does, but needs only {fmt}'s small header. Each message for the user is
// one pattern, so that a search for its words finds it:
//
//   format_text("the map is {}x{}, and there is room for {}x{}", width, height, 128, 64)
template <typename... Arguments>
std::string format_text(fmt::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return vformat_text(pattern, fmt::make_format_args(arguments...));
}

}  // namespace cantrip::session

#endif
