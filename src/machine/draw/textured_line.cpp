#include <array>

#include "machine/costs.h"
#include "machine/draw/blit.h"
#include "machine/draw/line_walk.h"
#include "machine/draw/sprites.h"
#include "machine/draw/tile_map.h"

namespace cantrip::machine {
namespace {

using simd::Bytes;
using simd::Pairs;

// One of the two map coordinates, as it changes along the visible pixels.
struct Axis {
  uint32_t position;
  uint32_t step;
  int wrap;    // a mask for the cell
  int offset;  // added to the cell after that

  Axis(Fixed start, Fixed per_pixel, const LineWalk& walk, int wrap_register, int offset_register)
      : position(start.bits() + per_pixel.bits() * walk.first_index()),
        step(per_pixel.bits() * walk.index_step()),
        wrap((wrap_register - 1) & 0xff),
        offset(offset_register) {}

  // Returns the next coordinate in pixels of the map, and moves on.
  int next_texel(int precision) {
    return static_cast<int32_t>(std::exchange(position, position + step)) >> precision;
  }
  int cell(int texel) const { return (texel >> 3 & wrap) + offset; }
};

struct Texture {
  Axis u;
  Axis v;
  int precision;
  int layers;
};

void draw_plain(Ram& ram, LineWalk walk, Texture texture) {
  const TileChooser choose(ram, texture.layers);
  const PlainBlitter blitter(ram);
  for (int i = walk.count(); i > 0; --i) {
    const Point p = walk.next();
    const int u = texture.u.next_texel(texture.precision);
    const int v = texture.v.next_texel(texture.precision);
    const int sprite = choose({texture.u.cell(u), texture.v.cell(v)});
    if (sprite != TileChooser::none) blitter.copy(sprite_corner(sprite) + Point{u & 7, v & 7}, p);
  }
}

// A VectorAxis steps an Axis eight pixels at a time.
class VectorAxis {
 public:
  static constexpr int max_precision = 16;

  // The coordinates are shifted so that the texels are the upper halves of the words.
  VectorAxis(const Axis& axis, int precision)
      : step_(axis.step << (max_precision - precision)),
        even_(simd::Words{0, 2 * step_, 4 * step_, 6 * step_} +
              (axis.position << (max_precision - precision))),
        wrap_(simd::splat_pairs(axis.wrap)),
        offset_(simd::splat_pairs(axis.offset)) {}

  Pairs next_texels() {
    const auto texels = Pairs(even_ >> 16 | ((even_ + step_) & 0xffff0000));
    even_ += 8 * step_;
    return texels;
  }
  Pairs cells(Pairs texels) const { return (texels >> 3 & wrap_) + offset_; }

 private:
  uint32_t step_;
  simd::Words even_;  // the positions of pixels 0, 2, 4 and 6
  Pairs wrap_;
  Pairs offset_;
};

// Works in passes over the whole line, so that only the reads of the map and the sheet are done a
// pixel at a time.
class VectorLine {
 public:
  static bool can_draw(const Ram& ram, int precision) {
    return SpritePalette::serves(ram) && !screen_holds_tiles(ram) &&
           precision <= VectorAxis::max_precision;
  }

  // NOLINTNEXTLINE(*-member-init): each pass fills as much of its arrays as the next one reads
  VectorLine(Ram& ram, int count) : ram_(ram), count_(count) {}

  void draw(const LineWalk& walk, const Texture& texture) {
    locate(texture);
    read(texture.layers);
    apply_palette();
    walk.is_level() ? write_row(walk) : write_pixels(walk);
  }

 private:
  static constexpr int block = sizeof(Bytes);
  static constexpr uint16_t right_pixel = 1;
  static constexpr uint16_t skipped = simd::no_index;

  template <typename Vector, typename T>
  static Vector load(const std::array<T, screen_size>& array, int index) {
    return load_word<Vector>(reinterpret_cast<const uint8_t*>(&array[index]));
  }
  static void store(std::array<uint16_t, screen_size>& array, int index, Pairs values) {
    store_word(reinterpret_cast<uint8_t*>(&array[index]), values);
  }

  void locate(const Texture& texture) {
    VectorAxis u(texture.u, texture.precision);
    VectorAxis v(texture.v, texture.precision);
    const VectorMapLayout layout{MapLayout(ram_)};
    const Pairs if_outside = simd::splat_pairs(ram_.has(Feature::outside_values) ? 0 : skipped);
    for (int i = 0; i < count_; i += block / 2) {
      const Pairs x = u.next_texels();
      const Pairs y = v.next_texels();
      const Pairs inside = layout.contains(u.cells(x), v.cells(y));
      store(cells_, i,
            (layout.address(u.cells(x), v.cells(y)) & inside) | (addr::outside_map & ~inside));
      store(offsets_, i, (y & 7) * surface_pitch + (x >> 1 & 3));
      store(notes_, i, (x & right_pixel) | (if_outside & ~inside));
    }
  }

  void read(int layers) {
    static constexpr auto sprite_offsets = [] {
      std::array<uint16_t, sprite_count> offsets{};
      for (int sprite = 0; sprite < sprite_count; ++sprite) {
        offsets[sprite] = static_cast<uint16_t>(byte_offset(sprite_corner(sprite)));
      }
      return offsets;
    }();
    const uint8_t* ram = ram_.at(0);
    const uint8_t* sheet = ram + ram_.sheet_base();
    const int count = count_;
    for (int i = 0; i < count; ++i) {
      const uint8_t sprite = ram[cells_[i]];
      found_[i] = static_cast<uint16_t>(sprite << 8 | sheet[sprite_offsets[sprite] + offsets_[i]]);
    }
    if (layers == 0) return;
    for (int i = 0; i < count; ++i) {
      if ((ram[addr::sprite_flags + (found_[i] >> 8)] & layers) == 0) notes_[i] |= skipped;
    }
  }

  void apply_palette() {
    const auto by_color = SpritePalette::for_left(ram_);
    const Bytes table = simd::to_high_nibbles(by_color.planes) | by_color.colors;
    const Pairs if_zero = simd::splat_pairs(ram_.has(Feature::draw_cell_zero) ? 0 : skipped);
    uint8_t* out = &painted_[block];
    for (int i = 0; i < count_; i += block / 2) {
      const auto found = load<Pairs>(found_, i);
      const auto notes = load<Pairs>(notes_, i);
      const auto is_right = Pairs((notes & right_pixel) != 0);
      const Pairs pixels = ((found >> 4 & is_right) | (found & ~is_right)) & 15;
      const Pairs indexes = pixels | (notes & skipped) | (Pairs(found >> 8 == 0) & if_zero);
      store_word<uint64_t>(out + i, simd::unzip(simd::lookup(table, Bytes(indexes)))[0]);
    }
    store_word(out - block, Bytes{});
    store_word(out + count_, Bytes{});
  }

  void write_row(LineWalk walk) const {
    const Point start = walk.next();
    uint8_t* row = ram_.at(ram_.screen_base() + start.y * surface_pitch);
    for (int x = start.x / block * block; x < start.x + count_; x += block) {
      const auto pairs = load_word<Pairs>(&painted_[block + x - start.x]);
      const Pairs colors = (pairs & 0x000f) | (pairs >> 4 & 0x00f0);
      const Pairs planes = (pairs << 4 & 0x0f00) | (pairs & 0xf000);
      const simd::Halves packed = simd::unzip(Bytes(colors | planes));
      store_word(row + x / 2, (load_word<uint64_t>(row + x / 2) & ~packed[1]) | packed[0]);
    }
  }

  void write_pixels(LineWalk walk) const {
    uint8_t* screen = ram_.at(ram_.screen_base());
    for (const int painted : std::span(painted_).subspan(block, count_)) {
      put_pixel(screen, walk.next(), painted & 15, painted >> 4);
    }
  }

  Ram& ram_;
  int count_;
  // These arrays have an element for each pixel of the line.
  std::array<uint16_t, screen_size> cells_;    // the address of its cell
  std::array<uint16_t, screen_size> offsets_;  // of its byte, from the corner of a sprite
  std::array<uint16_t, screen_size> notes_;    // right_pixel and skipped
  std::array<uint16_t, screen_size> found_{};  // its sprite, above its byte of the sheet
  // Each element has the planes that the pixel replaces, above its colour. There is a blank block
  // at each end.
  std::array<uint8_t, block + screen_size + block> painted_;
};

}  // namespace

int draw_textured_line(Machine& machine, Point from, Point to, TextureWalk along, int layers,
                       Kernel kernel) {
  Ram& ram = machine.ram;
  const LineWalk walk(from - camera(ram), to - camera(ram), clip_rect(ram));
  const Texture texture = {
      {along.u, along.du, walk, ram[addr::tline_wrap_x], ram[addr::tline_offset_x]},
      {along.v, along.dv, walk, ram[addr::tline_wrap_y], ram[addr::tline_offset_y]},
      std::min<int>(machine.tline_precision, 31),
      layers};
  constexpr int worth_setting_up = 6;
  if (kernel == Kernel::vector && walk.count() >= worth_setting_up &&
      VectorLine::can_draw(ram, texture.precision)) {
    VectorLine(ram, walk.count()).draw(walk, texture);
  } else {
    draw_plain(ram, walk, texture);
  }
  return cost::sprite(walk.count());
}

}  // namespace cantrip::machine
