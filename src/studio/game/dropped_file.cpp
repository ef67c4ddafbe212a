#include "studio/game/dropped_file.h"

#include <algorithm>

#include "base/text.h"
#include "cart/png.h"
#include "session/cart_container.h"
#include "session/cart_files.h"

namespace cantrip::studio {
namespace {

// Encodes an image as a cart reads it: the width and the height in two bytes each, and then a byte
// for each pixel.
std::string fit_image(const cart::Image& image, std::span<const uint8_t, 16> display_palette) {
  std::array<uint32_t, 16> colors{};
  std::transform(display_palette.begin(), display_palette.end(), colors.begin(),
                 [](uint8_t entry) { return palette[(entry & 15) + (entry >> 7) * 16]; });
  std::string bytes;
  for (const int side : {image.width, image.height}) {
    bytes += {static_cast<char>(side), static_cast<char>(side >> 8)};
  }
  for (const cart::Rgba pixel : image.pixels) {
    bytes += static_cast<char>(pixel.a < 128 ? 0 : cart::nearest_color(pixel, colors));
  }
  return bytes;
}

}  // namespace

bool is_cart(session::FileSystem& fs, const std::string& path) {
  if (session::container_file(fs, path)) return static_cast<bool>(session::read_carts(fs, path));
  const std::optional<cart::CartFormat> format = cart::format_from_name(path);
  if (format != cart::CartFormat::png) return format.has_value();
  return to_lower(path).ends_with(".p8.png") || session::read_cart_file(fs, path);
}

Result<DroppedFile> DroppedFile::open(session::FileSystem& fs, const std::string& path,
                                      std::span<const uint8_t, 16> display_palette) {
  Result<std::string> bytes = fs.read(path, max_size);
  if (!bytes) return bytes.error();
  DroppedFile file;
  file.bytes_ = std::move(*bytes);
  if (!cart::is_png(file.bytes_)) return file;
  const Result<cart::Image> image = cart::decode_png(path, file.bytes_);
  if (!image) return image.error();
  file.channel_ = image_channel;
  file.bytes_ = fit_image(*image, display_palette);
  return file;
}

int DroppedFile::read(int channel, std::span<uint8_t> bytes) {
  if (!has_data(channel)) return 0;
  const size_t count = bytes_.copy(reinterpret_cast<char*>(bytes.data()), bytes.size(), position_);
  position_ += count;
  return static_cast<int>(count);
}

}  // namespace cantrip::studio
