#pragma once

#include <string>
#include <string_view>

#include "base/result.h"
#include "cart/cart_file.h"

// The .p8 format. Each `name` is for messages.
namespace cantrip::cart {

// Begins a .p8 that stands in for a cart which is not text, as the editors' view of one does. Its
// lines are counted as that cart's are, from the start of the code.
inline constexpr std::string_view stand_in_header =
    "pico-8 cartridge, standing in for a binary one\n";

bool has_p8_header(std::string_view bytes);
// Returns whether any line begins one of the standard sections, such as `__lua__`.
bool has_p8_section(std::string_view bytes);

Result<CartFile> decode_p8(const std::string& name, std::string_view bytes);
// Writes a cart as a .p8. It fails only if a line of the code would be read as a section's marker.
Result<std::string> encode_p8(const std::string& name, const CartFile& file);

// The .p8 file `bytes`, with those sections rewritten whose code, data or label differ from
// `wanted`. Every other byte stays as it is, and new lines end as the file's do. A UTF-16 file,
// which PICO-8 cannot read, becomes UTF-8.
Result<std::string> update_p8(const std::string& name, std::string_view bytes,
                              const CartFile& wanted);

}  // namespace cantrip::cart
