#include <array>

#include "machine/costs.h"
#include "machine/draw/blit.h"
#include "machine/draw/ink.h"
#include "machine/draw/sprites.h"
#include "machine/draw/tile_map.h"

namespace cantrip::machine {
namespace {

using simd::Bytes;

// Returns the visible part of a tile that starts at `start` on the screen and at `from` on the
// sheet.
Sampling visible_part(int start, int from, int visible_start, int visible_end) {
  const int first = std::max(start, visible_start);
  return {first, std::min(start + tile_size, visible_end), (from + first - start) * Sampling::one};
}

class PlainTiles {
 public:
  PlainTiles(Ram& ram, Rect visible) : blitter_(ram), visible_(visible) {}

  void add(Point corner, Point at) {
    blitter_.blit(visible_part(at.x, corner.x, visible_.left, visible_.right),
                  visible_part(at.y, corner.y, visible_.top, visible_.bottom));
  }
  void end_row(int /*y*/) {}

 private:
  PlainBlitter blitter_;
  Rect visible_;
};

// Copies a row of tiles side by side into a band, then draws that 32 pixels at a time.
class VectorTiles {
 public:
  // A tile at an odd x is put in the band one pixel to the left, and moved back as it is drawn.
  VectorTiles(Ram& ram, Rect visible, int origin_x)
      : sheet_(ram.at(ram.sheet_base())),
        screen_(ram.at(ram.screen_base())),
        visible_(visible),
        odd_(origin_x & 1),
        for_low_(SpritePalette::for_left(ram)),
        for_high_(for_low_.for_right()) {
    if (odd_ != 0) std::swap(for_low_, for_high_);
  }

  void add(Point corner, Point at) {
    const uint8_t* tile = sheet_ + byte_offset(corner);
    const int column = margin + (at.x >> 1);
    for (int y = 0; y < tile_size; ++y) {
      store_word(&band_[y][column], load_word<uint32_t>(tile + y * surface_pitch));
    }
    store_word(&filled_[column], ~uint32_t{0});
  }

  void end_row(int y) {
    const Sampling rows = visible_part(y, 0, visible_.top, visible_.bottom);
    Brush::for_each_strip(visible_.left, visible_.right,
                          [&](Brush::Strip strip) { draw(strip, rows); });
    filled_ = {};
  }

 private:
  static constexpr int margin = sizeof(Bytes);  // for tiles that are partly off the screen
  using Row = std::array<uint8_t, margin + surface_pitch + margin>;

  void draw(Brush::Strip strip, Sampling rows) const {
    const int column = margin + strip.offset();
    const Bytes filled = (load_word<Bytes>(&filled_[column - odd_]) & 0x0f) |
                         (load_word<Bytes>(&filled_[column]) & 0xf0);
    const Brush::Mask mask = Brush::Mask(filled) & strip.between(visible_.left, visible_.right);
    if ((mask[0] | mask[1]) == 0) return;

    uint8_t* to = screen_ + rows.start * surface_pitch + strip.offset();
    for (const Row& row : std::span(band_).subspan(rows.sample(), rows.count())) {
      const Bytes low = simd::low_nibbles(load_word<Bytes>(&row[column]));
      const Bytes high = simd::high_nibbles(load_word<Bytes>(&row[column - odd_]));
      store_word(to, blend(load_word<Bytes>(to), for_low_.lookup(low), for_high_.lookup(high),
                           Bytes(mask)));
      to += surface_pitch;
    }
  }

  const uint8_t* sheet_;
  uint8_t* screen_;
  Rect visible_;
  int odd_;
  // These palettes are for the band's low nibbles and its high ones.
  SpritePalette for_low_;
  SpritePalette for_high_;
  std::array<Row, tile_size> band_{};
  Row filled_{};  // 0xff where the band has a tile
};

// `origin` is where `first_cell` is on the screen. Returns how many pixels the tiles cover.
template <typename Tiles>
int draw_tiles(Tiles tiles, const TileChooser& choose, Point first_cell, Point origin,
               Rect visible) {
  const Point hidden = {(visible.left - origin.x) / tile_size,
                        (visible.top - origin.y) / tile_size};
  origin = origin + Point{hidden.x * tile_size, hidden.y * tile_size};
  first_cell = first_cell + hidden;
  int pixels = 0;
  for (int y = origin.y; y < visible.bottom; y += tile_size, ++first_cell.y) {
    int width = 0;
    Point cell = first_cell;
    for (int x = origin.x; x < visible.right; x += tile_size, ++cell.x) {
      const int sprite = choose(cell);
      if (sprite == TileChooser::none) continue;
      tiles.add(sprite_corner(sprite), {x, y});
      width += visible_part(x, 0, visible.left, visible.right).count();
    }
    if (width > 0) tiles.end_row(y);
    pixels += width * visible_part(y, 0, visible.top, visible.bottom).count();
  }
  return pixels;
}

}  // namespace

int draw_map(Ram& ram, Rect cells, Point to, int layers, Kernel kernel) {
  to = to - camera(ram);
  const Rect visible = intersect(
      Rect::sized(to, cells.width() * tile_size, cells.height() * tile_size), clip_rect(ram));
  if (visible.empty()) return cost::invisible;
  const TileChooser choose(ram, layers);
  const Point first_cell = {cells.left, cells.top};
  const int pixels =
      kernel == Kernel::vector && SpritePalette::serves(ram) && !screen_holds_tiles(ram)
          ? draw_tiles(VectorTiles(ram, visible, to.x), choose, first_cell, to, visible)
          : draw_tiles(PlainTiles(ram, visible), choose, first_cell, to, visible);
  return std::max(cost::invisible, cost::sprite(pixels));
}

}  // namespace cantrip::machine
