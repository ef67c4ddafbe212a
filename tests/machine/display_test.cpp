#include "machine/display.h"
#include "machine/draw/pixel.h"

#include <doctest.h>

#include "machine/easel.h"

namespace cantrip::machine {
namespace {

struct Monitor : Easel {
  int shown(Point p) const {
    Picture picture;
    present(ram, picture);
    return picture[p.y * screen_size + p.x];
  }
};

}  // namespace

TEST_CASE_FIXTURE(Monitor, "the display palette reaches the second set of colours") {
  remap_color(ram, Palette::display, 0, -15);
  CHECK(shown({0, 0}) == 17);
  remap_color(ram, Palette::display, 0, 17);
  CHECK(shown({0, 0}) == 1);
}

TEST_CASE("an RGB picture follows each change") {
  RgbPicture rgb;
  Picture picture{};
  CHECK(rgb.update(picture)[0] == 0xff000000);
  picture.back() = 24;
  CHECK(rgb.update(picture)[picture.size() - 1] == 0xffbe1250);
  picture.back() = 0;
  CHECK(rgb.update(picture)[picture.size() - 1] == 0xff000000);
}

TEST_CASE_FIXTURE(Monitor, "screen modes") {
  set_screen_pixel(ram, {10, 3});
  const std::pair<int, Point> places[] = {
      {0, {10, 3}},     {1, {21, 3}},      {2, {10, 7}},    {3, {21, 7}},     {5, {117, 3}},
      {6, {10, 124}},   {7, {117, 124}},   {129, {117, 3}}, {130, {10, 124}}, {131, {117, 124}},
      {133, {124, 10}}, {134, {117, 124}}, {135, {3, 117}}, {0x43, {21, 7}},  {4, {10, 3}}};
  for (const auto& place : places) {
    CAPTURE(place.first);
    ram[addr::screen_mode] = static_cast<uint8_t>(place.first);
    CHECK(shown(place.second) == 6);
  }
}

TEST_CASE_FIXTURE(Monitor, "high-colour modes") {
  clear_screen(ram, 2);
  ram[addr::high_color_rows + 1] = 0x02;  // row 9
  for (int i = 0; i < palette_size; ++i) remap_color(ram, Palette::secondary, i, 0x80 + i);
  SUBCASE("a palette for marked rows") {
    ram[addr::high_color_mode] = 0x10;
    CHECK(shown({0, 8}) == 2);
    CHECK(shown({0, 9}) == 18);
  }
  SUBCASE("a gradient in place of one colour") {
    ram[addr::high_color_mode] = 0x32;
    CHECK(shown({0, 8}) == 17);
    CHECK(shown({0, 9}) == 18);
    CHECK(shown({0, 127}) == 31);
  }
  SUBCASE("the hidden half picks the palette") {
    ram[addr::high_color_mode] = 0x20;
    ram[addr::screen_mode] = 1;
    pen(0);
    set_screen_pixel(ram, {65, 0});
    CHECK(shown({0, 0}) == 18);
    CHECK(shown({2, 0}) == 2);
  }
}

}  // namespace cantrip::machine
