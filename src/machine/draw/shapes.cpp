#include "machine/draw/shapes.h"

#include "machine/costs.h"
#include "machine/draw/ink.h"
#include "machine/draw/line_walk.h"
#include "machine/draw/pixel.h"

namespace cantrip::machine {
namespace {

int fill_clipped(const Ink& ink, Rect rect, Rect clip) {
  const Rect visible = intersect(rect, clip);
  ink.fill(visible);
  return cost::fill(visible.area());
}

// Fills what is in `outer` but not in `hole`.
int fill_frame(const Ink& ink, Rect outer, Rect hole, Rect clip) {
  if (hole.empty()) return fill_clipped(ink, outer, clip);
  clip = intersect(clip, outer);
  int cycles = 0;
  for (const Rect side : {Rect{outer.left, outer.top, outer.right, hole.top},
                          Rect{outer.left, hole.bottom, outer.right, outer.bottom},
                          Rect{outer.left, hole.top, hole.left, hole.bottom},
                          Rect{hole.right, hole.top, outer.right, hole.bottom}}) {
    cycles += fill_clipped(ink, side, clip);
  }
  return cycles;
}

}  // namespace

void plot_with_ink(Ram& ram, Point p) { Ink(ram).plot(p); }

int draw_line(Ram& ram, Point from, Point to) {
  if (from.x == to.x || from.y == to.y) {
    return draw_rect(ram, Rect::spanning(from, to), Paint::inside);
  }
  LineWalk walk(from - camera(ram), to - camera(ram), clip_rect(ram));
  Ink(ram).plot_each(walk.count(), [&walk] { return walk.next(); });
  return cost::line(walk.count(), walk.is_clipped());
}

int draw_rect(Ram& ram, Rect box, Paint paint) {
  box = box - camera(ram);
  const Rect clip = clip_rect(ram);
  const Ink ink(ram);
  if (paint == Paint::inside) return fill_clipped(ink, box, clip);
  if (paint == Paint::outside) return fill_frame(ink, clip, box, clip);
  return fill_frame(ink, box, {box.left + 1, box.top + 1, box.right - 1, box.bottom - 1}, clip);
}

}  // namespace cantrip::machine
