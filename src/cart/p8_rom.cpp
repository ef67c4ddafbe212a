#include "cart/p8_rom.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "cart/compression.h"
#include "cart/rom_layout.h"

namespace cantrip::cart {
namespace {

constexpr size_t code_region_size = rom_layout::code.size;

Result<std::string> code_region(const std::string& name, const std::string& code) {
  if (code.size() > max_compressed_characters) {
    return Error{{name},
                 concat("the code does not fit: it has ", code.size(),
                        " characters, and the limit is ", max_compressed_characters),
                 Error::Kind::cart};
  }
  std::string compressed = compress_code(code);
  if (compressed.size() <= code_region_size) return compressed;
  // Code that does not compress, such as noise, may still fit as plain text.
  if (code.size() <= code_region_size) {
    const Result<std::string> read_back = decompress_code(code + '\0');
    if (read_back && *read_back == code) return code;
  }
  return Error{{name},
               concat("the code does not fit: it compresses to ", compressed.size(),
                      " bytes, and the limit is ", code_region_size),
               Error::Kind::cart};
}

}  // namespace

Result<CartFile> decode_p8_rom(const std::string& name, std::string_view bytes) {
  if (bytes.size() > rom_layout::image_size) {
    return Error{{name},
                 concat("not a cart: it has ", bytes.size(), " bytes, and a .p8.rom has ",
                        rom_layout::image_size, " at most")};
  }
  CartFile file;
  // A file no larger than the code region is that region alone.
  if (bytes.size() > code_region_size) {
    const std::string_view data = bytes.substr(0, file.rom.size());
    file.rom = {};
    std::copy(data.begin(), data.end(), file.rom.begin());
    bytes.remove_prefix(data.size());
  }
  std::string region(bytes);
  region.resize(code_region_size);
  Result<std::string> code = decompress_code(region);
  if (!code) return Error{{name}, code.error().message};
  file.code = std::move(*code);
  return file;
}

Result<std::string> encode_p8_rom(const std::string& name, const CartFile& file) {
  Result<std::string> region = code_region(name, file.code);
  if (!region) return region;
  std::string image = concat(as_text(file.rom), *region);
  image.resize(rom_layout::image_size);
  return image;
}

}  // namespace cantrip::cart
