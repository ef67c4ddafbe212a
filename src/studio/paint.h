#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/picture.h"

// Drawing over a finished picture. Text is P8SCII.
namespace cantrip::studio::paint {

enum Color : uint8_t {
  black = 0,
  navy = 1,
  grey = 6,
  white = 7,
  red = 8,
  orange = 9,
  yellow = 10,
  green = 11,
  lavender = 13,
  night = 17
};

inline constexpr int margin = 2;
inline constexpr int row_width = screen_size - 2 * margin;

void fill(Picture& picture, int left, int top, int width, int height, Color color);
int width_of(std::string_view glyphs);

// Cuts a line into one or more rows that fit between the margins. Nothing is left out.
enum class Break { anywhere, after_words };
std::vector<std::string> rows_of(std::string_view glyphs, Break where);

void write(Picture& picture, std::string_view glyphs, int x, int y, Color color);

}  // namespace cantrip::studio::paint
