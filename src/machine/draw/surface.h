#pragma once

#include <cstdint>

#include "machine/draw/geometry.h"
#include "machine/ram.h"

// Single pixels of the sheet or the screen. Callers keep within surface_rect.
namespace cantrip::machine {

constexpr int byte_offset(Point p) { return p.y * surface_pitch + (p.x >> 1); }

inline int get_pixel(const uint8_t* surface, Point p) {
  return surface[byte_offset(p)] >> (p.x & 1) * 4 & 15;
}

// Replaces the bits of `planes` with `color`, which has no others.
inline void put_pixel(uint8_t* surface, Point p, int color, int planes = 15) {
  const int shift = (p.x & 1) * 4;
  uint8_t& pair = surface[byte_offset(p)];
  pair = static_cast<uint8_t>((pair & ~(planes << shift)) | color << shift);
}

// Returns a word of sixteen pixels that all have this value.
constexpr uint64_t repeat_pixel(int value) {
  return static_cast<uint64_t>(value) * 0x1111111111111111;
}

}  // namespace cantrip::machine
