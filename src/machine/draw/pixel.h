#pragma once

#include "machine/draw/state.h"
#include "machine/draw/surface.h"

// Single pixels of the screen and the sheet. They cost no cycles beyond the call, so some carts
// visit every one in each frame.
namespace cantrip::machine {

// Paints a pixel that has been clipped, through the fill pattern and the bitplanes.
void plot_with_ink(Ram& ram, Point p);

inline void set_screen_pixel(Ram& ram, Point p) {
  p = p - camera(ram);
  if (!clip_rect(ram).contains(p)) return;
  const FillPattern pattern(ram);
  const bool is_plain = pattern.bits == 0 && !pattern.has(FillPattern::global_secondary) &&
                        ram[addr::bitplanes] == 0xff;
  if (!is_plain) return plot_with_ink(ram, p);
  put_pixel(ram.at(ram.screen_base()), p,
            ram[addr::draw_palette + (ram[addr::pen_color] & 15)] & 15);
}

inline int screen_pixel(const Ram& ram, Point p) {
  p = p - camera(ram);
  if (surface_rect.contains(p)) return get_pixel(ram.at(ram.screen_base()), p);
  return ram.has(Feature::outside_values) ? ram[addr::outside_screen] : 0;
}

inline int sheet_pixel(const Ram& ram, Point p) {
  if (surface_rect.contains(p)) return get_pixel(ram.at(ram.sheet_base()), p);
  return ram.has(Feature::outside_values) ? ram[addr::outside_sheet] : 0;
}

inline void set_sheet_pixel(Ram& ram, Point p, int color) {
  if (surface_rect.contains(p)) put_pixel(ram.at(ram.sheet_base()), p, color & 15);
}

}  // namespace cantrip::machine
