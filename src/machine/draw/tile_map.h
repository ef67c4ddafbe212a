#pragma once

#include <cstdint>

#include "machine/draw/geometry.h"
#include "machine/ram.h"
#include "machine/simd.h"

namespace cantrip::machine {

inline constexpr int tile_size = 8;  // pixels across a sprite or a cell
inline constexpr int sprite_count = 256;

constexpr Point sprite_corner(int sprite) {
  return {sprite % 16 * tile_size, sprite / 16 * tile_size};
}

// Where the map's cells are, as addr::map_page and addr::map_width lay them out.
class MapLayout {
 public:
  explicit MapLayout(const Ram& ram)
      : base_(ram[addr::map_page] << 8), width_(((ram[addr::map_width] - 1) & 0xff) + 1) {
    if (base_ >= addr::upper_memory) {
      size_ = addr::end - base_;
      wrap_at_ = addr::end;
      return;
    }
    if (base_ < addr::shared_map || base_ >= addr::sprite_flags + 0x1000) base_ = addr::map;
    if (base_ >= addr::sprite_flags) base_ -= lower_size;
    size_ = (base_ >= addr::map ? addr::map + lower_size : addr::sprite_flags) - base_;
  }

  int width() const { return width_; }
  int height() const { return size_ / width_; }
  bool contains(Point cell) const {
    return cell.x >= 0 && cell.x < width_ && cell.y >= 0 && (cell.y + 1) * width_ <= size_;
  }
  // Returns a cell's physical address, so that a cart can draw the map while it uses the screen as
  // its sheet.
  int address(Point cell) const {
    const int unwrapped = base_ + cell.y * width_ + cell.x;
    return unwrapped >= wrap_at_ ? unwrapped - lower_size : unwrapped;
  }

 private:
  friend class VectorMapLayout;

  // In lower memory the map runs up to the sprite flags, then goes on at addr::shared_map.
  static constexpr int lower_size = addr::sprite_flags - addr::shared_map;

  int base_;
  int width_;
  int size_ = 0;
  int wrap_at_ = addr::sprite_flags;
};

// Finds the addresses of eight cells at once. Their coordinates must not be negative.
class VectorMapLayout {
  using Pairs = simd::Pairs;

 public:
  explicit VectorMapLayout(const MapLayout& layout)
      : base_(simd::splat_pairs(layout.base_)),
        width_(simd::splat_pairs(layout.width_)),
        height_(simd::splat_pairs(layout.height())),
        last_unwrapped_(simd::splat_pairs(layout.wrap_at_ - 1)) {}

  Pairs contains(Pairs x, Pairs y) const { return Pairs(x < width_) & Pairs(y < height_); }
  Pairs address(Pairs x, Pairs y) const {
    const Pairs unwrapped = base_ + y * width_ + x;
    return unwrapped - (Pairs(unwrapped > last_unwrapped_) & MapLayout::lower_size);
  }

 private:
  Pairs base_;
  Pairs width_;
  Pairs height_;
  Pairs last_unwrapped_;
};

inline int map_cell(const Ram& ram, Point cell) {
  const MapLayout layout(ram);
  if (layout.contains(cell)) return ram[layout.address(cell)];
  return ram.has(Feature::outside_values) ? ram[addr::outside_map] : 0;
}

inline void set_map_cell(Ram& ram, Point cell, int sprite) {
  const MapLayout layout(ram);
  if (layout.contains(cell)) ram[layout.address(cell)] = static_cast<uint8_t>(sprite);
}

// Returns whether drawing from the map may change the sheet or the map, in which case the order of
// its pixels matters.
inline bool screen_holds_tiles(const Ram& ram) {
  return ram.screen_base() == ram.sheet_base() || ram.screen_base() < addr::map;
}

// Decides which sprite, if any, map() and tline() draw for a cell.
class TileChooser {
 public:
  static constexpr int none = -1;

  // With `layers` other than 0, only sprites that have one of those flags are drawn.
  TileChooser(const Ram& ram, int layers)
      : ram_(ram),
        layout_(ram),
        layers_(layers),
        lowest_(ram.has(Feature::draw_cell_zero) ? 0 : 1),
        outside_(ram.has(Feature::outside_values) ? ram[addr::outside_map] : none) {}

  int operator()(Point cell) const {
    const int sprite = layout_.contains(cell) ? ram_[layout_.address(cell)] : outside_;
    if (sprite < lowest_) return none;
    return layers_ == 0 || (ram_[addr::sprite_flags + sprite] & layers_) != 0 ? sprite : none;
  }

 private:
  const Ram& ram_;
  MapLayout layout_;
  int layers_;
  int lowest_;
  int outside_;
};

}  // namespace cantrip::machine
