#include "studio/filter.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "base/picture.h"

namespace cantrip::studio {
namespace {

// Returns the light at a row or column of the window, which a gap after each pixel of the screen
// dims by as much as it covers. So the gaps look alike even where the scale is no whole number.
double lcd_light(int at, double scale) {
  constexpr double gap_darkness = 0.35;
  const double gap = std::max(1.0, std::floor(scale / 6));
  const auto gaps_before = [&](double place) {
    const double cells = std::floor(place / scale);
    return cells * gap + std::max(0.0, place - cells * scale - (scale - gap));
  };
  return 1 - gap_darkness * (gaps_before(at + 1) - gaps_before(at));
}

// The beam is brightest along the middle of each row of the screen.
double scanline_light(int at, double scale) {
  constexpr double gap_darkness = 0.5;
  const double wave = (1 + std::cos(2 * std::numbers::pi * at / scale)) / 2;
  return 1 - gap_darkness * wave * wave;
}

// A tube is a little darker towards its edges.
double tube_light(int at, int size) {
  constexpr double edge_darkness = 0.14;
  return 1 - edge_darkness * std::pow(2 * (at + 0.5) / size - 1, 4);
}

}  // namespace

std::vector<uint32_t> filter_mask(Filter filter, int size) {
  const double scale = static_cast<double>(size) / screen_size;
  if (filter == Filter::sharp || scale < 2) return {};
  const bool is_lcd = filter == Filter::lcd;
  std::vector<double> columns(size);
  for (int x = 0; x < size; ++x) columns[x] = is_lcd ? lcd_light(x, scale) : tube_light(x, size);
  // A tube's columns of phosphor are red, green and blue in turn, and each dims the other two.
  const double other_colors = !is_lcd && scale >= 4 ? 0.85 : 1;

  std::vector<uint32_t> mask;
  mask.reserve(static_cast<size_t>(size) * size);
  for (int y = 0; y < size; ++y) {
    const double row = columns[y] * (is_lcd ? 1 : scanline_light(y, scale));
    for (int x = 0; x < size; ++x) {
      const double light = 255 * row * columns[x];
      const auto own = static_cast<uint32_t>(light);
      const auto others = static_cast<uint32_t>(light * other_colors);
      mask.push_back(others * 0x010101 + ((own - others) << (16 - x % 3 * 8)));
    }
  }
  return mask;
}

}  // namespace cantrip::studio
