#pragma once

#include <algorithm>

#include "base/picture.h"

namespace cantrip::machine {

// Coordinates are a cart's 16-bit numbers, or sums of a few of them, so they never overflow.
struct Point {
  int x = 0;
  int y = 0;

  bool operator==(const Point&) const = default;

  template <class Io>
  void fields(Io& io) {
    io(x, y);
  }
};

constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }

// A rectangle is half open: `right` and `bottom` are just outside it.
struct Rect {
  int left = 0;
  int top = 0;
  int right = 0;
  int bottom = 0;

  static constexpr Rect sized(Point corner, int width, int height) {
    return {corner.x, corner.y, corner.x + width, corner.y + height};
  }
  // Makes the rectangle that has these two opposite corners inside it.
  static constexpr Rect spanning(Point a, Point b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x) + 1, std::max(a.y, b.y) + 1};
  }

  constexpr int width() const { return right - left; }
  constexpr int height() const { return bottom - top; }
  constexpr bool empty() const { return left >= right || top >= bottom; }
  // Call this only on a rectangle that has been clipped to the screen, as others could overflow.
  constexpr int area() const { return empty() ? 0 : width() * height(); }
  constexpr bool contains(Point p) const {
    return p.x >= left && p.x < right && p.y >= top && p.y < bottom;
  }

  bool operator==(const Rect&) const = default;
};

constexpr Rect operator-(Rect r, Point p) {
  return {r.left - p.x, r.top - p.y, r.right - p.x, r.bottom - p.y};
}

constexpr Rect intersect(Rect a, Rect b) {
  return {std::max(a.left, b.left), std::max(a.top, b.top), std::min(a.right, b.right),
          std::min(a.bottom, b.bottom)};
}

// The whole of the screen or the sheet.
inline constexpr Rect surface_rect = {0, 0, screen_size, screen_size};

}  // namespace cantrip::machine
