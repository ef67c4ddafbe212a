#pragma once

#include <string>
#include <string_view>

namespace cantrip::studio {

// Returns what `help TOPIC` says at the prompt, as UTF-8 in lines of at most `width` characters
// where its words allow. The topic is an API function, a callback, "api", or empty.
std::string prompt_help(std::string_view topic, size_t width);

}  // namespace cantrip::studio
