#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/picture.h"

namespace cantrip::cart {

struct Rgba {
  uint8_t r = 0;
  uint8_t g = 0;
  uint8_t b = 0;
  uint8_t a = 255;

  // Makes an opaque colour from 0xRRGGBB.
  static constexpr Rgba opaque(uint32_t rgb) {
    return {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8),
            static_cast<uint8_t>(rgb)};
  }
  bool operator==(const Rgba&) const = default;
};

// A picture of any size and colours.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels;  // row by row

  static Image filled(int width, int height, Rgba color);
  static Image from_picture(const Picture& picture, int scale = 1);

  Rgba& at(int x, int y) { return pixels[y * width + x]; }
  Rgba at(int x, int y) const { return pixels[y * width + x]; }
  bool operator==(const Image&) const = default;
};

// Returns the index of the closest of `choices`, which are 0xRRGGBB. Alpha plays no part.
uint8_t nearest_color(Rgba color, std::span<const uint32_t> choices);
// Returns the closest of the first `count` entries of the console's palette.
inline uint8_t nearest_color(Rgba color, int count) {
  return nearest_color(color, std::span(palette).first(count));
}

}  // namespace cantrip::cart
