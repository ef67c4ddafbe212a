// The word-at-a-time loops against ones that work a pixel at a time, in any draw state.

#include <doctest.h>
#include <rapidcheck.h>

#include <cmath>
#include <random>

#include "machine/display.h"
#include "machine/draw/pixel.h"
#include "machine/draw/sprites.h"
#include "machine/draw/tile_map.h"
#include "machine/easel.h"
#include "machine/text/print.h"
#include "support/property.h"

namespace cantrip::machine {
namespace {

int between(int low, int high) { return *rc::gen::resize(100, rc::gen::inRange(low, high + 1)); }
bool one_in(int n) { return between(1, n) == 1; }
int coordinate() { return one_in(12) ? between(-32768, 32767) : between(-24, 150); }
Point point() { return {coordinate(), coordinate()}; }
Flip flip() { return {one_in(2), one_in(2)}; }
Fixed fraction() { return {between(-0x20000, 0x20000)}; }

// Noise everywhere, with each group of registers as often at its usual value as not.
Machine any_machine() {
  static const Machine noise = [] {
    Machine machine;
    std::minstd_rand random(1);
    for (uint8_t& byte : machine.ram.bytes) byte = static_cast<uint8_t>(random() >> 8);
    machine.reset_registers();
    return machine;
  }();
  Machine machine = noise;
  Ram& ram = machine.ram;
  const auto scramble = [&ram](int odds, int address, int length) {
    if (one_in(odds)) ram.copy(address, between(0, 0x4000), length);
  };
  scramble(2, addr::draw_palette, 32);
  scramble(1, addr::pen_color, 1);
  scramble(8, addr::clip_left, 4);
  scramble(3, addr::fill_pattern, 3);
  scramble(3, addr::features, 6);
  scramble(6, addr::sheet_page, 8);
  scramble(3, addr::bitplanes, 34);
  if (one_in(3)) set_clip_rect(ram, Rect::spanning(point(), point()));
  if (one_in(3)) set_camera(ram, {between(-9, 9), between(-9, 9)});
  if (one_in(4)) ram[addr::sheet_page] = one_in(2) ? 0x60 : 0xe0;
  if (one_in(4)) ram[addr::screen_page] = 0xe0;
  return machine;
}

// `first` and `second` each draw on a copy of one machine.
template <typename First, typename Second>
void require_same(First first, Second second) {
  Machine a = any_machine();
  Machine b = a;
  first(a);
  second(b);
  const bool same = a.ram.bytes == b.ram.bytes;
  RC_ASSERT(same);
}

template <typename Draw>
void require_kernels_agree(Draw draw) {
  require_same([&](Machine& machine) { draw(machine, Kernel::plain); },
               [&](Machine& machine) { draw(machine, best_kernel()); });
}

// Calls visit(p) for each of a cart's points that the camera puts on the screen.
template <typename Visit>
void for_each_point(const Ram& ram, Visit visit) {
  for (int i = 0; i < screen_size * screen_size; ++i) {
    visit(camera(ram) + Point{i % screen_size, i / screen_size});
  }
}

// The definition of the quarter curve: the nearest pixel in each row and in each column.
struct Ellipse {
  Rect box;
  int a = (box.width() - 1) / 2;
  int b = (box.height() - 1) / 2;

  static int nearest(int a, int b, int v) {
    const double square = 4.0 * a * a * (b * b - v * v) / (b * b);
    return (static_cast<int>(std::sqrt(std::floor(square))) + 1) / 2;
  }
  bool has(Point p, Paint paint) const {
    if (paint == Paint::outside) return !has(p, Paint::inside);
    if (!box.contains(p)) return false;
    if (a == 0 || b == 0) return true;
    const int u = std::max(box.left + a - p.x, p.x - (box.right - 1 - a));
    const int v = std::max(box.top + b - p.y, p.y - (box.bottom - 1 - b));
    if (paint == Paint::outline) return u == nearest(a, b, v) || v == nearest(b, a, u);
    return u <= nearest(a, b, v) || v <= nearest(b, a, u);
  }
};

// The pixels of a line, from its first point.
std::vector<Point> line_points(Point from, Point to) {
  const bool reversed = from.y > to.y;
  if (reversed) std::swap(from, to);
  const int64_t steps = std::max(std::abs(to.x - from.x), to.y - from.y);
  const auto along = [steps](int64_t extent, int64_t i) {
    return steps == 0 ? 0 : static_cast<int>((extent * 0x10000 / steps * i + 0x8000) >> 16);
  };
  std::vector<Point> points;
  for (int i = 0; i <= steps; ++i) {
    points.push_back(from + Point{along(to.x - from.x, i), along(to.y - from.y, i)});
  }
  if (reversed) std::reverse(points.begin(), points.end());
  return points;
}

// Level and upright lines are the commonest, and have loops of their own.
Point line_end(Point from) {
  const Point to = point();
  return {one_in(4) ? from.x : to.x, one_in(3) ? from.y : to.y};
}

}  // namespace

TEST_CASE("rectangles") {
  check_property([] {
    const Rect box = Rect::spanning(point(), point());
    const Rect hole = {box.left + 1, box.top + 1, box.right - 1, box.bottom - 1};
    const auto paint = static_cast<Paint>(between(0, 2));
    require_same([&](Machine& m) { draw_rect(m.ram, box, paint); },
                 [&](Machine& m) {
                   for_each_point(m.ram, [&](Point p) {
                     if (paint == Paint::outline && hole.contains(p)) return;
                     if (box.contains(p) != (paint == Paint::outside)) set_screen_pixel(m.ram, p);
                   });
                 });
  });
}

TEST_CASE("ovals") {
  check_property([] {
    const int width = between(1, one_in(2) ? 12 : 400);
    const int height = one_in(2) ? width : between(1, one_in(2) ? 12 : 400);
    const Ellipse ellipse = {
        Rect::sized({between(-width, 128), between(-height, 128)}, width, height)};
    const auto paint = static_cast<Paint>(between(0, 2));
    require_same([&](Machine& m) { draw_oval(m.ram, ellipse.box, paint); },
                 [&](Machine& m) {
                   for_each_point(m.ram, [&](Point p) {
                     if (ellipse.has(p, paint)) set_screen_pixel(m.ram, p);
                   });
                 });
  });
}

TEST_CASE("lines") {
  check_property([] {
    const Point from = point();
    const Point to = line_end(from);
    require_same([&](Machine& m) { draw_line(m.ram, from, to); },
                 [&](Machine& m) {
                   for (const Point p : line_points(from, to)) set_screen_pixel(m.ram, p);
                 });
  });
}

TEST_CASE("a textured line is its pixels, each drawn alone") {
  check_property([] {
    const Point from = point();
    const Point to = line_end(from);
    const TextureWalk texture = {fraction(), fraction(), fraction(), fraction()};
    const int layers = one_in(3) ? between(0, 255) : 0;
    const auto precision = static_cast<uint8_t>(one_in(4) ? between(0, 40) : 13);
    const auto prepare = [&](Machine& m) {
      m.tline_precision = precision;
      m.ram[addr::sheet_page] = 0;
      if (m.ram.screen_base() == addr::sheet) m.ram[addr::screen_page] = 0x60;
    };
    require_same(
        [&](Machine& m) {
          prepare(m);
          draw_textured_line(m, from, to, texture, layers);
        },
        [&](Machine& m) {
          prepare(m);
          TextureWalk at = texture;
          for (const Point p : line_points(from, to)) {
            draw_textured_line(m, p, p, at, layers);
            at = {at.u + at.du, at.v + at.dv, at.du, at.dv};
          }
        });
  });
}

TEST_CASE("the textured line kernels agree") {
  check_property(
      [] {
        const Point from = point();
        const Point to = line_end(from);
        const TextureWalk along = {fraction() * Fixed::from_int(50), fraction(), fraction(),
                                   fraction()};
        const int layers = one_in(3) ? between(0, 255) : 0;
        require_kernels_agree([&, precision = between(10, 18)](Machine& m, Kernel kernel) {
          m.tline_precision = static_cast<uint8_t>(precision);
          draw_textured_line(m, from, to, along, layers, kernel);
        });
      },
      1000);
}

TEST_CASE("the sprite kernels agree") {
  check_property([] {
    const Rect to =
        Rect::sized(point(), one_in(2) ? 8 : coordinate(), one_in(2) ? 8 : coordinate());
    require_kernels_agree([&, sprite = between(0, 255), flip = flip()](Machine& m, Kernel kernel) {
      draw_sprite(m.ram, sprite, to, flip, kernel);
    });
  });
}

TEST_CASE("the stretching kernels agree") {
  check_property([] {
    const Rect from = Rect::sized(point(), between(1, 128), between(1, 128));
    const Rect to = Rect::sized(point(), coordinate(), coordinate());
    require_kernels_agree([&, flip = flip()](Machine& m, Kernel kernel) {
      draw_stretched(m.ram, from, to, flip, kernel);
    });
  });
}

TEST_CASE("the map kernels agree") {
  check_property([] {
    const Rect cells = Rect::sized({between(-4, 128), between(-4, 64)}, coordinate(), coordinate());
    const int layers = one_in(3) ? between(0, 255) : 0;
    require_kernels_agree([&, to = point()](Machine& m, Kernel kernel) {
      draw_map(m.ram, cells, to, layers, kernel);
    });
  });
}

TEST_CASE("the display kernels agree") {
  check_property([] {
    const Machine machine = any_machine();
    const auto shown = [&machine](Kernel kernel) {
      Picture picture;
      present(machine.ram, picture, kernel);
      std::vector<uint32_t> pixels(2 * picture.size());
      to_xrgb8888(picture, std::span(pixels).first(picture.size()), kernel);
      to_xbgr8888(picture, std::span(pixels).last(picture.size()), kernel);
      return pixels;
    };
    const bool same = shown(Kernel::plain) == shown(best_kernel());
    RC_ASSERT(same);
  });
}

TEST_CASE("any text, in any state, changes only the screen inside the clip rectangle") {
  check_property([] {
    Machine machine = any_machine();
    machine.ram[addr::text_modes] = static_cast<uint8_t>(between(0, 255));
    // Without the letters that write to memory, clear the screen or play sound.
    const std::string alphabet =
        "\1\2\3\4\5\6\6\6\6\b\t\n\v\f\r\16\17-019:;=#$bfgijoprstuwxyz\x80\xff";
    const auto text = *rc::gen::container<std::string>(rc::gen::elementOf(alphabet));
    const Ram before = machine.ram;
    const Point at = point();
    print_at(machine, text, at.x, at.y, 7);

    Ram& after = machine.ram;
    after.poke4(addr::home_x, before.peek4(addr::home_x));
    const Rect clip = clip_rect(before);
    for (Point p = {0, clip.top}; p.y < clip.bottom; ++p.y) {
      for (p.x = clip.left; p.x < clip.right; ++p.x) {
        put_pixel(after.at(after.screen_base()), p, get_pixel(before.at(before.screen_base()), p));
      }
    }
    const bool same = after.bytes == before.bytes;
    RC_ASSERT(same);
  });
}

}  // namespace cantrip::machine
