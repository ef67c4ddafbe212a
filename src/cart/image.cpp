#include "cart/image.h"

#include <climits>

namespace cantrip::cart {

Image Image::filled(int width, int height, Rgba color) {
  return {width, height, std::vector<Rgba>(static_cast<size_t>(width) * height, color)};
}

Image Image::from_picture(const Picture& picture, int scale) {
  Image image = filled(screen_size * scale, screen_size * scale, {});
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      image.at(x, y) = Rgba::opaque(palette[picture[y / scale * screen_size + x / scale] & 31]);
    }
  }
  return image;
}

uint8_t nearest_color(Rgba color, std::span<const uint32_t> choices) {
  int nearest = 0;
  int least = INT_MAX;
  for (int index = 0; index < std::ssize(choices); ++index) {
    const Rgba entry = Rgba::opaque(choices[index]);
    const int red = entry.r - color.r;
    const int green = entry.g - color.g;
    const int blue = entry.b - color.b;
    // The channels are weighted roughly by how sensitive the eye is to each.
    const int distance = 3 * red * red + 4 * green * green + 2 * blue * blue;
    if (distance < least) {
      least = distance;
      nearest = index;
    }
  }
  return static_cast<uint8_t>(nearest);
}

}  // namespace cantrip::cart
