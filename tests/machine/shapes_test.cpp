#include <doctest.h>

#include "machine/draw/pixel.h"
#include "machine/easel.h"

namespace cantrip::machine {

TEST_CASE_FIXTURE(Easel, "a line is the same from either end") {
  pen(1);
  draw_line(ram, {0, 0}, {6, 2});
  draw_line(ram, {13, 2}, {7, 0});
  CHECK(picture(14, 3) == Rows{"11.....11.....", "..111....111..", ".....11.....11"});
}

TEST_CASE_FIXTURE(Easel, "circles") {
  pen(1);
  draw_circle(ram, {3, 3}, Fixed::from_int(3), Paint::outline);
  draw_circle(ram, {10, 3}, Fixed::from_int(2), Paint::inside);
  draw_circle(ram, {14, 3}, Fixed{}, Paint::outline);
  draw_circle(ram, {14, 5}, Fixed{-1}, Paint::inside);
  CHECK(picture(15, 7) == Rows{"..111..........",  //
                               ".1...1...111...",  //
                               "1.....1.11111..",  //
                               "1.....1.11111.1",  //
                               "1.....1.11111..",  //
                               ".1...1...111...",  //
                               "..111.........."});
}

TEST_CASE_FIXTURE(Easel, "a fraction of a half gives an even diameter, if that is turned on") {
  pen(1);
  enable(Feature::even_circles);
  draw_circle(ram, {1, 1}, Fixed{0x18000}, Paint::outline);
  CHECK(picture(5, 4) == Rows{".11..", "1..1.", "1..1.", ".11.."});
}

TEST_CASE_FIXTURE(Easel, "rounded rectangles") {
  pen(1);
  draw_rounded_rect(ram, {0, 0, 8, 6}, 2, Paint::outline);
  draw_rounded_rect(ram, {9, 0, 13, 4}, 99, Paint::inside);
  CHECK(picture(13, 6) == Rows{"..1111....11.",  //
                               ".1....1..1111",  //
                               "1......1.1111",  //
                               "1......1..11.",  //
                               ".1....1......",  //
                               "..1111......."});
}

TEST_CASE_FIXTURE(Easel, "the fill pattern is fixed to the screen") {
  pen(0x21);
  set_camera(ram, {-1, 0});
  set_fill_pattern_number(ram, Fixed::from_int(0x8421));
  draw_rect(ram, {0, 0, 5, 2}, Paint::inside);
  CHECK(picture(7, 2) == Rows{".11121.", ".21112."});

  set_fill_pattern_number(ram, Fixed{0x0fff'8000});
  pen(3);
  draw_rect(ram, {0, 0, 5, 2}, Paint::inside);
  CHECK(picture(7, 2) == Rows{".33333.", ".21112."});
}

TEST_CASE_FIXTURE(Easel, "shapes can take both colours from the secondary palette") {
  remap_color(ram, Palette::secondary, 5, 0xab);
  remap_color(ram, Palette::draw, 4, 5);
  pen(4);
  set_fill_pattern_number(ram, Fixed{0x5555'2000});
  CHECK(fill_pattern_number(ram) == Fixed{0x5555'2000});
  draw_line(ram, {0, 0}, {3, 0});
  CHECK(picture(4, 1) == Rows{"baba"});
}

TEST_CASE_FIXTURE(Easel, "a colour argument can carry a pattern and ask for an inverted fill") {
  const Fixed color = {0x1907'00ff};
  set_pen(ram, color);
  CHECK(fill_pattern_number(ram) == Fixed{});
  CHECK(fill_paint(ram, color) == Paint::inside);
  ram[addr::color_mode] = 3;
  set_pen(ram, color);
  CHECK(fill_pattern_number(ram) == Fixed{0x00ff'8000});
  CHECK(fill_paint(ram, color) == Paint::outside);
}

TEST_CASE_FIXTURE(Easel, "bitplanes") {
  clear_screen(ram, 0b1010);
  ram[addr::bitplanes] = 0b0001'0011;
  pen(15);
  set_screen_pixel(ram, {0, 0});
  CHECK(picture(2, 1) == Rows{"9a"});
}

TEST_CASE_FIXTURE(Easel, "clip edges are clamped after the size is added") {
  set_clip_rect(ram, Rect::sized({-10, 120}, 20, 20));
  CHECK(clip_rect(ram) == Rect{0, 120, 10, 128});
  set_clip_rect(ram, Rect::sized({5, 5}, -3, 4));
  CHECK(clip_rect(ram).empty());
}

TEST_CASE_FIXTURE(Easel, "costs count what can be seen") {
  CHECK(draw_rect(ram, {-999, -999, 999, 999}, Paint::inside) == 2048);
  CHECK(draw_line(ram, {0, 0}, {127, 0}) == 16);
  CHECK(draw_line(ram, {0, 0}, {127, 127}) == 128);
  CHECK(draw_circle(ram, {64, 64}, Fixed::from_int(10), Paint::inside) == 80);
  CHECK(draw_circle(ram, {64, 64}, Fixed::from_int(32767), Paint::inside) ==
        doctest::Approx(2048).epsilon(0.01));
  CHECK(draw_circle(ram, {64, 64}, Fixed::from_int(70), Paint::outline) < 4 + 8 * 70);
  CHECK(draw_circle(ram, {500, 64}, Fixed::from_int(100), Paint::outline) == 2);
}

}  // namespace cantrip::machine
