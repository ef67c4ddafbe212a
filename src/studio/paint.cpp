#include "studio/paint.h"

#include <algorithm>
#include <bit>

#include "base/font.h"

namespace cantrip::studio::paint {

void fill_rect(const Surface& surface, const Rect& area, Color color) {
  const Rect part = area.overlap(surface.clip());
  if (part.width == 0) return;
  for (int y = part.y; y < part.bottom(); ++y) {
    std::fill_n(&surface.at(part.x, y), part.width, color);
  }
}

void fill_pill(const Surface& surface, const Rect& area, Color color) {
  fill_rect(surface, {area.x + 1, area.y, area.width - 2, area.height}, color);
  fill_rect(surface, {area.x, area.y + 1, area.width, area.height - 2}, color);
}

int width_of(char glyph) {
  return static_cast<uint8_t>(glyph) < first_wide_glyph ? glyph_width : wide_glyph_width;
}

int width_of(std::string_view glyphs) {
  int width = 0;
  for (const char glyph : glyphs) width += width_of(glyph);
  return width;
}

std::vector<std::string> rows_of(std::string_view glyphs, Break where, int width) {
  width = std::max(width, wide_glyph_width);
  std::vector<std::string> rows;
  do {
    size_t length = std::min<size_t>(glyphs.size(), width / glyph_width);
    while (width_of(glyphs.substr(0, length)) > width) --length;
    const size_t space = glyphs.rfind(' ', length);
    // A very long word is cut rather than leave most of a row empty.
    const bool has_late_space = space != std::string_view::npos && space > length / 3;
    if (where == Break::after_words && length < glyphs.size() && has_late_space) length = space + 1;
    rows.emplace_back(glyphs.substr(0, length));
    glyphs.remove_prefix(length);
  } while (!glyphs.empty());
  return rows;
}

int write(const Surface& surface, std::string_view glyphs, int x, int y, Color color) {
  for (const char glyph : glyphs) {
    for (Bitmap bits = built_in_glyphs[static_cast<uint8_t>(glyph)]; bits != 0; bits &= bits - 1) {
      const int pixel = std::countr_zero(bits);
      const Point at{x + pixel % 8, y + pixel / 8};
      if (surface.clip().contains(at)) surface.at(at.x, at.y) = color;
    }
    x += width_of(glyph);
  }
  return x;
}

}  // namespace cantrip::studio::paint
