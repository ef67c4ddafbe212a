#include "studio/paint.h"

#include <algorithm>

#include "base/font.h"

namespace cantrip::studio::paint {
namespace {

int advance(char glyph) {
  return static_cast<uint8_t>(glyph) < first_wide_glyph ? glyph_width : wide_glyph_width;
}

}  // namespace

void fill(Picture& picture, int left, int top, int width, int height, Color color) {
  for (int y = std::max(top, 0); y < std::min(top + height, screen_size); ++y) {
    for (int x = std::max(left, 0); x < std::min(left + width, screen_size); ++x) {
      picture[y * screen_size + x] = color;
    }
  }
}

int width_of(std::string_view glyphs) {
  int width = 0;
  for (const char glyph : glyphs) width += advance(glyph);
  return width;
}

std::vector<std::string> rows_of(std::string_view glyphs, Break where) {
  std::vector<std::string> rows;
  do {
    size_t length = std::min<size_t>(glyphs.size(), row_width / glyph_width);
    while (width_of(glyphs.substr(0, length)) > row_width) --length;
    const size_t space = glyphs.rfind(' ', length);
    // A very long word is cut rather than leave most of a row empty.
    const bool has_late_space = space != std::string_view::npos && space > length / 3;
    if (where == Break::after_words && length < glyphs.size() && has_late_space) length = space + 1;
    rows.emplace_back(glyphs.substr(0, length));
    glyphs.remove_prefix(length);
  } while (!glyphs.empty());
  return rows;
}

void write(Picture& picture, std::string_view glyphs, int x, int y, Color color) {
  for (const char glyph : glyphs) {
    const Bitmap bitmap = built_in_glyphs[static_cast<uint8_t>(glyph)];
    for (int pixel = 0; pixel < 64; ++pixel) {
      if ((bitmap >> pixel & 1) != 0) fill(picture, x + pixel % 8, y + pixel / 8, 1, 1, color);
    }
    x += advance(glyph);
  }
}

}  // namespace cantrip::studio::paint
