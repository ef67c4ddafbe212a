#include "devtools/testing/golden.h"

#include <array>

#include "base/concat.h"
#include "cart/png.h"
#include "os/files.h"
#include "os/paths.h"

namespace cantrip {
namespace {

constexpr size_t max_golden_size = 16 << 20;
constexpr std::array evidence_suffixes = {".expected.png", ".actual.png", ".difference.png"};

Result<Image> read_golden(const std::string& path) {
  if (file_kind(path) == FileKind::missing) {
    return Error{{path}, "there is no such picture yet; --update writes it"};
  }
  const Result<std::string> bytes = read_regular_file(path, max_golden_size);
  if (!bytes) return bytes.error();
  Result<Image> image = decode_png(path, *bytes);
  if (!image || (image->width == screen_size && image->height == screen_size)) return image;
  return Error{{path}, concat("it is ", image->width, "x", image->height, ", not 128x128")};
}

struct Difference {
  Image image;  // the pixels that differ in magenta, over the others dimmed
  int count = 0;
  int first = 0;  // index of a pixel
};

Difference compare(const Image& expected, const Image& actual) {
  Difference difference{actual};
  for (size_t index = 0; index < actual.pixels.size(); ++index) {
    Rgba& pixel = difference.image.pixels[index];
    if (pixel == expected.pixels[index]) {
      const auto grey = static_cast<uint8_t>((pixel.r + pixel.g + pixel.b) / 8);
      pixel = {grey, grey, grey};
    } else {
      pixel = Rgba::opaque(0xff00ff);
      if (difference.count++ == 0) difference.first = static_cast<int>(index);
    }
  }
  return difference;
}

Error describe_mismatch(const std::string& stem, const Image& expected, const Image& actual) {
  const Difference difference = compare(expected, actual);
  Error error{{},
              concat("the screen differs from ", stem, ".png in ", difference.count,
                     difference.count == 1 ? " pixel" : " pixels", ", first at (",
                     difference.first % screen_size, ", ", difference.first / screen_size, ")")};
  const std::array images = {&expected, &actual, &difference.image};
  for (size_t index = 0; index < images.size(); ++index) {
    const std::string path = stem + evidence_suffixes[index];
    const Status written = write_regular_file(path, encode_png(*images[index]));
    error.detail += concat("  ", written ? "see " + path : written.error().describe(), '\n');
  }
  return error;
}

}  // namespace

Status check_golden(const std::string& stem, const Picture& picture, bool update) {
  const std::string path = stem + ".png";
  const Image actual = Image::from_picture(picture);
  const Result<Image> expected = read_golden(path);
  if (!expected || *expected != actual) {
    if (!update && !expected) return Error{{}, expected.error().describe()};
    if (!update) return describe_mismatch(stem, *expected, actual);
    Status written = make_folders(folder_of(path));
    if (written) written = write_regular_file(path, encode_png(actual));
    if (!written) return Error{{}, written.error().describe()};
  }
  for (const char* suffix : evidence_suffixes) remove_path(stem + suffix);
  return {};
}

}  // namespace cantrip
