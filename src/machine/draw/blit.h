#pragma once

#include <cstdint>

#include "machine/draw/state.h"
#include "machine/draw/surface.h"
#include "machine/simd.h"

// There are two ways of copying pixels from the sheet to the screen, and tests hold them to the
// same result. PlainBlitter states the rule, and VectorBlitter is the one that usually runs.
namespace cantrip::machine {

// A Sampling says which sheet column each of some neighbouring screen columns shows, or the same
// for rows. A step of less than one stretches the picture, and a negative step flips it.
struct Sampling {
  static constexpr int one = 0x10000;

  int start = 0;  // on the screen
  int end = 0;
  int position = 0;  // on the sheet, in 16.16
  int step = one;

  bool empty() const { return start >= end; }
  int count() const { return end - start; }
  int sample() const { return position >> 16; }
  int last_sample() const { return (position + (count() - 1) * step) >> 16; }
  void advance(int pixels = 1) {
    start += pixels;
    position += pixels * step;
  }
};

// Copies a pixel at a time in reading order, and so is right in any draw state.
class PlainBlitter {
 public:
  explicit PlainBlitter(Ram& ram)
      : ram_(ram),
        sheet_(ram.at(ram.sheet_base())),
        screen_(ram.at(ram.screen_base())),
        pattern_(ram),
        planes_(ram) {}

  void copy(Point from, Point to) const {
    const int entry = ram_[addr::draw_palette + get_pixel(sheet_, from)];
    if ((entry & transparent_bit) != 0) return;
    int color = entry & 15;
    if (pattern_.has(FillPattern::sprites)) {
      const int bit = pattern_.at(to);
      if (bit != 0 && pattern_.has(FillPattern::transparent)) return;
      color = ram_[addr::secondary_palette + color] >> 4 * bit;
    }
    put_pixel(screen_, to, color & planes_.settable, planes_.written);
  }

  void blit(Sampling columns, Sampling rows) const {
    for (; !rows.empty(); rows.advance()) {
      for (Sampling x = columns; !x.empty(); x.advance()) {
        copy({x.sample(), rows.sample()}, {x.start, rows.start});
      }
    }
  }

 private:
  const Ram& ram_;
  const uint8_t* sheet_;
  uint8_t* screen_;
  FillPattern pattern_;
  Bitplanes planes_;
};

// The draw palette as a table by sheet colour, for the left or the right pixel of a screen byte.
struct SpritePalette {
  simd::Bytes planes{};  // the bits that the colour replaces
  simd::Bytes colors{};  // and those that it sets

  static bool serves(const Ram& ram) { return !FillPattern(ram).has(FillPattern::sprites); }

  static SpritePalette for_left(const Ram& ram) {
    const auto entries = load_word<simd::Bytes>(ram.at(addr::draw_palette));
    const auto opaque = simd::Bytes((entries & transparent_bit) == 0);
    return {opaque & simd::splat(Bitplanes(ram).written),
            opaque & simd::splat(Bitplanes(ram).settable) & entries};
  }
  SpritePalette for_right() const {
    return {simd::to_high_nibbles(planes), simd::to_high_nibbles(colors)};
  }

  SpritePalette lookup(simd::Bytes pixels) const {
    return {simd::lookup(planes, pixels), simd::lookup(colors, pixels)};
  }
};

// Returns the screen bytes `old` with both their pixels looked up and drawn, where `mask` is set.
inline simd::Bytes blend(simd::Bytes old, SpritePalette a, SpritePalette b, simd::Bytes mask) {
  return old ^ (((old & (a.planes | b.planes)) ^ (a.colors | b.colors)) & mask);
}

// Copies sprites with byte shuffles. A 64-bit word of the sheet or the screen holds 16 pixels of
// one row, so the blitter cuts the picture into upright strips that each lie within one word of
// both.
//
// For a strip it works out once which pixel of the sheet's word each screen pixel shows, and keeps
// that as a vector of indexes. One look-up by those indexes then does all the shifting, flipping
// and scaling of a row: a sprite at an odd x has the indexes 0, 1, 2... moved along by one, a
// flipped one has 7, 6, 5... and a doubled one has 0, 0, 1, 1... Two more look-ups, by colour, give
// the draw palette and the transparency. A vector holds two words, so rows go two at a time.
class VectorBlitter {
  using Bytes = simd::Bytes;

 public:
  explicit VectorBlitter(Ram& ram)
      : sheet_(ram.at(ram.sheet_base())),
        screen_(ram.at(ram.screen_base())),
        left_(SpritePalette::for_left(ram)),
        right_(left_.for_right()) {}

  void blit(Sampling columns, Sampling rows) const {
    while (!columns.empty()) blit(take_strip(columns), rows);
  }

 private:
  // A strip is some screen columns within one word, whose samples are within one word of the sheet.
  struct Strip {
    int screen_offset;  // bytes from the start of a row
    int sheet_offset;
    // For the left and right pixel of each screen byte, which of the sheet word's 16 it shows.
    Bytes left;
    Bytes right;
    Bytes mask;
  };

  // Takes as many columns as it can from the start of `columns`, and at least one.
  static Strip take_strip(Sampling& columns) {
    const int lowest = columns.step >= 0 ? columns.sample() : columns.sample() - (word_pixels - 2);
    const int sheet_offset = std::clamp(lowest >> 1, 0, last_word);
    const int screen_offset = std::min(columns.start >> 1, last_word);
    const int first = columns.start - 2 * screen_offset;
    const int sample = columns.sample() - 2 * sheet_offset;

    Strip strip = {screen_offset, sheet_offset};
    int count = std::min(columns.count(), word_pixels - first);
    if (columns.step == Sampling::one) {
      count = std::min(count, word_pixels - sample);
      strip.left = simd::splat(sample - first) + left_columns;
      strip.right = strip.left + 1;
    } else if (columns.step == -Sampling::one) {
      count = std::min(count, sample + 1);
      strip.left = simd::splat(sample + first) - left_columns;
      strip.right = strip.left - 1;
    } else {
      count = sample_scaled(columns, first, count, strip);
    }
    strip.mask = Bytes(simd::Halves{} + (~uint64_t{0} >> 4 * (word_pixels - count) << 4 * first));
    columns.advance(count);
    return strip;
  }

  void blit(const Strip& strip, Sampling rows) const {
    const Picker left(strip.left);
    const Picker right(strip.right);
    const uint8_t* sheet = sheet_ + strip.sheet_offset;
    uint8_t* screen = screen_ + strip.screen_offset;
    const auto blit_two = [&](int from0, int from1, int to0, int to1) {
      const Bytes source = load_two(sheet + from0 * surface_pitch, sheet + from1 * surface_pitch);
      uint8_t* row0 = screen + to0 * surface_pitch;
      uint8_t* row1 = screen + to1 * surface_pitch;
      const auto result = simd::Halves(blend(load_two(row0, row1), left_.lookup(left.pick(source)),
                                             right_.lookup(right.pick(source)), strip.mask));
      store_word<uint64_t>(row0, result[0]);
      store_word<uint64_t>(row1, result[1]);
    };
    for (; rows.count() >= 2; rows.advance(2)) {
      blit_two(rows.sample(), (rows.position + rows.step) >> 16, rows.start, rows.start + 1);
    }
    if (!rows.empty()) blit_two(rows.sample(), rows.sample(), rows.start, rows.start);
  }

  static constexpr int word_pixels = 16;
  static constexpr int last_word = surface_pitch - word_pixels / 2;
  static constexpr Bytes left_columns = {0, 2, 4, 6, 8, 10, 12, 14, 0, 2, 4, 6, 8, 10, 12, 14};

  // Takes one pixel for each byte from the word that is in the same half of a vector.
  class Picker {
   public:
    explicit Picker(Bytes pixels) {
      constexpr Bytes halves = {0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8};
      const Bytes bytes = (Bytes(simd::Pairs(pixels) >> 1) & 7) | halves;
      from_low_ = bytes | Bytes(simd::Pairs(pixels & 1) << 7);  // simd::no_index if odd
      from_high_ = from_low_ ^ simd::no_index;
    }
    Bytes pick(Bytes words) const {
      return simd::lookup(simd::low_nibbles(words), from_low_) |
             simd::lookup(simd::high_nibbles(words), from_high_);
    }

   private:
    Bytes from_low_{};
    Bytes from_high_{};
  };

  static Bytes load_two(const uint8_t* first, const uint8_t* second) {
    return Bytes(simd::Halves{load_word<uint64_t>(first), load_word<uint64_t>(second)});
  }

  // Returns how many of the `most` columns have samples in the word.
  static int sample_scaled(Sampling columns, int first, int most, Strip& strip) {
    columns.position -= 2 * strip.sheet_offset * Sampling::one;
    uint64_t samples = 0;
    int count = 0;
    for (; count < most && columns.sample() >= 0 && columns.sample() < word_pixels; ++count) {
      samples |= static_cast<uint64_t>(columns.sample()) << 4 * (first + count);
      columns.advance();
    }
    strip.left = simd::low_nibbles(Bytes(simd::Halves{} + samples));
    strip.right = simd::high_nibbles(Bytes(simd::Halves{} + samples));
    return count;
  }

  const uint8_t* sheet_;
  uint8_t* screen_;
  SpritePalette left_;
  SpritePalette right_;
};

}  // namespace cantrip::machine
