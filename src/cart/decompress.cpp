#include "base/concat.h"
#include "base/text.h"
#include "cart/compression.h"
#include "cart/move_to_front.h"

namespace cantrip::cart {
namespace {

// Reads bits, lowest first. Past the end it gives zeros, which end every loop of the decoder.
class BitReader {
 public:
  explicit BitReader(std::string_view bytes) : bytes_(as_bytes(bytes)) {}

  int read(int count) {
    uint32_t window = 0;
    for (size_t i = 0, at = position_ / 8; i < 3 && at + i < bytes_.size(); ++i) {
      window |= bytes_[at + i] << 8 * i;
    }
    window >>= position_ % 8;
    position_ += count;
    return static_cast<int>(window & ((1 << count) - 1));
  }

  bool overran() const { return position_ > 8 * bytes_.size(); }

 private:
  std::span<const uint8_t> bytes_;
  size_t position_ = 0;
};

Error damaged(std::string_view cause) {
  return {{}, concat("its compressed code is damaged: ", cause)};
}

// Appends a copy of earlier text, which may overlap what is being written.
Status copy_back(std::string& code, size_t distance, size_t length) {
  if (distance == 0 || distance > code.size()) return damaged("a copy starts outside the text");
  while (length-- > 0) code += code[code.size() - distance];
  return {};
}

Status read_literal(BitReader& bits, MoveToFront& characters, std::string& code) {
  int extra = 0;
  while (extra <= 4 && bits.read(1) == 1) ++extra;
  const int index = bits.read(4 + extra) + 16 * ((1 << extra) - 1);
  if (index > 255) return damaged("it names a character that does not exist");
  code += static_cast<char>(characters.use(index));
  return {};
}

Status read_copy_or_raw_block(BitReader& bits, std::string& code) {
  int width = 15;
  if (bits.read(1) == 1) width = bits.read(1) == 1 ? 5 : 10;
  const int distance = bits.read(width) + 1;
  if (width == 10 && distance == 1) {
    while (const int byte = bits.read(8)) code += static_cast<char>(byte);
    return {};
  }
  size_t length = 3;
  for (int part = 7; part == 7; length += part) part = bits.read(3);
  return copy_back(code, distance, length);
}

Result<std::string> decompress_pxa(std::string_view stream, size_t length) {
  BitReader bits(stream);
  MoveToFront characters;
  std::string code;
  while (code.size() < length) {
    const Status status = bits.read(1) == 1 ? read_literal(bits, characters, code)
                                            : read_copy_or_raw_block(bits, code);
    if (bits.overran()) return damaged("it ends too soon");
    if (!status) return status.error();
  }
  code.resize(length);
  return code;
}

Result<std::string> decompress_old(std::string_view stream, size_t length) {
  constexpr std::string_view common =
      "\n 0123456789abcdefghijklmnopqrstuvwxyz!#%(){}[]<>+=/*:;.,~_";
  BitReader bits(stream);
  std::string code;
  while (code.size() < length) {
    const size_t first = bits.read(8);
    const bool alone = first >= 1 && first <= common.size();
    const size_t second = alone ? 0 : bits.read(8);
    if (bits.overran()) return damaged("it ends too soon");
    if (alone) {
      code += common[first - 1];
    } else if (first > 0) {
      const size_t distance = (first - common.size() - 1) * 16 + (second & 15);
      if (Status status = copy_back(code, distance, (second >> 4) + 2); !status) {
        return status.error();
      }
    } else if (second > 0) {
      code += static_cast<char>(second);
    } else {
      return code;  // Some carts give a length that is one too large.
    }
  }
  code.resize(length);
  return code;
}

// Removes the stand-in for _update60 that releases 0.1.x appended to the code, at times straight
// after a word.
std::string without_fallback(std::string code) {
  for (const std::string_view line :
       {"if(_update60)_update=function()_update60()_update60()end",
        "if(_update60)_update=function()_update60()_update_buttons()_update60()end"}) {
    if (trim(code).ends_with(line)) code.resize(code.rfind(line));
  }
  return code;
}

}  // namespace

Result<std::string> decompress_code(std::string_view region) {
  if (!region.starts_with(pxa_magic) && !region.starts_with(old_compression_magic)) {
    return without_fallback(std::string(region.substr(0, region.find('\0'))));
  }
  if (region.size() < compression_header_size) return damaged("it ends too soon");
  const size_t length = as_bytes(region)[4] << 8 | as_bytes(region)[5];
  const std::string_view stream = region.substr(compression_header_size);
  if (region.starts_with(pxa_magic)) return decompress_pxa(stream, length);
  Result<std::string> code = decompress_old(stream, length);
  if (code) *code = without_fallback(std::move(*code));
  return code;
}

}  // namespace cantrip::cart
