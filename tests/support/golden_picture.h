#pragma once

#include <doctest/doctest.h>

#include <cstdint>
#include <cstdlib>
#include <span>
#include <string>

#include "base/concat.h"
#include "devtools/testing/golden.h"
#include "support/disk.h"

namespace cantrip {

// Compares a picture of any size with STEM.png, a path from the top of the source tree. Each pixel
// indexes `palette`, and is `scale` wide in the file. With CANTRIP_UPDATE=1 in the environment, as
// tools/update-pictures sets it, the file is rewritten.
inline void check_picture_file(const std::string& stem, std::span<const uint8_t> pixels, int width,
                               int scale) {
  cart::Image image{width * scale, static_cast<int>(pixels.size()) / width * scale, {}};
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.pixels.push_back(cart::Rgba::opaque(palette.at(pixels[y / scale * width + x / scale])));
    }
  }
  Status status = devtools::check_golden(disk(), concat(CANTRIP_SOURCE_DIR, '/', stem), image,
                                         std::getenv("CANTRIP_UPDATE") != nullptr);
  CHECK_MESSAGE(status, (status ? "" : status.error().message));
}

inline void check_golden_picture(const std::string& name, std::span<const uint8_t> pixels,
                                 int width = screen_size) {
  check_picture_file("tests/editor/golden/" + name, pixels, width, 1);
}

// The manual's pictures are golden too, so that they cannot go out of date.
inline void check_manual_picture(const std::string& name, std::span<const uint8_t> pixels,
                                 int width = screen_size) {
  check_picture_file("docs/images/" + name, pixels, width, 2);
}

}  // namespace cantrip
