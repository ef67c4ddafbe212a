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

// Compares a picture of any size with tests/editor/golden/NAME.png. Each pixel indexes `palette`.
// With CANTRIP_UPDATE=1 in the environment, as tools/update-pictures sets it, the file is
// rewritten.
inline void check_golden_picture(const std::string& name, std::span<const uint8_t> pixels,
                                 int width = screen_size) {
  cart::Image image{width, static_cast<int>(pixels.size()) / width, {}};
  for (const uint8_t color : pixels) image.pixels.push_back(cart::Rgba::opaque(palette.at(color)));
  const Status status =
      devtools::check_golden(disk(), concat(CANTRIP_SOURCE_DIR, "/tests/editor/golden/", name),
                             image, std::getenv("CANTRIP_UPDATE") != nullptr);
  CHECK_MESSAGE(status, (status ? "" : status.error().message));
}

}  // namespace cantrip
