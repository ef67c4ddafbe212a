#pragma once

#include <string>
#include <string_view>

namespace cantrip {

// Bytes that spell no glyph pass through, so any input is accepted.
std::string utf8_to_p8scii(std::string_view utf8);
std::string p8scii_to_utf8(std::string_view p8scii);
// How many bytes at the start of `utf8`, which is not empty, become one P8SCII character.
size_t glyph_length(std::string_view utf8);
// As p8scii_to_utf8(), but characters that had passed through, such as accents, are restored.
std::string p8scii_to_file_name(std::string_view p8scii);

}  // namespace cantrip
