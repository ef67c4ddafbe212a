#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "cart/rom_layout.h"

namespace cantrip::cart {

// A section of a .p8 that spells part of the ROM in rows of hex digits.
struct RomSection {
  std::string_view name;
  rom_layout::Region region;
  int row_size;  // in bytes
  // `digits` holds the values of a row's digits, padded with zeros.
  void (*read_row)(std::span<const uint8_t> digits, std::span<uint8_t> row);
  std::string (*write_row)(std::span<const uint8_t> row);
};

inline constexpr size_t longest_row = 256;  // in digits

// Returns the section of that name, or null if there is none.
const RomSection* find_rom_section(std::string_view name);

}  // namespace cantrip::cart
