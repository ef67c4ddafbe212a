#pragma once

#include <algorithm>

#include "base/font.h"
#include "machine/draw/geometry.h"
#include "machine/ram.h"
#include "machine/text/style.h"

namespace cantrip::machine {

// One glyph, before wide or tall mode doubles it. The ink is within the width and the height.
struct Cell {
  Bitmap ink = 0;
  int width = 0;
  int height = 0;
  Point offset;  // moves the picture but not the cursor
  bool may_be_padded = true;
};

// Returns the mask of a bitmap's top left corner of this size.
constexpr Bitmap corner_bits(int width, int height) {
  const Bitmap columns = ((1U << std::min(width, 8)) - 1) * Bitmap{0x0101'0101'0101'0101};
  return height >= 8 ? columns : columns & ((Bitmap{1} << 8 * height) - 1);
}

// The font in use, with the sizes that the registers and control codes have chosen.
class Typeface {
 public:
  Typeface(const Ram& ram, const TextStyle& style)
      : ram_(ram), custom_(style.has(TextStyle::custom_font)) {
    const auto size = [&](uint8_t chosen, int address, int built_in) -> int {
      if (chosen != TextStyle::from_font) return chosen;
      return custom_ ? ram[address] : built_in;
    };
    width_ = size(style.width, addr::font_width, glyph_width);
    wide_width_ = size(style.wide_width, addr::font_wide_width, wide_glyph_width);
    height_ = size(style.height, addr::font_height, line_height);
    may_crop_ =
        custom_ || width_ < glyph_width || wide_width_ < wide_glyph_width || height_ < line_height;
    if (custom_) {
      offset_ = {ram[addr::font_offset_x], ram[addr::font_offset_y]};
    } else if (!style.has(TextStyle::font_selected)) {
      const int offsets = override_nibbles(ram, addr::text_offset);
      offset_ = {offsets & 15, offsets >> 4};
    }
  }

  // Unverified: print() ignores these registers while they hold what reads out of range give.
  static int override_nibbles(const Ram& ram, int address) {
    return ram.has(Feature::outside_values) ? 0 : ram[address];
  }

  int width() const { return width_; }
  int height() const { return height_; }
  Point offset() const { return offset_; }
  bool tabs_from_home() const { return custom_ && (ram_[addr::font_flags] & 2) != 0; }
  int tab_width() const { return custom_ ? ram_[addr::font_tab_width] : 0; }

  Cell cell(uint8_t code) const {
    Cell cell = {built_in_glyphs[code], code < first_wide_glyph ? width_ : wide_width_, height_,
                 offset_};
    if (custom_) {
      cell.ink = load_word<Bitmap>(ram_.at(addr::font + 8 * code));
      if ((ram_[addr::font_flags] & 1) != 0) adjust(cell, code);
    }
    if (may_crop_) cell.ink &= corner_bits(cell.width, cell.height);
    return cell;
  }

 private:
  // A custom font has a nibble for each glyph: a signed change of width in three bits, and a bit
  // that raises it.
  void adjust(Cell& cell, uint8_t code) const {
    const int nibble = ram_[addr::font + code / 2] >> code % 2 * 4;
    cell.width = std::max(0, cell.width + (nibble & 3) - (nibble & 4));
    cell.offset.y -= nibble >> 3 & 1;
  }

  const Ram& ram_;
  bool custom_;
  bool may_crop_;
  int width_;
  int wide_width_;
  int height_;
  Point offset_;
};

}  // namespace cantrip::machine
