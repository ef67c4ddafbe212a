#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace cantrip::studio {

struct Point {
  int x = 0;
  int y = 0;
};

struct Size {
  int width = 0;
  int height = 0;
};

struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int right() const { return x + width; }
  int bottom() const { return y + height; }
  bool contains(Point point) const {
    return point.x >= x && point.x < right() && point.y >= y && point.y < bottom();
  }
  Rect inset(int by) const { return {x + by, y + by, width - 2 * by, height - 2 * by}; }
  Rect overlap(const Rect& other) const {
    const int left = std::max(x, other.x);
    const int top = std::max(y, other.y);
    return {left, top, std::max(0, std::min(right(), other.right()) - left),
            std::max(0, std::min(bottom(), other.bottom()) - top)};
  }

  // Each removes a strip from one side, and returns it. This is how areas are laid out.
  Rect cut_top(int size) {
    size = std::clamp(size, 0, std::max(height, 0));
    y += size;
    height -= size;
    return {x, y - size, width, size};
  }
  Rect cut_bottom(int size) {
    size = std::clamp(size, 0, std::max(height, 0));
    height -= size;
    return {x, bottom(), width, size};
  }
  Rect cut_left(int size) {
    size = std::clamp(size, 0, std::max(width, 0));
    x += size;
    width -= size;
    return {x - size, y, size, height};
  }
  Rect cut_right(int size) {
    size = std::clamp(size, 0, std::max(width, 0));
    width -= size;
    return {right(), y, size, height};
  }
};

// A picture of any size, row by row. Each byte indexes `palette`.
struct Canvas {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> pixels;

  void reset(Size size, uint8_t color) {
    width = size.width;
    height = size.height;
    pixels.assign(static_cast<size_t>(width) * height, color);
  }

  bool operator==(const Canvas&) const = default;
};

}  // namespace cantrip::studio
