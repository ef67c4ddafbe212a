#pragma once

#include <cstdint>
#include <span>

#include "base/picture.h"
#include "machine/kernel.h"
#include "machine/ram.h"

namespace cantrip::machine {

// Turns screen memory into the picture that is shown, through the screen mode, the display palette
// and the high-colour mode.
void present(const Ram& ram, Picture& picture, Kernel kernel = best_kernel());

// Returns which pixel of screen memory the screen mode shows at a pixel of the picture. Both are
// counted row by row.
int source_of_pixel(const Ram& ram, int pixel);

// Converts some whole rows of a picture to 0xffRRGGBB, which serves as ARGB8888 too.
void to_xrgb8888(std::span<const uint8_t> picture, std::span<uint32_t> pixels,
                 Kernel kernel = best_kernel());
// Does the same to 0xffBBGGRR, whose bytes are in the order that a web page's canvas takes.
void to_xbgr8888(std::span<const uint8_t> picture, std::span<uint32_t> pixels,
                 Kernel kernel = best_kernel());

// Converts one picture after another to RGB. At 30 fps every other one is the same, and it is much
// quicker to compare rows than to convert them.
class RgbPicture {
 public:
  RgbPicture();

  // Returns the pixels, which stay at one address.
  const uint32_t* update(const Picture& picture);

 private:
  Picture picture_{};
  std::array<uint32_t, std::tuple_size_v<Picture>> pixels_{};
};

}  // namespace cantrip::machine
