// Each drawing call beside the limit for it: a memcpy of as many bytes as it changes.

#include <benchmark/benchmark.h>

#include <cstring>
#include <random>
#include <vector>

#include "machine/display.h"
#include "machine/draw/pixel.h"
#include "machine/draw/shapes.h"
#include "machine/draw/sprites.h"
#include "machine/text/print.h"

namespace cantrip {
namespace {

using State = benchmark::State;

// Every sprite and cell is noise, so nothing is skipped.
machine::Machine noisy_machine() {
  machine::Machine machine;
  std::minstd_rand random(1);  // NOLINT(*-msc51-cpp): the same work in every run
  for (int i = 0; i < machine::addr::sprite_flags; ++i) {
    machine.ram[i] = static_cast<uint8_t>(random() >> 8);
  }
  return machine;
}

// Calls draw(machine, corner) all over the screen, at every alignment.
template <typename Draw>
void measure(State& state, int pixels, Draw draw) {
  machine::Machine machine = noisy_machine();
  int i = 0;
  for ([[maybe_unused]] const auto iteration : state) {
    i = (i + 1) & 0xffff;
    draw(machine, machine::Point{i * 37 & 63, i * 59 & 63});
    benchmark::ClobberMemory();
  }
  state.SetBytesProcessed(state.iterations() * pixels / 2);
}

constexpr int whole_screen = screen_size * screen_size;

void limit(State& state) {
  // Some processors copy very slowly between addresses that nearly agree in their low bits.
  constexpr int distance = 0x10800;
  std::vector<uint8_t> bytes(distance + state.range());
  for ([[maybe_unused]] const auto iteration : state) {
    benchmark::DoNotOptimize(std::memcpy(&bytes[distance], bytes.data(), state.range()));
    benchmark::ClobberMemory();
  }
  state.SetBytesProcessed(state.iterations() * state.range());
}
// A sprite; a row; 32x32 pixels; a step of sound; the screen; the picture; the picture in RGB.
BENCHMARK(limit)->Name("memcpy")->ArgsProduct({{32, 64, 512, 734, 8192, 16384, 65536}});

void pset(State& state) {
  measure(state, 1,
          [](machine::Machine& m, machine::Point p) { machine::set_screen_pixel(m.ram, p); });
}
BENCHMARK(pset);

void line(State& state) {
  measure(state, 64, [](machine::Machine& m, machine::Point p) {
    machine::draw_line(m.ram, p, p + machine::Point{63, 40});
  });
}
BENCHMARK(line);

void rectfill(State& state, int size, int pattern) {
  measure(state, size * size, [=](machine::Machine& m, machine::Point p) {
    m.ram.set_register16(machine::addr::fill_pattern, pattern);
    machine::draw_rect(
        m.ram, size == screen_size ? machine::surface_rect : machine::Rect::sized(p, size, size),
        machine::Paint::inside);
  });
}
BENCHMARK_CAPTURE(rectfill, 4, 4, 0);
BENCHMARK_CAPTURE(rectfill, 32, 32, 0);
BENCHMARK_CAPTURE(rectfill, 32_patterned, 32, 0x5a5a);
BENCHMARK_CAPTURE(rectfill, 128, 128, 0);

void circle(State& state, int radius, machine::Paint paint) {
  measure(state, paint == machine::Paint::inside ? 3 * radius * radius : 6 * radius,
          [=](machine::Machine& m, machine::Point p) {
            machine::draw_circle(m.ram, p + machine::Point{32, 32}, Fixed::from_int(radius), paint);
          });
}
BENCHMARK_CAPTURE(circle, 2_filled, 2, machine::Paint::inside);
BENCHMARK_CAPTURE(circle, 18_filled, 18, machine::Paint::inside);
BENCHMARK_CAPTURE(circle, 18_outline, 18, machine::Paint::outline);
BENCHMARK_CAPTURE(circle, 60_outline, 60, machine::Paint::outline);

void spr(State& state, int size, machine::Kernel kernel) {
  measure(state, size * size, [=](machine::Machine& m, machine::Point p) {
    machine::draw_sprite(m.ram, p.x % 8, machine::Rect::sized(p, size, size), {.x = p.y % 4 == 0},
                         kernel);
  });
}
BENCHMARK_CAPTURE(spr, 8, 8, machine::best_kernel());
BENCHMARK_CAPTURE(spr, 8_plain, 8, machine::Kernel::plain);
BENCHMARK_CAPTURE(spr, 32, 32, machine::best_kernel());

void sspr(State& state, machine::Kernel kernel) {
  measure(state, 32 * 32, [=](machine::Machine& m, machine::Point p) {
    machine::draw_stretched(m.ram, machine::Rect::sized(p, 12, 12), machine::Rect::sized(p, 32, 32),
                            {}, kernel);
  });
}
BENCHMARK_CAPTURE(sspr, 32, machine::best_kernel());
BENCHMARK_CAPTURE(sspr, 32_plain, machine::Kernel::plain);

void map(State& state, machine::Kernel kernel) {
  measure(state, whole_screen, [=](machine::Machine& m, machine::Point p) {
    machine::draw_map(m.ram, {0, 0, 128, 64}, machine::Point{} - p, 0, kernel);
  });
}
BENCHMARK_CAPTURE(map, screen, machine::best_kernel());
BENCHMARK_CAPTURE(map, screen_plain, machine::Kernel::plain);

void tline(State& state, machine::Point direction, machine::Kernel kernel) {
  measure(state, screen_size, [=](machine::Machine& m, machine::Point p) {
    const machine::Point from = {p.x * direction.y, p.y * direction.x};
    const machine::TextureWalk texture = {Fixed::from_int(p.x), {0x12345}, {0x1234}, {0x567}};
    machine::draw_textured_line(
        m, from, from + machine::Point{127 * direction.x, 127 * direction.y}, texture, 0, kernel);
  });
}
BENCHMARK_CAPTURE(tline, row, machine::Point{1, 0}, machine::best_kernel());
BENCHMARK_CAPTURE(tline, row_plain, machine::Point{1, 0}, machine::Kernel::plain);
BENCHMARK_CAPTURE(tline, column, machine::Point{0, 1}, machine::best_kernel());

void print(State& state, std::string_view text) {
  measure(state, 16 * 4 * 6,
          [=](machine::Machine& m, machine::Point p) { machine::print_at(m, text, p.x, p.y, 7); });
}
BENCHMARK_CAPTURE(print, 16_glyphs, "sixteen_letters!");
BENCHMARK_CAPTURE(print, 16_outlined, "\6o0ffsixteen_letters!");

void show(State& state, machine::Kernel kernel) {
  Picture picture;
  measure(state, 2 * sizeof picture,
          [&](machine::Machine& m, machine::Point) { machine::present(m.ram, picture, kernel); });
}
BENCHMARK_CAPTURE(show, screen, machine::best_kernel());
BENCHMARK_CAPTURE(show, screen_plain, machine::Kernel::plain);

void to_rgb(State& state, machine::Kernel kernel) {
  const Picture picture{};
  std::vector<uint32_t> pixels(picture.size());
  measure(state, 8 * whole_screen, [&](machine::Machine&, machine::Point) {
    machine::to_xrgb8888(picture, pixels, kernel);
  });
}
BENCHMARK_CAPTURE(to_rgb, picture, machine::best_kernel());
BENCHMARK_CAPTURE(to_rgb, picture_plain, machine::Kernel::plain);

}  // namespace
}  // namespace cantrip
