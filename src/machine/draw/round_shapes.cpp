// Circles, ovals and rounded rectangles are all a box with a quarter of an ellipse in each corner.

#include <array>
#include <cmath>
#include <span>

#include "machine/costs.h"
#include "machine/draw/ink.h"
#include "machine/draw/shapes.h"
#include "machine/kernel.h"

namespace cantrip::machine {
namespace {

// The curve's pixels are the nearest to the true ellipse in each row and in each column.
// Its semi-axes are 1 or more.
struct Quarter {
  int a;
  int b;

  // Returns how far the true ellipse reaches at a height, both in half pixels, rounded down.
  int reach(int height) const {
    const int64_t b_squared = int64_t{b} * b;
    int64_t square = 4 * b_squared - int64_t{height} * height;
    if (square < 0) return -2;
    if (a != b) square = square * a * a / b_squared;
    // The root is exact on every platform, since the square is below 2^32.
    return static_cast<int>(std::sqrt(static_cast<double>(square)));
  }

  // Does the same for a run of heights. A circle needs no division, so its loop can be vectorised.
  void reach_each(int first, int step, std::span<int> reaches) const {
    const int count = static_cast<int>(reaches.size());
    if (a != b) {
      for (int i = 0; i < count; ++i) reaches[i] = reach(first + i * step);
      return;
    }
    const double diameter_squared = 4.0 * b * b;
    for (int i = 0; i < count; ++i) {
      const int height = first + i * step;
      const double square = diameter_squared - static_cast<double>(height) * height;
      // Past the top the square is negative. Its root is dropped, but must be a number to convert.
      const int root = static_cast<int>(std::sqrt(std::abs(square)));
      reaches[i] = height > 2 * b ? -2 : root;
    }
  }
};

// Where the curve crosses a row, as visible columns. The outline is the pixels in
// [left, inner_left) and in [inner_right, right).
struct Crossing {
  uint8_t left;
  uint8_t inner_left;
  uint8_t inner_right;
  uint8_t right;
};

// The part of a shape that can be seen, so the work is bounded for any size. A row's height is its
// distance from the centres of the quarters.
class Curve {
 public:
  Curve(Rect box, Quarter quarter, Rect visible)
      : quarter_(quarter),
        visible_(visible),
        centers_{box.left + quarter.a, box.top + quarter.b, box.right - 1 - quarter.a,
                 box.bottom - 1 - quarter.b} {}

  int height(int y) const { return std::max({centers_.top - y, y - centers_.bottom, 0}); }
  int lowest() const {
    return std::max({centers_.top - visible_.bottom + 1, visible_.top - centers_.bottom, 0});
  }
  int highest() const { return std::max(height(visible_.top), height(visible_.bottom - 1)); }

  const Quarter& quarter() const { return quarter_; }

  Crossing crossing(int height) const {
    return crossing(height, quarter_.reach(std::max(0, 2 * height - 1)), quarter_.reach(2 * height),
                    quarter_.reach(2 * height + 1));
  }
  // It takes the ellipse's reach at the row's lower edge, at its middle and at its upper edge.
  Crossing crossing(int height, int below, int middle, int above) const {
    const int nearest = (middle + 1) >> 1;
    const int outer = std::max(nearest, below >> 1);
    const int inner = std::min(nearest, (above >> 1) + 1);
    // The outermost row joins the two corners.
    const int inner_left = height == quarter_.b ? centers_.right + 1 : centers_.left - inner + 1;
    return {clipped(centers_.left - outer), clipped(inner_left), clipped(centers_.right + inner),
            clipped(centers_.right + outer + 1)};
  }

  // Returns whether the outline passes wholly to one side of what can be seen, or around it.
  bool outline_is_hidden() const {
    const Crossing widest = crossing(lowest());
    const Crossing narrowest = crossing(highest());
    return widest.left == narrowest.inner_left && narrowest.inner_right == widest.right;
  }

 private:
  uint8_t clipped(int x) const {
    return static_cast<uint8_t>(std::min(std::max(x, visible_.left), visible_.right));
  }

  Quarter quarter_;
  Rect visible_;
  Rect centers_;  // with `right` and `bottom` on the centres
};

// Holds the crossing of each visible row. Rows of one height share theirs.
class Crossings {
 public:
  explicit Crossings(const Curve& curve) : curve_(curve), lowest_(curve.lowest()) {
    const int count = curve.highest() - lowest_ + 1;
    // These are the reaches at the middle of each row and at its two edges, which neighbours share.
    std::array<int, screen_size + 2> edges;
    std::array<int, screen_size + 1> middles;
    curve.quarter().reach_each(2 * lowest_ - 1, 2, std::span(edges).first(count + 1));
    curve.quarter().reach_each(2 * lowest_, 2, std::span(middles).first(count));
    // The centre row is widest at its middle, since its inner edge lies in the other half.
    if (lowest_ == 0) edges[0] = middles[0];
    for (int i = 0; i < count; ++i) {
      rows_[i] = curve.crossing(lowest_ + i, edges[i], middles[i], edges[i + 1]);
    }
  }

  Crossing operator[](int y) const { return rows_[curve_.height(y) - lowest_]; }

 private:
  Curve curve_;
  int lowest_;
  std::array<Crossing, screen_size + 1> rows_;  // not cleared: that costs as much as a small circle
};

// `mask(strip, crossing)` picks the pixels of a row.
template <typename MaskOf>
void paint_rows(const Ink& ink, Rect area, const Crossings& crossings, MaskOf mask) {
  const Brush brush(ink);
  Brush::for_each_strip(area.left, area.right, [&](Brush::Strip strip) {
    for (int y = area.top; y < area.bottom; ++y) brush.paint(strip, y, mask(strip, crossings[y]));
  });
}

// Most strips of a wide outline are empty, so it is quicker to go to its pixels.
void plot_outline(Ink ink, Rect area, const Crossings& crossings) {
  for (int y = area.top; y < area.bottom; ++y) {
    const Crossing row = crossings[y];
    for (int x = row.left; x < row.inner_left; ++x) ink.plot({x, y});
    for (int x = row.inner_right; x < row.right; ++x) ink.plot({x, y});
  }
}

// Returns the part of the box that can be seen.
CANTRIP_ALSO_FOR_AVX2 Rect paint_round_shape(Ram& ram, Rect box, Quarter quarter, Paint paint) {
  if (paint == Paint::outside) draw_rect(ram, box, Paint::outside);
  box = box - camera(ram);
  const Rect visible = intersect(box, clip_rect(ram));
  if (visible.empty()) return visible;

  const Curve curve(box, quarter, visible);
  const bool is_wide_outline = paint == Paint::outline && visible.width() > screen_size / 2;
  if (is_wide_outline && curve.outline_is_hidden()) return {};

  const Ink ink(ram);
  const Crossings crossings(curve);
  if (is_wide_outline) {
    plot_outline(ink, visible, crossings);
  } else if (paint == Paint::outline) {
    paint_rows(ink, visible, crossings, [](Brush::Strip strip, Crossing row) {
      return strip.between(row.left, row.right) & ~strip.between(row.inner_left, row.inner_right);
    });
  } else if (paint == Paint::inside) {
    paint_rows(ink, visible, crossings,
               [](Brush::Strip strip, Crossing row) { return strip.between(row.left, row.right); });
  } else {
    paint_rows(ink, visible, crossings, [visible](Brush::Strip strip, Crossing row) {
      return strip.between(visible.left, visible.right) & ~strip.between(row.left, row.right);
    });
  }
  return visible;
}

}  // namespace

int draw_oval(Ram& ram, Rect box, Paint paint) {
  const Quarter quarter = {(box.width() - 1) / 2, (box.height() - 1) / 2};
  if (quarter.a <= 0 || quarter.b <= 0) {
    return draw_rect(ram, box, paint == Paint::outline ? Paint::inside : paint);
  }
  const Rect visible = paint_round_shape(ram, box, quarter, paint);
  if (paint == Paint::outside) return cost::fill(clip_rect(ram).area());

  // A clipped shape is charged for its visible share. For a huge fill this comes to the cost of a
  // rectangle.
  const int whole = paint == Paint::outline ? cost::oval(quarter.a, quarter.b)
                                            : cost::oval_fill(quarter.a, quarter.b);
  const int64_t area = int64_t{box.width()} * box.height();
  if (visible.area() == area) return whole;
  const int64_t share = (int64_t{whole} * visible.area() + area - 1) / area;
  return std::max(cost::invisible, static_cast<int>(share));
}

int draw_circle(Ram& ram, Point center, Fixed radius, Paint paint) {
  if (radius.raw < 0) return draw_rect(ram, {}, paint);
  const int r = radius.to_int();
  const bool even = ram.has(Feature::even_circles) && (radius.raw & Fixed::one / 2) != 0;
  const int diameter = 2 * r + (even ? 2 : 1);
  return draw_oval(ram, Rect::sized(center - Point{r, r}, diameter, diameter), paint);
}

int draw_rounded_rect(Ram& ram, Rect box, int radius, Paint paint) {
  // Unverified: the limit is one below the manual's, which would let opposite corners overlap.
  radius = std::min(radius, std::min(box.width(), box.height()) / 2 - 1);
  if (radius <= 0) return draw_rect(ram, box, paint);
  const Rect visible = paint_round_shape(ram, box, {radius + 1, radius + 1}, paint);
  return cost::fill((paint == Paint::outside ? clip_rect(ram) : visible).area());
}

}  // namespace cantrip::machine
