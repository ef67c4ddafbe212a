// The one place where stb_image and stb_image_write are compiled.
#include "cart/png.h"

#include <climits>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "base/concat.h"
#include "base/text.h"

namespace {

// stb_image reserves room for the rows that a picture claims, but then grows it for as long as the
// stream inflates. So each of its blocks is preceded by the most that it may grow to.
struct alignas(std::max_align_t) Allowance {
  size_t most;
};

Allowance* allowance_of(void* block) {
  return block != nullptr ? static_cast<Allowance*>(block) - 1 : nullptr;
}

void* resize_block(void* block, size_t size, size_t most_if_new) {
  const size_t most = block != nullptr ? allowance_of(block)->most : most_if_new;
  if (size > most) return nullptr;
  auto* moved =
      static_cast<Allowance*>(std::realloc(allowance_of(block), sizeof(Allowance) + size));
  if (moved == nullptr) return nullptr;
  moved->most = most;
  return moved + 1;
}

// An interlaced picture needs a little more than was reserved, and the block grows by doubling.
void* new_block(size_t size) { return resize_block(nullptr, size, 4 * size + 4096); }
// The one block that starts as null holds the packed data, which the file's own size bounds.
void* grow_block(void* block, size_t size) { return resize_block(block, size, INT_MAX); }
void free_block(void* block) { std::free(allowance_of(block)); }

}  // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_MALLOC new_block
#define STBI_REALLOC grow_block
#define STBI_FREE free_block
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace cantrip::cart {
namespace {

constexpr int channels = 4;
static_assert(sizeof(Rgba) == channels);

int64_t big_endian_at(std::string_view bytes, size_t at) {
  int64_t value = 0;
  for (const uint8_t byte : as_bytes(bytes.substr(at, 4))) value = value << 8 | byte;
  return value;
}

// Returns whether the file's chunks lead to the closing one. Without this check, stb_image would
// reserve whatever a chunk claims.
bool is_whole(std::string_view png) {
  constexpr int64_t framing = 12;  // length, type and checksum
  for (png.remove_prefix(8); png.size() >= 8;) {
    if (png.substr(4, 4) == "IEND") return true;
    const int64_t size = framing + big_endian_at(png, 0);
    if (size > static_cast<int64_t>(png.size())) break;
    png.remove_prefix(static_cast<size_t>(size));
  }
  return false;
}

// Returns what follows the header of a gzip file (RFC 1952).
std::string_view gzip_body(std::string_view gzip) {
  const auto skip = [&gzip](size_t count) { gzip.remove_prefix(std::min(count, gzip.size())); };
  const int flags = gzip.size() > 3 ? gzip[3] : 0;
  skip(10);
  if ((flags & 4) != 0 && gzip.size() >= 2) skip(2 + (as_bytes(gzip)[0] | as_bytes(gzip)[1] << 8));
  for (const int text_field : {8, 16}) {
    if ((flags & text_field) != 0) skip(gzip.find('\0') + 1);
  }
  if ((flags & 2) != 0) skip(2);
  return gzip;
}

std::optional<std::string> inflate_with(decltype(&stbi_zlib_decode_buffer) decode,
                                        std::string_view stream, size_t limit) {
  std::string bytes(limit, '\0');
  const int size =
      decode(bytes.data(), static_cast<int>(limit), stream.data(), static_cast<int>(stream.size()));
  if (size < 0) return std::nullopt;
  bytes.resize(size);
  return bytes;
}

}  // namespace

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }

Result<ImageSize> png_size(const std::string& name, std::string_view bytes) {
  if (!is_png(bytes)) return Error{{name}, "not a PNG file, whatever its name says"};
  if (bytes.size() >= 8 && bytes.substr(4, 4) != "\r\n\x1a\n") {
    return Error{{name}, "the PNG is damaged: it has been copied as if it were text"};
  }
  if (bytes.size() < 24 || !is_whole(bytes)) {
    return Error{{name}, "the PNG is cut off or damaged: its end is missing"};
  }
  if (bytes.substr(12, 4) != "IHDR") return Error{{name}, "the PNG is damaged: it has no header"};
  return ImageSize{big_endian_at(bytes, 16), big_endian_at(bytes, 20)};
}

Result<Image> decode_png(const std::string& name, std::string_view bytes) {
  const Result<ImageSize> size = png_size(name, bytes);
  if (!size) return size.error();
  if (size->width > max_png_side || size->height > max_png_side) {
    return Error{{name},
                 concat("the picture is ", size->width, "x", size->height, ", and the limit is ",
                        max_png_side, "x", max_png_side)};
  }
  Image image;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load_from_memory(as_bytes(bytes).data(), static_cast<int>(bytes.size()), &image.width,
                            &image.height, nullptr, channels),
      stbi_image_free);
  if (!pixels) return Error{{name}, "the PNG is damaged: its pixels cannot be unpacked"};
  image.pixels.resize(static_cast<size_t>(image.width) * image.height);
  std::memcpy(static_cast<void*>(image.pixels.data()), pixels.get(),
              image.pixels.size() * channels);
  return image;
}

std::string encode_png(const Image& image) {
  std::string png;
  const auto append = [](void* text, void* bytes, int size) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
  };
  stbi_write_png_to_func(append, &png, image.width, image.height, channels, image.pixels.data(),
                         image.width * channels);
  return png;
}

std::optional<std::string> inflate(std::string_view stream, size_t limit) {
  if (stream.starts_with("\x1f\x8b")) return inflate_raw(gzip_body(stream), limit);
  return inflate_with(stbi_zlib_decode_buffer, stream, limit);
}

// stb_image reads ahead, and fails unless something follows the data, as a checksum does elsewhere.
std::optional<std::string> inflate_raw(std::string_view stream, size_t limit) {
  return inflate_with(stbi_zlib_decode_noheader_buffer, concat(stream, std::string(4, '\0')),
                      limit);
}

}  // namespace cantrip::cart
