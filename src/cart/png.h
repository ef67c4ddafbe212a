#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "cart/image.h"

// PNG files, and the compression that they use.
namespace cantrip::cart {

inline constexpr int max_png_side = 2048;

struct ImageSize {
  int64_t width = 0;
  int64_t height = 0;
};

bool is_png(std::string_view bytes);
// Reads a picture's size from its header alone. Here and below, `name` is for messages.
Result<ImageSize> png_size(const std::string& name, std::string_view bytes);
// Decodes any kind of PNG, with no gamma or colour correction.
Result<Image> decode_png(const std::string& name, std::string_view bytes);
// Encodes a picture as a PNG with 8-bit RGBA.
std::string encode_png(const Image& image);

// Unpacks a zlib or gzip stream. It gives no value if that is damaged or holds more than `limit`
// bytes.
std::optional<std::string> inflate(std::string_view stream, size_t limit);
// Does the same for Deflate data with no header, as a zip has.
std::optional<std::string> inflate_raw(std::string_view stream, size_t limit);

}  // namespace cantrip::cart
