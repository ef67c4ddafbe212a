#pragma once

#include <array>
#include <cstdint>

#include "machine/draw/state.h"
#include "machine/draw/surface.h"
#include "machine/text/typeface.h"

namespace cantrip::machine {

// Draws cells in one style and the pen's colour.
class GlyphPainter {
 public:
  GlyphPainter(Ram& ram, const TextStyle& style)
      : ram_(ram),
        style_(style),
        screen_(ram.at(ram.screen_base())),
        camera_(camera(ram)),
        clip_(clip_rect(ram)),
        planes_(repeat_pixel(Bitplanes(ram).written)),
        pen_(stored_color(ram[addr::pen_color])) {}

  // Paints a glyph, and returns the cycles that it costs beyond those of a plain one.
  int paint(const Cell& cell, Point cursor) const {
    const Point at = cursor + cell.offset - camera_;
    if (style_.has(decorating_modes)) return paint_decorated(cell, at);
    stamp(cell.ink, at, pen_);
    return 0;
  }

 private:
  static constexpr int decorating_modes = TextStyle::wide | TextStyle::tall | TextStyle::pinball |
                                          TextStyle::background | TextStyle::inverted |
                                          TextStyle::underlined | TextStyle::outlined;

  // This table widens each bit of a byte to a whole nibble.
  static constexpr auto spread = [] {
    std::array<uint32_t, 256> table{};
    for (int bits = 1; bits < 256; ++bits) table[bits] = table[bits >> 1] << 4 | (bits & 1) * 15;
    return table;
  }();

  class Stencil;

  uint64_t stored_color(int color) const {
    return repeat_pixel(ram_[addr::draw_palette + (color & 15)] & Bitplanes(ram_).settable);
  }

  void stamp(Bitmap ink, Point at, uint64_t color) const {
    if (!clip_.contains(at) || !clip_.contains(at + Point{7, 7})) {
      const Rect visible = intersect(Rect::sized(at, 8, 8), clip_);
      if (visible.empty()) return;
      ink >>= 8 * (visible.top - at.y) + (visible.left - at.x);
      ink &= corner_bits(visible.width(), visible.height());
      at = {visible.left, visible.top};
    }
    // Glyphs are drawn into aligned words, since stores that partly overlap are slow.
    const int word = std::min(at.x >> 3 << 2, surface_pitch - 8);
    const int shift = 4 * (at.x - 2 * word);
    const uint64_t planes = planes_;
    uint8_t* screen = screen_;
    for (int offset = at.y * surface_pitch + word; ink != 0; ink >>= 8, offset += surface_pitch) {
      const uint64_t mask = uint64_t{spread[ink & 0xff]} << shift;
      const auto old = load_word<uint64_t>(screen + offset);
      store_word(screen + offset, old ^ (((old & planes) ^ color) & mask));
    }
  }

  int paint_decorated(const Cell& cell, Point at) const;
  void paint(const Stencil& stencil, int color) const;

  Ram& ram_;
  TextStyle style_;
  uint8_t* screen_;
  Point camera_;
  Rect clip_;
  uint64_t planes_;
  uint64_t pen_;
};

}  // namespace cantrip::machine
