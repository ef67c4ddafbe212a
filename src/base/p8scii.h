#pragma once

#include <string>
#include <string_view>

namespace cantrip {

// Converts text to P8SCII. Bytes that spell no glyph pass through, so any input is accepted.
std::string utf8_to_p8scii(std::string_view utf8);
std::string p8scii_to_utf8(std::string_view p8scii);
// Returns how many bytes at the start of `utf8`, which must not be empty, become one P8SCII
// character.
size_t glyph_length(std::string_view utf8);
// Converts a cart's string to a file name. Unlike p8scii_to_utf8(), it restores characters that had
// passed through as bytes, such as accents.
std::string p8scii_to_file_name(std::string_view p8scii);

}  // namespace cantrip
