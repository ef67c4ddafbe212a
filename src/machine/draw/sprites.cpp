#include "machine/draw/sprites.h"

#include <utility>

#include "machine/costs.h"
#include "machine/draw/blit.h"
#include "machine/draw/tile_map.h"

namespace cantrip::machine {
namespace {

// One axis of a rectangle: [start, end).
struct Range {
  int start;
  int end;

  int size() const { return end - start; }
};

Range columns_of(Rect rect) { return {rect.left, rect.right}; }
Range rows_of(Rect rect) { return {rect.top, rect.bottom}; }

// Samples are taken at the centres of the screen's pixels, and clipping does not shift them. A flip
// mirrors the sample rather than the screen pixel, which differs at uneven scales.
inline Sampling sample(Range from, Range to, Range clip, bool flip) {
  const int step =
      from.size() == to.size() ? Sampling::one : from.size() * Sampling::one / to.size();
  const int start = std::max(to.start, clip.start);
  const int end = std::min(to.end, clip.end);
  const int64_t offset = step / 2 + int64_t{start - to.start} * step;
  const int64_t position = flip ? int64_t{from.end} * Sampling::one - 1 - offset
                                : int64_t{from.start} * Sampling::one + offset;
  // No run of 128 steps of at most 128 pixels comes back to the sheet from further away than this.
  constexpr int64_t far = int64_t{screen_size + 2} * screen_size * Sampling::one;
  if (position < -far || position > far) return {};
  return {start, end, static_cast<int>(position), flip ? -step : step};
}

// Trims a sampling to the sheet, since what lies outside it draws nothing.
inline Sampling within_sheet(Sampling sampling) {
  const auto outside = [](int sample) { return sample < 0 || sample >= screen_size; };
  while (!sampling.empty() && outside(sampling.sample())) sampling.advance();
  while (!sampling.empty() && outside(sampling.last_sample())) --sampling.end;
  return sampling;
}

// When the screen is also the sheet, the order of the pixels can show.
bool order_matters(Sampling columns, Sampling rows) {
  const auto apart = [](Sampling s) {
    const auto [lowest, highest] = std::minmax({s.sample(), s.last_sample()});
    return highest < s.start || lowest >= s.end;
  };
  return !apart(columns) && !apart(rows);
}

int blit(Ram& ram, Rect from, Rect to, Flip flip, Kernel kernel) {
  to = to - camera(ram);
  const Rect clip = intersect(to, clip_rect(ram));
  if (clip.empty()) return 0;
  const Sampling columns =
      within_sheet(sample(columns_of(from), columns_of(to), columns_of(clip), flip.x));
  const Sampling rows = within_sheet(sample(rows_of(from), rows_of(to), rows_of(clip), flip.y));
  if (columns.empty() || rows.empty()) return cost::sprite(clip.area());

  if (kernel == Kernel::vector && SpritePalette::serves(ram) &&
      (ram.sheet_base() != ram.screen_base() || !order_matters(columns, rows))) {
    VectorBlitter(ram).blit(columns, rows);
  } else {
    PlainBlitter(ram).blit(columns, rows);
  }
  return cost::sprite(clip.area());
}

}  // namespace

int draw_sprite(Ram& ram, int sprite, Rect to, Flip flip, Kernel kernel) {
  if (sprite < 0 || sprite >= sprite_count) return 0;
  return blit(ram, Rect::sized(sprite_corner(sprite), to.width(), to.height()), to, flip, kernel);
}

int draw_stretched(Ram& ram, Rect from, Rect to, Flip flip, Kernel kernel) {
  if (from.empty() || from.width() > screen_size || from.height() > screen_size) return 0;
  if (to.width() < 0) {
    std::swap(to.left, to.right);
    flip.x = !flip.x;
  }
  if (to.height() < 0) {
    std::swap(to.top, to.bottom);
    flip.y = !flip.y;
  }
  return blit(ram, from, to, flip, kernel);
}

}  // namespace cantrip::machine
