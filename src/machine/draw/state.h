#pragma once

#include <cstdint>

#include "base/fixed.h"
#include "machine/draw/geometry.h"
#include "machine/ram.h"

// These functions read and write the registers that affect drawing.
namespace cantrip::machine {

inline Point camera(const Ram& ram) {
  return {ram.register16(addr::camera_x), ram.register16(addr::camera_y)};
}
inline void set_camera(Ram& ram, Point offset) {
  ram.set_register16(addr::camera_x, offset.x);
  ram.set_register16(addr::camera_y, offset.y);
}

// Returns the clip rectangle, cut to the screen whatever has been poked.
inline Rect clip_rect(const Ram& ram) {
  return {ram[addr::clip_left], ram[addr::clip_top],
          std::min<int>(ram[addr::clip_right], screen_size),
          std::min<int>(ram[addr::clip_bottom], screen_size)};
}
void set_clip_rect(Ram& ram, Rect rect);

// Which bits of a screen pixel drawing replaces, and which of those it may set.
struct Bitplanes {
  int written;
  int settable;

  explicit Bitplanes(const Ram& ram)
      : written(ram[addr::bitplanes] & 15), settable(ram[addr::bitplanes] >> 4 & written) {}
};

// 4x4 bits that tile the screen, the highest at the top left.
struct FillPattern {
  enum Flag {
    transparent = 1,       // set bits draw nothing
    sprites = 2,           // sprites are patterned too, through the secondary palette
    global_secondary = 4,  // shapes take their two colours from the secondary palette
  };

  int bits;
  int flags;

  explicit FillPattern(const Ram& ram)
      : bits(ram.register16(addr::fill_pattern) & 0xffff), flags(ram[addr::fill_flags]) {}

  bool has(Flag flag) const { return (flags & flag) != 0; }
  int row(int y) const { return bits >> (12 - 4 * (y & 3)) & 15; }
  int at(Point p) const { return row(p.y) >> (3 - (p.x & 3)) & 1; }
};

// Returns the pattern in the form that fillp() takes: the bits, then the flags as a fraction.
Fixed fill_pattern_number(const Ram& ram);
void set_fill_pattern_number(Ram& ram, Fixed number);

// With addr::color_mode set, the upper bits of a colour argument mean more than a colour.
namespace color_mode {
inline constexpr int carries_pattern = 1;
inline constexpr int may_invert = 2;
inline constexpr int32_t extended_bit = 0x1000'0000;
inline constexpr int32_t inverted_bits = extended_bit | 0x0800'0000;
}  // namespace color_mode

inline void set_pen(Ram& ram, Fixed color) {
  ram[addr::pen_color] = static_cast<uint8_t>(color.to_int());
  if ((ram[addr::color_mode] & color_mode::carries_pattern) != 0 &&
      (color.raw & color_mode::extended_bit) != 0) {
    ram.set_register16(addr::fill_pattern, color.raw);
    ram[addr::fill_flags] = color.raw >> 24 & 7;
  }
}

// Which pixels of a shape are painted.
enum class Paint { outline, inside, outside };

// Returns which pixels a fill with this colour argument paints.
inline Paint fill_paint(const Ram& ram, Fixed color) {
  const bool inverted = (ram[addr::color_mode] & color_mode::may_invert) != 0 &&
                        (color.raw & color_mode::inverted_bits) == color_mode::inverted_bits;
  return inverted ? Paint::outside : Paint::inside;
}

// Sets an entry of a palette, and returns the one that it replaces. In the draw palette,
// transparency is not part of either.
inline int remap_color(Ram& ram, Palette which, int from, int to) {
  uint8_t& entry = ram[palette_address(which) + (from & 15)];
  const int previous = entry;
  if (which != Palette::draw) {
    entry = static_cast<uint8_t>(to);
    return previous;
  }
  entry = static_cast<uint8_t>((previous & transparent_bit) | (to & 15));
  return previous & 15;
}

inline bool is_transparent(const Ram& ram, int color) {
  return (ram[addr::draw_palette + (color & 15)] & transparent_bit) != 0;
}
inline void set_transparent(Ram& ram, int color, bool transparent) {
  uint8_t& entry = ram[addr::draw_palette + (color & 15)];
  entry = static_cast<uint8_t>((entry & ~transparent_bit) | (transparent ? transparent_bit : 0));
}
// Returns a bit for each transparent colour, with colour 0 as bit 15.
int transparent_colors(const Ram& ram);
void set_transparent_colors(Ram& ram, int bits);

// Clears the screen, and resets the clip rectangle and the text cursor. No other draw state
// applies.
void clear_screen(Ram& ram, int color);

}  // namespace cantrip::machine
