#include "cart/p8_png.h"

#include <algorithm>

#include "base/concat.h"
#include "base/sha1.h"
#include "base/text.h"
#include "cart/cover.h"
#include "cart/p8_rom.h"
#include "cart/png.h"
#include "cart/rom_layout.h"

namespace cantrip::cart {
namespace {

// The ROM image is followed by the version, five bytes that name the writer, a hash, and zeros.
constexpr size_t version_at = rom_layout::image_size;
constexpr size_t hash_at = version_at + 6;
constexpr size_t hash_size = 20;
constexpr std::string_view writer{"\0\2\7l\0", 5};  // as release 0.2.7 on Linux

char hidden_byte(Rgba pixel) {
  return static_cast<char>((pixel.a & 3) << 6 | (pixel.r & 3) << 4 | (pixel.g & 3) << 2 |
                           (pixel.b & 3));
}

Rgba hide_byte(Rgba pixel, uint8_t byte) {
  const auto hide = [byte](uint8_t channel, int shift) {
    return static_cast<uint8_t>((channel & 0xfc) | (byte >> shift & 3));
  };
  return {hide(pixel.r, 4), hide(pixel.g, 2), hide(pixel.b, 0), hide(pixel.a, 6)};
}

bool all_zero(std::string_view bytes) {
  return bytes.find_first_not_of('\0') == std::string_view::npos;
}

Status check_size(const std::string& name, std::string_view png) {
  const Result<ImageSize> size = png_size(name, png);
  if (!size) return size.error();
  if (size->width == cover_width && size->height == cover_height) return {};
  return Error{{name},
               concat("not a cart: the picture is ", size->width, "x", size->height,
                      ", and a cart is ", cover_width, "x", cover_height,
                      ". A cart that is resized or cropped loses its data; get the original file")};
}

Status check_data(const std::string& name, std::string_view data) {
  // An ordinary picture has opaque pixels, which put ones in the top bits of the trailer.
  if (as_bytes(data)[version_at] >= 0xc0 || as_bytes(data).back() >= 0x40 || all_zero(data)) {
    return Error{{name},
                 "not a cart: the picture holds no cart data. A cart that is saved again by an "
                 "image editor or a web site loses its data; get the original file"};
  }
  // Carts from before release 0.2.1 have no hash.
  const std::string_view hash = data.substr(hash_at, hash_size);
  if (!all_zero(hash) && hash != sha1(data.substr(0, rom_layout::image_size))) {
    return Error{{name},
                 "the cart's data is damaged: it does not match its checksum. The picture may have "
                 "been edited or saved again; get the original file"};
  }
  return {};
}

Result<std::string> hide_cart(const std::string& name, const CartFile& file, Image image) {
  Result<std::string> rom = encode_p8_rom(name, file);
  if (!rom) return rom;
  const int version = file.version < 0xc0 ? file.version : latest_cart_version;
  std::string data = concat(*rom, static_cast<char>(version), writer, sha1(*rom));
  data.resize(image.pixels.size());
  for (size_t i = 0; i < data.size(); ++i) image.pixels[i] = hide_byte(image.pixels[i], data[i]);
  return encode_png(image);
}

}  // namespace

Result<CartFile> decode_p8_png(const std::string& name, std::string_view bytes) {
  if (Status status = check_size(name, bytes); !status) return status.error();
  const Result<Image> image = decode_png(name, bytes);
  if (!image) return image.error();
  std::string data(image->pixels.size(), '\0');
  std::transform(image->pixels.begin(), image->pixels.end(), data.begin(), hidden_byte);
  if (Status status = check_data(name, data); !status) return status.error();

  Result<CartFile> file = decode_p8_rom(name, std::string_view(data).substr(0, version_at));
  if (!file) return file;
  file->version = as_bytes(data)[version_at];
  file->label = label_on_cover(*image);
  return file;
}

Result<std::string> encode_p8_png(const std::string& name, const CartFile& file) {
  return hide_cart(name, file, draw_cover(file));
}

Result<std::string> update_p8_png(const std::string& name, std::string_view bytes,
                                  const CartFile& wanted) {
  if (Status status = check_size(name, bytes); !status) return status.error();
  Result<Image> cover = decode_png(name, bytes);
  if (!cover) return cover.error();
  if (label_on_cover(*cover) != wanted.label) draw_label(*cover, wanted.label);
  return hide_cart(name, wanted, std::move(*cover));
}

}  // namespace cantrip::cart
