// Our cover is a spell book: a spine on the left, the label set in a gilt frame, and a clasp.
#include "cart/cover.h"

#include <algorithm>
#include <cstdlib>
#include <unordered_map>

#include "base/font.h"
#include "base/text.h"

namespace cantrip::cart {
namespace {

constexpr int label_left = 16;
constexpr int label_top = 24;

constexpr Rgba nothing{0, 0, 0, 0};
constexpr Rgba outline = Rgba::opaque(0x140c24);
constexpr Rgba spine = Rgba::opaque(0x2c1c50);
constexpr Rgba leather = Rgba::opaque(0x44307c);
constexpr Rgba gilt = Rgba::opaque(0xf0bc50);
constexpr Rgba pages = Rgba::opaque(0xf4e8d0);
// This colour is not in the palette, so that a cart with no label has none when it is read back.
constexpr Rgba no_label = Rgba::opaque(0x201438);

void fill(Image& image, int left, int top, int width, int height, Rgba color) {
  for (int y = top; y < top + height; ++y) std::fill_n(&image.at(left, y), width, color);
}

void draw_spark(Image& image, int x, int y, int radius) {
  for (int dy = -radius; dy <= radius; ++dy) {
    const int half_width = (radius - std::abs(dy)) / (2 * std::abs(dy) + 1);
    fill(image, x - half_width, y + dy, 2 * half_width + 1, 1, gilt);
  }
}

void draw_book(Image& image) {
  fill(image, 2, 0, 156, cover_height, outline);
  fill(image, 0, 2, cover_width, cover_height - 4, outline);
  fill(image, 2, 2, 156, 194, leather);
  fill(image, 2, 2, 7, cover_height - 4, spine);
  for (const int band : {20, 24, 174, 178}) fill(image, 2, band, 7, 2, gilt);
  for (const int page : {197, 199, 201}) fill(image, 9, page, 147, 1, pages);

  fill(image, label_left - 3, label_top - 3, screen_size + 6, screen_size + 6, gilt);
  fill(image, label_left - 1, label_top - 1, screen_size + 2, screen_size + 2, outline);
  fill(image, 151, 80, 9, 16, gilt);
  fill(image, 154, 86, 3, 4, outline);

  draw_spark(image, 80, 11, 6);
  for (const int side : {-1, 1}) {
    draw_spark(image, 80 + 16 * side, 11, 3);
    draw_spark(image, 80 + 28 * side, 11, 1);
  }
}

int advance(uint8_t character) {
  return character < first_wide_glyph ? glyph_width : wide_glyph_width;
}

// Draws a line of text, centred and cut to the width of the label.
void draw_caption(Image& image, std::string_view text, int top, Rgba color) {
  int width = 0;
  size_t length = 0;
  while (length < text.size() && width + advance(text[length]) <= screen_size) {
    width += advance(text[length++]);
  }
  int left = (cover_width - width) / 2;
  for (const uint8_t character : as_bytes(text).first(length)) {
    for (int bit = 0; bit < 64; ++bit) {
      if ((built_in_glyphs[character] >> bit & 1) != 0) {
        image.at(left + bit % 8, top + bit / 8) = color;
      }
    }
    left += advance(character);
  }
}

// By custom, a cart's first two lines are comments with its title and its author.
void draw_captions(Image& image, std::string_view code) {
  for (const auto& [top, color] : {std::pair(167, gilt), std::pair(177, pages)}) {
    const std::string_view line = trim(take_line(code));
    if (!line.starts_with("--") || line.starts_with("--[[")) return;
    draw_caption(image, trim(line.substr(2)), top, color);
  }
}

// Returns a pixel as 0xRRGGBB, without the low bits that hold the cart's data.
constexpr uint32_t visible_bits(Rgba pixel) {
  return (pixel.r << 16 | pixel.g << 8 | pixel.b) & 0xfcfcfc;
}

}  // namespace

Image draw_cover(const CartFile& file) {
  Image image = Image::filled(cover_width, cover_height, nothing);
  draw_book(image);
  draw_captions(image, file.code);
  draw_label(image, file.label);
  return image;
}

void draw_label(Image& cover, const std::optional<Picture>& label) {
  const Image pixels =
      label ? Image::from_picture(*label) : Image::filled(screen_size, screen_size, no_label);
  for (int y = 0; y < screen_size; ++y) {
    for (int x = 0; x < screen_size; ++x) cover.at(label_left + x, label_top + y) = pixels.at(x, y);
  }
}

std::optional<Picture> label_on_cover(const Image& cover) {
  Picture label{};
  std::unordered_map<uint32_t, uint8_t> matches;
  for (int i = 0; i < screen_size * screen_size; ++i) {
    const Rgba pixel = cover.at(label_left + i % screen_size, label_top + i / screen_size);
    const auto [match, is_new] = matches.try_emplace(visible_bits(pixel));
    if (is_new) match->second = nearest_color(Rgba::opaque(match->first), palette.size());
    label[i] = match->second;
  }
  const bool drawn = matches.size() > 1 || !matches.contains(visible_bits(no_label));
  return drawn ? std::optional(label) : std::nullopt;
}

}  // namespace cantrip::cart
