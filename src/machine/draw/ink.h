#pragma once

#include <array>
#include <cstdint>

#include "machine/draw/state.h"
#include "machine/draw/surface.h"
#include "machine/simd.h"

namespace cantrip::machine {

// What shapes are painted with: the pen through the palettes, the fill pattern and the bitplanes.
// Positions are on the screen, and already clipped.
class Ink {
 public:
  explicit Ink(Ram& ram) : Ink(ram, ram[addr::pen_color]) {}
  Ink(Ram& ram, int pen) : screen_(ram.at(ram.screen_base())), pattern_(ram) {
    const Bitplanes planes(ram);
    const int first = ram[addr::draw_palette + (pen & 15)] & 15;
    const int colors = pattern_.has(FillPattern::global_secondary)
                           ? ram[addr::secondary_palette + first]
                           : first | ram[addr::draw_palette + (pen >> 4)] << 4;
    const int drawn = pattern_.has(FillPattern::transparent) ? 0x01 : 0x11;
    planes_ = planes.written * drawn;
    colors_ = colors & planes.settable * drawn;
  }

  void plot(Point p) const {
    const int nibble = 4 * pattern_.at(p);
    put_pixel(screen_, p, colors_ >> nibble & 15, planes_ >> nibble & 15);
  }

  // Plots `count` points, each given by `next()`.
  template <typename Next>
  void plot_each(int count, Next next) const {
    if (pattern_.bits == 0) {
      while (count-- > 0) put_pixel(screen_, next(), colors_ & 15, planes_ & 15);
    } else {
      while (count-- > 0) plot(next());
    }
  }

  void fill(Rect rect) const;

 private:
  friend class Brush;

  uint8_t* screen_;
  FillPattern pattern_;
  // The low nibbles are for the pattern's clear bits, the high ones for its set bits.
  int colors_;
  int planes_;
};

// Paints with an ink, 32 pixels at a time. A shape is covered by upright strips of that width, and
// each row of a strip is one masked store.
class Brush {
 public:
  // Four bits for each pixel of a row of a strip.
  using Mask = simd::Halves;

  class Strip {
   public:
    explicit Strip(int offset) : offset_(offset) {}

    int offset() const { return offset_; }  // bytes from the start of a row
    // Returns the mask of the screen columns [left, right), which may be from 0 to 128.
    Mask between(int left, int right) const { return from(left) & ~from(right); }

   private:
    // For each column, this table has a row of the screen in which the pixels from that column on
    // are set.
    static constexpr auto edges = [] {
      std::array<std::array<uint8_t, surface_pitch>, screen_size + 1> rows{};
      for (int x = screen_size - 1; x >= 0; --x) {
        rows[x] = rows[x + 1];
        rows[x][x / 2] = x % 2 == 0 ? 0xff : 0xf0;
      }
      return rows;
    }();
    Mask from(int x) const { return load_word<Mask>(&edges[x][offset_]); }

    int offset_;
  };

  explicit Brush(const Ink& ink) : screen_(ink.screen_) {
    const uint64_t color = repeat_pixel(ink.colors_ & 15);
    const uint64_t planes = repeat_pixel(ink.planes_ & 15);
    rows_.fill({Mask{} + color, Mask{} + planes});
    if (ink.pattern_.bits != 0) apply_pattern(ink);
  }

  // Calls visit(Strip) for strips that cover the columns [left, right). They may overlap.
  template <typename Visit>
  static void for_each_strip(int left, int right, Visit visit) {
    constexpr int width = sizeof(Mask);
    // Starting on a multiple of four pixels keeps the pattern in step.
    for (int offset = left / 4 * 2; 2 * offset < right; offset += width) {
      visit(Strip(std::min(offset, surface_pitch - width)));
    }
  }

  void paint(Strip strip, int y, Mask mask) const {
    const Row& row = rows_[y & 3];
    uint8_t* pixels = screen_ + y * surface_pitch + strip.offset();
    store_word(pixels, (load_word<Mask>(pixels) & ~(mask & row.planes)) | (mask & row.color));
  }

 private:
  struct Row {
    Mask color;
    Mask planes;
  };

  void apply_pattern(const Ink& ink) {
    for (int y = 0; y < 4; ++y) {
      // The product moves bits 3, 2, 1 and 0 to the bottom of nibbles 0, 1, 2 and 3.
      const uint64_t four_pixels = ink.pattern_.row(y) * 0x8421 >> 3 & 0x1111;
      const uint64_t set = four_pixels * 0x000f'000f'000f'000f;
      const auto choose = [set](int nibbles) {
        return Mask{} + ((repeat_pixel(nibbles & 15) & ~set) | (repeat_pixel(nibbles >> 4) & set));
      };
      rows_[y] = {choose(ink.colors_), choose(ink.planes_)};
    }
  }

  uint8_t* screen_;
  std::array<Row, 4> rows_;
};

inline void Ink::fill(Rect rect) const {
  if (rect.empty()) return;
  const Brush brush(*this);
  Brush::for_each_strip(rect.left, rect.right, [&](Brush::Strip strip) {
    const Brush::Mask mask = strip.between(rect.left, rect.right);
    for (int y = rect.top; y < rect.bottom; ++y) brush.paint(strip, y, mask);
  });
}

}  // namespace cantrip::machine
