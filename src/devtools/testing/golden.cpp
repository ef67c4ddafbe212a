#include "devtools/testing/golden.h"

#include <array>

#include "base/concat.h"
#include "cart/png.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::devtools {
namespace {

constexpr size_t max_golden_size = 16 << 20;
constexpr std::array evidence_suffixes = {".expected.png", ".actual.png", ".difference.png"};

Result<cart::Image> read_golden(session::FileSystem& fs, const std::string& path,
                                const cart::Image& actual) {
  if (fs.kind(path) == session::FileKind::missing) {
    return Error{{path}, "there is no such picture yet; --update writes it"};
  }
  const Result<std::string> bytes = fs.read_regular(path, max_golden_size);
  if (!bytes) return bytes.error();
  Result<cart::Image> image = cart::decode_png(path, *bytes);
  if (!image || (image->width == actual.width && image->height == actual.height)) return image;
  return Error{{path},
               session::format_text("it is {}x{}, not {}x{}", image->width, image->height,
                                    actual.width, actual.height)};
}

struct Difference {
  cart::Image image;  // the pixels that differ in magenta, over the others dimmed
  int count = 0;
  int first = 0;  // index of a pixel
};

Difference compare(const cart::Image& expected, const cart::Image& actual) {
  Difference difference{actual};
  for (size_t index = 0; index < actual.pixels.size(); ++index) {
    cart::Rgba& pixel = difference.image.pixels[index];
    if (pixel == expected.pixels[index]) {
      const auto grey = static_cast<uint8_t>((pixel.r + pixel.g + pixel.b) / 8);
      pixel = {grey, grey, grey};
    } else {
      pixel = cart::Rgba::opaque(0xff00ff);
      if (difference.count++ == 0) difference.first = static_cast<int>(index);
    }
  }
  return difference;
}

Error describe_mismatch(session::FileSystem& fs, const std::string& stem,
                        const cart::Image& expected, const cart::Image& actual) {
  const Difference difference = compare(expected, actual);
  Error error{
      {},
      session::format_text("the screen differs from {}.png in {} {}, first at ({}, {})", stem,
                           difference.count, difference.count == 1 ? "pixel" : "pixels",
                           difference.first % actual.width, difference.first / actual.width)};
  const std::array images = {&expected, &actual, &difference.image};
  for (size_t index = 0; index < images.size(); ++index) {
    const std::string path = stem + evidence_suffixes[index];
    const Status written = fs.replace_regular(path, cart::encode_png(*images[index]));
    error.detail += concat("  ", written ? "see " + path : written.error().describe(), '\n');
  }
  return error;
}

}  // namespace

Status check_golden(session::FileSystem& fs, const std::string& stem, const Picture& picture,
                    bool update) {
  return check_golden(fs, stem, cart::Image::from_picture(picture), update);
}

Status check_golden(session::FileSystem& fs, const std::string& stem, const cart::Image& actual,
                    bool update) {
  const std::string path = stem + ".png";
  const Result<cart::Image> expected = read_golden(fs, path, actual);
  if (!expected || *expected != actual) {
    if (!update && !expected) return Error{{}, expected.error().describe()};
    if (!update) return describe_mismatch(fs, stem, *expected, actual);
    Status written = fs.make_folders(session::folder_of(path));
    if (written) written = fs.replace_regular(path, cart::encode_png(actual));
    if (!written) return Error{{}, written.error().describe()};
  }
  for (const char* suffix : evidence_suffixes) fs.remove(stem + suffix);
  return {};
}

}  // namespace cantrip::devtools
