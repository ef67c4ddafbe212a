#include "machine/draw/state.h"

#include <cstring>

namespace cantrip::machine {
namespace {

// fillp() takes its flags as the first three bits of a fraction, which is the reverse of their
// order in RAM.
int reverse_three_bits(int bits) { return (bits & 1) << 2 | (bits & 2) | (bits >> 2 & 1); }
constexpr int flags_shift = 13;

}  // namespace

void set_clip_rect(Ram& ram, Rect rect) {
  const auto on_screen = [](int edge) {
    return static_cast<uint8_t>(std::clamp(edge, 0, screen_size));
  };
  ram[addr::clip_left] = on_screen(rect.left);
  ram[addr::clip_top] = on_screen(rect.top);
  ram[addr::clip_right] = on_screen(std::max(rect.left, rect.right));
  ram[addr::clip_bottom] = on_screen(std::max(rect.top, rect.bottom));
}

Fixed fill_pattern_number(const Ram& ram) {
  const FillPattern pattern(ram);
  return Fixed::from_int(pattern.bits) | Fixed{reverse_three_bits(pattern.flags) << flags_shift};
}

void set_fill_pattern_number(Ram& ram, Fixed number) {
  ram.set_register16(addr::fill_pattern, number.to_int());
  ram[addr::fill_flags] = static_cast<uint8_t>(reverse_three_bits(number.raw >> flags_shift));
}

int transparent_colors(const Ram& ram) {
  int bits = 0;
  for (int color = 0; color < palette_size; ++color) {
    bits = bits << 1 | (is_transparent(ram, color) ? 1 : 0);
  }
  return bits;
}

void set_transparent_colors(Ram& ram, int bits) {
  for (int color = 0; color < palette_size; ++color) {
    set_transparent(ram, color, (bits >> (15 - color) & 1) != 0);
  }
}

void clear_screen(Ram& ram, int color) {
  std::memset(ram.at(ram.screen_base()), (color & 15) * 0x11, surface_bytes);
  set_clip_rect(ram, surface_rect);
  ram[addr::home_x] = ram[addr::cursor_x] = ram[addr::cursor_y] = 0;
}

}  // namespace cantrip::machine
