#pragma once

#include <cstdint>
#include <cstdlib>
#include <utility>

#include "machine/draw/geometry.h"

namespace cantrip::machine {

// The visible pixels of line() and tline(). PICO-8 does not use Bresenham's method: it starts at
// the upper end and adds a 16.16 step that has been rounded toward zero.
class LineWalk {
 public:
  LineWalk(Point from, Point to, Rect clip)
      : reversed_(from.y > to.y || (from.y == to.y && from.x > to.x)) {
    if (reversed_) std::swap(from, to);
    const Point extent = to - from;
    last_ = std::max(std::abs(extent.x), extent.y);
    step_ = {slope(extent.x), slope(extent.y)};

    // Cutting along the longer axis leaves at most 128 pixels to try against the shorter one.
    if (last_ == extent.y) {
      first_ = clip.top - from.y;
      end_ = clip.bottom - from.y;
    } else {
      first_ = extent.x > 0 ? clip.left - from.x : from.x - clip.right + 1;
      end_ = first_ + clip.width();
    }
    first_ = std::max(first_, 0);
    end_ = std::min(end_, last_ + 1);
    const auto offset = [](int i, int step) { return int64_t{i} * step + one / 2; };
    const auto is_visible = [&](int i) {
      return clip.contains(from + Point{static_cast<int>(offset(i, step_.x) >> 16),
                                        static_cast<int>(offset(i, step_.y) >> 16)});
    };
    while (first_ < end_ && !is_visible(first_)) ++first_;
    while (first_ < end_ && !is_visible(end_ - 1)) --end_;
    position_ = {static_cast<int>(int64_t{from.x} * one + offset(first_, step_.x)),
                 static_cast<int>(int64_t{from.y} * one + offset(first_, step_.y))};
  }

  int count() const { return std::max(0, end_ - first_); }
  bool is_clipped() const { return count() <= last_; }
  // A level line is walked from left to right.
  bool is_level() const { return step_.y == 0; }
  // These give how far the first pixel walked is from the caller's first point, and how that
  // changes with each step.
  int first_index() const { return reversed_ ? last_ - first_ : first_; }
  int index_step() const { return reversed_ ? -1 : 1; }

  Point next() {
    const Point p = {position_.x >> 16, position_.y >> 16};
    position_ = position_ + step_;
    return p;
  }

 private:
  static constexpr int one = 0x10000;

  int slope(int extent) const {
    if (extent == 0) return 0;
    return extent == last_ ? one : static_cast<int>(int64_t{extent} * one / last_);
  }

  bool reversed_;
  // These count steps from the upper end: to the other end, and to the two ends of the visible
  // part.
  int last_ = 0;
  int first_ = 0;
  int end_ = 0;
  Point position_;  // 16.16
  Point step_;
};

}  // namespace cantrip::machine
