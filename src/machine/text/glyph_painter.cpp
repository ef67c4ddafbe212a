#include "machine/text/glyph_painter.h"

#include "machine/costs.h"
#include "machine/draw/ink.h"

namespace cantrip::machine {
namespace {

// Moves bit n of a byte to bit 2n.
uint32_t space_out(uint32_t byte) {
  byte = (byte | byte << 4) & 0x0f0f;
  byte = (byte | byte << 2) & 0x3333;
  return (byte | byte << 1) & 0x5555;
}

}  // namespace

// A glyph at its full size on the screen. The margin above it and to its left has room for two
// pixels of padding and one of outline, and that on the other sides for the outline.
class GlyphPainter::Stencil {
 public:
  static constexpr int margin = 3;
  static constexpr int size = margin + 16 + 1;

  // Pinball keeps one of the four pixels that each pixel becomes. Stripey mode keeps the upper row
  // of tall text, or else one column of wide text. Recordings show the right column for the font's
  // glyphs, and the left for the one-off glyphs that are never padded.
  Stencil(const Cell& cell, Point at, const TextStyle& style)
      : corner_(at - Point{margin, margin}) {
    const bool striped_rows = style.has(TextStyle::stripey | TextStyle::pinball);
    const bool striped_columns =
        style.has(TextStyle::pinball) || (striped_rows && style.scale_y() == 1);
    const uint32_t stripe = cell.may_be_padded ? 0b10 : 0b01;
    int y = margin;
    for (Bitmap ink = cell.ink; ink != 0; ink >>= 8) {
      auto bits = static_cast<uint32_t>(ink & 0xff);
      if (style.scale_x() == 2) bits = space_out(bits) * (striped_columns ? stripe : 0b11);
      rows_[y++] = bits << margin;
      if (style.scale_y() == 2) rows_[y++] = striped_rows ? 0 : bits << margin;
    }
  }

  // Swaps ink and blank inside `area`, which is no more than the glyph and its padding.
  void invert(Rect area) {
    area = area - corner_;
    for (int y = area.top; y < area.bottom; ++y) rows_[y] ^= (1U << area.right) - (1U << area.left);
  }

  // Returns the ink moved to each of the chosen neighbours, less the ink itself.
  Stencil outline(int neighbors) const {
    Stencil result(corner_);
    const auto moved = [neighbors](int bit, uint32_t bits) {
      return (neighbors >> bit & 1) != 0 ? bits : 0;
    };
    for (int y = 1; y < size - 1; ++y) {
      const uint32_t bits = rows_[y];
      result.rows_[y - 1] |= moved(0, bits >> 1) | moved(1, bits) | moved(2, bits << 1);
      result.rows_[y] |= moved(3, bits >> 1) | moved(4, bits << 1);
      result.rows_[y + 1] |= moved(5, bits >> 1) | moved(6, bits) | moved(7, bits << 1);
    }
    for (int y = 0; y < size; ++y) result.rows_[y] &= ~rows_[y];
    return result;
  }

  // Calls visit(Bitmap, corner) for the parts that have ink.
  template <typename Visit>
  void for_each_bitmap(Visit visit) const {
    for (int top = 0; top < size; top += 8) {
      const int bottom = std::min(top + 8, size);
      uint32_t columns = 0;
      for (int y = top; y < bottom; ++y) columns |= rows_[y];
      for (int left = 0; columns >> left != 0; left += 8) {
        Bitmap bitmap = 0;
        for (int y = top; y < bottom; ++y) {
          bitmap |= Bitmap{rows_[y] >> left & 0xff} << 8 * (y - top);
        }
        visit(bitmap, corner_ + Point{left, top});
      }
    }
  }

 private:
  explicit Stencil(Point corner) : corner_(corner) {}

  Point corner_;
  std::array<uint32_t, size> rows_{};
};

void GlyphPainter::paint(const Stencil& stencil, int color) const {
  stencil.for_each_bitmap([&](Bitmap ink, Point at) { stamp(ink, at, stored_color(color)); });
}

int GlyphPainter::paint_decorated(const Cell& cell, Point at) const {
  const int pen = ram_[addr::pen_color];
  const Point scale = {style_.scale_x(), style_.scale_y()};
  const Point padded = cell.may_be_padded && style_.has(TextStyle::padding) ? at - scale : at;
  // Inversion and the underline stop at the edge of the 8x8 bitmap, even in a larger cell.
  const Rect bitmap = {padded.x, padded.y, at.x + 8 * scale.x, at.y + 8 * scale.y};
  Rect box = {padded.x, padded.y, at.x + cell.width * scale.x, at.y + cell.height * scale.y};
  Stencil ink(cell, at, style_);
  if (style_.has(TextStyle::inverted)) {
    box = intersect(box, bitmap);
    ink.invert(box);
  }

  int cycles = 0;
  const Rect visible = intersect(box, clip_);
  if (style_.has(TextStyle::background | TextStyle::inverted)) cycles += cost::fill(visible.area());
  if (style_.has(TextStyle::background)) Ink(ram_, style_.background_color & 15).fill(visible);
  if (style_.has(TextStyle::outlined)) {
    paint(ink.outline(style_.outline_neighbors), style_.outline_color);
    cycles += cost::outline;
  }
  if (!style_.has(TextStyle::hollow)) paint(ink, pen);
  if (style_.has(TextStyle::underlined)) {
    // Wide mode does not lengthen the underline.
    const Point start = {padded.x, std::min(box.bottom, bitmap.bottom)};
    Ink(ram_, pen & 15).fill(intersect(Rect::sized(start, cell.width + 1, 1), clip_));
  }
  return cycles;
}

}  // namespace cantrip::machine
