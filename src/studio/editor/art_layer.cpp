#include "studio/editor/art_layer.h"

#include <algorithm>
#include <bitset>
#include <numeric>

#include "machine/addresses.h"

namespace cantrip::studio {
namespace {

// Bit 7 of a register picks the second set of colours, and bits 4-6 mean nothing.
constexpr uint8_t meaningful_color_bits = 0x8f;

uint8_t picture_color(uint8_t shown) {
  return static_cast<uint8_t>((shown & 15) | (shown >> 7) << 4);
}

}  // namespace

ArtLayer::ArtLayer() {
  std::iota(palette_.begin(), palette_.end(), uint8_t{0});
  art_.fill(no_art);
}

bool ArtLayer::is_usable(std::span<const uint8_t, 16> colors) {
  constexpr size_t fewest_colors = 12;
  std::bitset<cantrip::palette.size()> seen;
  for (const uint8_t color : colors) seen.set(picture_color(color));
  return seen.count() >= fewest_colors;
}

void ArtLayer::set_palette(std::span<const uint8_t, 16> colors) {
  if (!is_usable(colors)) return;
  for (size_t i = 0; i < colors.size(); ++i) palette_[i] = colors[i] & meaningful_color_bits;
}

void ArtLayer::lift(std::span<uint8_t, 0x10000> ram, int left, int top, int width, int height) {
  for (int y = std::max(top, 0); y < std::min(top + height, screen_size); ++y) {
    for (int x = std::max(left, 0); x < std::min(left + width, screen_size); ++x) {
      const int at = y * screen_size + x;
      const int shift = x % 2 * 4;
      uint8_t& pair = ram[machine::addr::screen + at / 2];
      art_[at] = picture_color(palette_[pair >> shift & 15]);
      pair = static_cast<uint8_t>((pair & ~(15 << shift)) | key_color << shift);
    }
  }
}

void ArtLayer::put_back(Picture& picture) {
  for (size_t at = 0; at < picture.size(); ++at) {
    if (art_[at] != no_art && picture[at] == key_color) picture[at] = art_[at];
  }
  art_.fill(no_art);
}

}  // namespace cantrip::studio
