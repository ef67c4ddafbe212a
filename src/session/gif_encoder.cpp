#include "session/gif_encoder.h"

#include <gif_lib.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "base/text.h"
#include "cart/image.h"

namespace cantrip::session {
namespace {

// This is in hundredths of a second. Browsers stretch any shorter delay to a tenth of a second.
constexpr int shortest_delay = 2;

// A rectangle of pixels that includes all four of its edges.
struct Area {
  int left = 0;
  int top = 0;
  int right = screen_size - 1;
  int bottom = screen_size - 1;
};

// Returns the rectangle in which two pictures differ. A GIF's frame cannot be empty, so equal
// pictures give one pixel.
Area changed_area(const Picture& before, const Picture& after) {
  if (before == after) return {0, 0, 0, 0};
  Area area{screen_size, screen_size, 0, 0};
  for (int y = 0; y < screen_size; ++y) {
    for (int x = 0; x < screen_size; ++x) {
      if (before[y * screen_size + x] == after[y * screen_size + x]) continue;
      area = {std::min(area.left, x), std::min(area.top, y), std::max(area.right, x), y};
    }
  }
  return area;
}

int append_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
  *static_cast<std::string*>(gif->UserData) += as_text({bytes, static_cast<size_t>(count)});
  return count;
}

void write_palette(GifFileType* gif, int size) {
  std::array<GifColorType, palette.size()> colors{};
  for (size_t i = 0; i < colors.size(); ++i) {
    const cart::Rgba color = cart::Rgba::opaque(palette[i]);
    colors[i] = {color.r, color.g, color.b};
  }
  const ColorMapObject map{colors.size(), GifBitSize(colors.size()), false, colors.data()};
  EGifPutScreenDesc(gif, size, size, 8, 0, &map);
}

void write_loop_for_ever(GifFileType* gif) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<uint8_t, 3> repeats = {1, 0, 0};
  EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
  EGifPutExtensionBlock(gif, application.size(), application.data());
  EGifPutExtensionBlock(gif, repeats.size(), repeats.data());
  EGifPutExtensionTrailer(gif);
}

}  // namespace

// giflib's results are not checked: it writes to memory, and is given nothing that it can refuse.
GifEncoder::GifEncoder(int scale) : scale_(scale), gif_(EGifOpen(&bytes_, append_bytes, nullptr)) {
  EGifSetGifVersion(gif_, true);
  write_palette(gif_, screen_size * scale);
  write_loop_for_ever(gif_);
}

GifEncoder::~GifEncoder() {
  if (gif_ != nullptr) EGifCloseFile(gif_, nullptr);
}

// At 60 frames a second, every third picture would show for less than the shortest delay, so the
// next one replaces it.
void GifEncoder::add(const Picture& picture, int steps) {
  waiting_ = picture;
  steps_ += steps;
  const auto delay = static_cast<int>((steps_ * 100 + 30) / 60 - hundredths_);
  if (delay >= shortest_delay) write_waiting(delay);
}

void GifEncoder::write_waiting(int delay) {
  const Picture picture = waiting_.value_or(Picture{});
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, NO_TRANSPARENT_COLOR};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data());

  const Area area = shown_ ? changed_area(*shown_, picture) : Area{};
  const int width = (area.right - area.left + 1) * scale_;
  const int height = (area.bottom - area.top + 1) * scale_;
  EGifPutImageDesc(gif_, area.left * scale_, area.top * scale_, width, height, false, nullptr);
  std::vector<GifPixelType> line(width);
  for (int y = area.top; y <= area.bottom; ++y) {
    for (int x = 0; x < width; ++x) line[x] = picture[y * screen_size + area.left + x / scale_];
    for (int copy = 0; copy < scale_; ++copy) EGifPutLine(gif_, line.data(), width);
  }
  shown_ = picture;
  waiting_.reset();
  hundredths_ += delay;
}

std::string GifEncoder::take_bytes() { return std::exchange(bytes_, {}); }

std::string GifEncoder::finish() {
  if (waiting_ || !shown_) write_waiting(shortest_delay);
  EGifCloseFile(std::exchange(gif_, nullptr), nullptr);
  return take_bytes();
}

}  // namespace cantrip::session
