#pragma once

#include <string>
#include <string_view>

#include "base/result.h"

// The code region of a .p8.png or .p8.rom.
namespace cantrip::cart {

// The header has two bytes for the length of the code, which sets this limit.
inline constexpr size_t max_compressed_characters = 0xffff;
inline constexpr std::string_view pxa_magic{"\0pxa", 4};
inline constexpr std::string_view old_compression_magic{":c:\0", 4};
inline constexpr size_t compression_header_size = 8;

// Reads plain text and both compressed formats. An error has a message but no place.
Result<std::string> decompress_code(std::string_view region);

// Compresses code in the current format, header included, so the result's size is what counts
// against PICO-8's limit. Code longer than max_compressed_characters gets a useless header and a
// quicker search.
std::string compress_code(std::string_view code);
// Returns about the size of that result, in a fraction of the time.
size_t estimate_compressed_size(std::string_view code);

}  // namespace cantrip::cart
