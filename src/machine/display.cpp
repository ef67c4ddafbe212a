#include "machine/display.h"

#include <algorithm>
#include <optional>
#include <type_traits>

#include "machine/draw/surface.h"
#include "machine/simd.h"

namespace cantrip::machine {
namespace {

using simd::Bytes;

// This gives an index into `palette` for each of the 16 values of screen memory.
using ShownColors = std::array<uint8_t, palette_size>;

constexpr uint32_t opaque = 0xff000000;

constexpr int stretched_across = 1;  // a screen mode
enum HighColorMode { row_palettes = 0x10, hidden_half = 0x20, gradient = 0x30 };

// Bit 6 is ignored, since old carts set it to no effect.
int screen_mode(const Ram& ram) { return ram[addr::screen_mode] & ~0x40; }

// Bit 7 of an entry picks the second set of colours, and bits 4-6 mean nothing.
ShownColors shown_colors(const Ram& ram, int address) {
  ShownColors colors = load_word<ShownColors>(ram.at(address));
  for (uint8_t& color : colors) color = static_cast<uint8_t>((color & 15) | (color >> 7) << 4);
  return colors;
}

void expand_plain(const uint8_t* packed, int size, const ShownColors& colors, uint8_t* out) {
  for (const uint8_t pair : std::span(packed, size)) {
    *out++ = colors[pair & 15];
    *out++ = colors[pair >> 4];
  }
}

void expand_vector(const uint8_t* packed, int size, const ShownColors& colors, uint8_t* out) {
  const auto table = load_word<Bytes>(colors.data());
  for (int i = 0; i < size; i += sizeof(Bytes), out += 2 * sizeof(Bytes)) {
    const auto pairs = load_word<Bytes>(packed + i);
    const Bytes left = simd::lookup(table, simd::low_nibbles(pairs));
    const Bytes right = simd::lookup(table, simd::high_nibbles(pairs));
    store_word(out, simd::zip_first(left, right));
    store_word(out + sizeof(Bytes), simd::zip_second(left, right));
  }
}

void apply_palettes(const Ram& ram, Picture& picture, Kernel kernel) {
  const auto expand = kernel == Kernel::vector ? expand_vector : expand_plain;
  const uint8_t* row = ram.at(ram.screen_base());
  const ShownColors display = shown_colors(ram, addr::display_palette);
  const int mode = ram[addr::high_color_mode];
  if (mode == 0) return expand(row, surface_bytes, display, picture.data());

  const ShownColors secondary = shown_colors(ram, addr::secondary_palette);
  uint8_t* out = picture.data();
  for (int y = 0; y < screen_size; ++y, row += surface_pitch, out += screen_size) {
    const int marked = ram[addr::high_color_rows + y / 8] >> y % 8 & 1;
    ShownColors colors = mode == row_palettes && marked != 0 ? secondary : display;
    if ((mode & 0xf0) == gradient) colors[mode & 15] = secondary[(y / 8 + marked) & 15];
    expand(row, surface_pitch, colors, out);
    if (mode == hidden_half && screen_mode(ram) == stretched_across) {
      for (int x = 0; x < screen_size / 2; ++x) {
        if (get_pixel(row, {x + screen_size / 2, 0}) != 0) {
          out[x] = secondary[get_pixel(row, {x, 0})];
        }
      }
    }
  }
}

enum class Change { none, stretch, mirror, flip };

// `Item` is a pixel or a row.
template <typename Item>
void apply(Change change, std::array<Item, screen_size>& items) {
  constexpr int half = screen_size / 2;
  if (change == Change::none) return;
  const std::array<Item, screen_size> old = items;
  if (change == Change::stretch) {
    for (int i = 0; i < half; ++i) items[2 * i] = items[2 * i + 1] = old[i];
  } else {
    std::reverse_copy(old.begin(), old.begin() + half, items.begin() + half);
    if (change == Change::flip) std::reverse_copy(old.begin() + half, old.end(), items.begin());
  }
}

struct Rearrangement {
  Change x = Change::none;
  Change y = Change::none;
  bool transposed = false;  // before the other two
};

// Unverified: the manual leaves out these modes, and a cart cannot read back their effect.
std::optional<Rearrangement> rearrangement(int mode) {
  using enum Change;
  switch (mode) {
    case 1:
      return {{stretch, none}};
    case 2:
      return {{none, stretch}};
    case 3:
      return {{stretch, stretch}};
    case 5:
      return {{mirror, none}};
    case 6:
      return {{none, mirror}};
    case 7:
      return {{mirror, mirror}};
    case 129:
      return {{flip, none}};
    case 130:
      return {{none, flip}};
    case 131:
    case 134:
      return {{flip, flip}};
    case 133:
      return {{flip, none, true}};
    case 135:
      return {{none, flip, true}};
    default:
      return std::nullopt;
  }
}

void rearrange(Picture& picture, Rearrangement how) {
  using Row = std::array<uint8_t, screen_size>;
  auto rows = load_word<std::array<Row, screen_size>>(picture.data());
  if (how.transposed) {
    for (int y = 0; y < screen_size; ++y) {
      for (int x = 0; x < y; ++x) std::swap(rows[y][x], rows[x][y]);
    }
  }
  for (Row& row : rows) apply(how.x, row);
  apply(how.y, rows);
  store_word(picture.data(), rows);
}

using RgbPalette = std::remove_const_t<decltype(palette)>;

constexpr RgbPalette bgr_palette = [] {
  RgbPalette colors = palette;
  for (uint32_t& rgb : colors) rgb = (rgb & 0xff) << 16 | (rgb & 0xff00) | rgb >> 16;
  return colors;
}();

// A Channel is the red, green or blue byte of each of the 32 colours, as tables for a vector
// look-up.
class Channel {
 public:
  constexpr Channel(const RgbPalette& colors, int shift) {
    for (int i = 0; i < palette_size; ++i) {
      first_set_[i] = static_cast<uint8_t>(colors[i] >> shift);
      second_set_[i] = static_cast<uint8_t>(colors[palette_size + i] >> shift);
    }
  }
  Bytes lookup(Bytes in_first, Bytes in_second) const {
    return simd::lookup(load_word<Bytes>(first_set_.data()), in_first) |
           simd::lookup(load_word<Bytes>(second_set_.data()), in_second);
  }

 private:
  std::array<uint8_t, palette_size> first_set_{};
  std::array<uint8_t, palette_size> second_set_{};
};

template <const RgbPalette& rgb>
void convert_vector(std::span<const uint8_t> picture, std::span<uint32_t> pixels) {
  constexpr Channel byte_0(rgb, 0);
  constexpr Channel byte_1(rgb, 8);
  constexpr Channel byte_2(rgb, 16);
  auto* out = reinterpret_cast<uint8_t*>(pixels.data());
  const auto put = [&out](Bytes low_halves, Bytes high_halves) {
    store_word(out, simd::zip_first(simd::Pairs(low_halves), simd::Pairs(high_halves)));
    store_word(out + 16, simd::zip_second(simd::Pairs(low_halves), simd::Pairs(high_halves)));
    out += 32;
  };
  for (size_t i = 0; i < picture.size(); i += sizeof(Bytes)) {
    const auto colors = load_word<Bytes>(&picture[i]);
    // Bit 4 of a colour picks the set. Moved to bit 7 it is simd::no_index, so each look-up gives 0
    // for the other set.
    const Bytes in_first = simd::low_nibbles(colors) | Bytes(simd::Pairs(colors & 0x10) << 3);
    const Bytes in_second = in_first ^ simd::no_index;
    const Bytes low = byte_0.lookup(in_first, in_second);
    const Bytes middle = byte_1.lookup(in_first, in_second);
    const Bytes high = byte_2.lookup(in_first, in_second);
    put(simd::zip_first(low, middle), simd::zip_first(high, simd::splat(0xff)));
    put(simd::zip_second(low, middle), simd::zip_second(high, simd::splat(0xff)));
  }
}

template <const RgbPalette& rgb>
void convert(std::span<const uint8_t> picture, std::span<uint32_t> pixels, Kernel kernel) {
  if (kernel == Kernel::vector) return convert_vector<rgb>(picture, pixels);
  std::transform(picture.begin(), picture.end(), pixels.begin(),
                 [](uint8_t color) { return opaque | rgb[color % rgb.size()]; });
}

}  // namespace

void present(const Ram& ram, Picture& picture, Kernel kernel) {
  apply_palettes(ram, picture, kernel);
  if (const auto how = rearrangement(screen_mode(ram))) rearrange(picture, *how);
}

int source_of_pixel(const Ram& ram, int pixel) {
  const auto how = rearrangement(screen_mode(ram));
  if (!how) return pixel;
  Picture columns;
  Picture rows;
  for (size_t index = 0; index < rows.size(); ++index) {
    columns[index] = static_cast<uint8_t>(index % screen_size);
    rows[index] = static_cast<uint8_t>(index / screen_size);
  }
  rearrange(columns, *how);
  rearrange(rows, *how);
  return rows[pixel] * screen_size + columns[pixel];
}

void to_xrgb8888(std::span<const uint8_t> picture, std::span<uint32_t> pixels, Kernel kernel) {
  convert<palette>(picture, pixels, kernel);
}

void to_xbgr8888(std::span<const uint8_t> picture, std::span<uint32_t> pixels, Kernel kernel) {
  convert<bgr_palette>(picture, pixels, kernel);
}

RgbPicture::RgbPicture() { to_xrgb8888(picture_, pixels_); }

const uint32_t* RgbPicture::update(const Picture& picture) {
  constexpr size_t band = 4 * screen_size;
  for (size_t start = 0; start < picture.size(); start += band) {
    const auto colors = std::span(picture).subspan(start, band);
    if (std::equal(colors.begin(), colors.end(), &picture_[start])) continue;
    std::copy(colors.begin(), colors.end(), &picture_[start]);
    to_xrgb8888(colors, std::span(pixels_).subspan(start, band));
  }
  return pixels_.data();
}

}  // namespace cantrip::machine
