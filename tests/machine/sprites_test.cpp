#include "machine/draw/sprites.h"
#include "machine/draw/pixel.h"

#include <doctest.h>

#include "machine/draw/tile_map.h"
#include "machine/easel.h"

namespace cantrip::machine {

TEST_CASE_FIXTURE(Easel, "a sprite is flipped within its size, through the palette") {
  write_sheet({8, 0}, {"12.4", "5678"});
  clear_screen(ram, 15);
  remap_color(ram, Palette::draw, 2, 9);
  set_transparent(ram, 5, true);
  CHECK(draw_sprite(ram, 1, {1, 0, 4, 2}, {.x = true, .y = true}) == 12);
  CHECK(picture(5, 2) == Rows{"f76ff", "ff91f"});
}

TEST_CASE_FIXTURE(Easel, "nothing is drawn from outside the sheet") {
  write_sheet({126, 0}, {"12"});
  write_sheet({0, 1}, {"34"});
  clear_screen(ram, 15);
  set_transparent_colors(ram, 0);
  draw_stretched(ram, {126, 0, 130, 1}, {0, 0, 4, 1}, {});
  draw_sprite(ram, 256, {0, 1, 8, 9}, {});
  CHECK(picture(4, 2) == Rows{"12ff", "ffff"});
}

TEST_CASE_FIXTURE(Easel, "stretching samples at the centres of pixels") {
  write_sheet({}, {"123456"});
  draw_stretched(ram, {0, 0, 6, 1}, {0, 0, 3, 1}, {});
  draw_stretched(ram, {0, 0, 6, 1}, Rect::sized({3, 1}, -3, 1), {});
  draw_stretched(ram, {0, 0, 2, 1}, {-1, 2, 5, 3}, {});
  CHECK(picture(6, 3) == Rows{"246...", "531...", "11222."});
}

TEST_CASE_FIXTURE(Easel, "the fill pattern reaches sprites only when asked to") {
  write_sheet({}, {"3333"});
  remap_color(ram, Palette::secondary, 3, 0x87);
  set_fill_pattern_number(ram, Fixed{0x5555'8000});
  draw_sprite(ram, 0, {0, 0, 4, 1}, {});
  set_fill_pattern_number(ram, Fixed{0x5555'4000});
  draw_sprite(ram, 0, {0, 1, 4, 2}, {});
  set_fill_pattern_number(ram, Fixed{0x5555'c000});
  draw_sprite(ram, 0, {0, 2, 4, 3}, {});
  CHECK(picture(4, 3) == Rows{"3333", "7878", "7.7."});
}

TEST_CASE_FIXTURE(Easel, "the map skips cell 0 and other layers") {
  write_sheet({}, {"9.......1.......2......."});
  set_map_cell(ram, {1, 0}, 1);
  set_map_cell(ram, {2, 0}, 2);
  ram[addr::sprite_flags + 2] = 4;
  CHECK(draw_map(ram, {0, 0, 3, 1}, {0, 0}, 0) == 256);
  draw_map(ram, {0, 0, 3, 1}, {0, 1}, 6);
  enable(Feature::draw_cell_zero);
  draw_map(ram, {0, 0, 32767, 32767}, {0, 2}, 0);
  CHECK(picture(17, 3) == Rows{"........1.......2", "................2", "9.......1.......2"});
}

TEST_CASE_FIXTURE(Easel, "tline counts from its first point, and wraps") {
  write_sheet({8, 0}, {"12345678"});
  set_map_cell(ram, {0, 0}, 1);
  const TextureWalk along = {.du = {Fixed::one / 8}};
  draw_textured_line(*this, {9, 0}, {0, 0}, along, 0);
  ram[addr::tline_wrap_x] = 1;
  draw_textured_line(*this, {-2, 1}, {9, 1}, along, 0);
  tline_precision = 16;
  draw_textured_line(*this, {0, 2}, {9, 2}, {.du = Fixed::from_int(2)}, 0);
  CHECK(picture(10, 3) == Rows{"..87654321", "3456781234", "1357135713"});
}

TEST_CASE_FIXTURE(Easel, "reads out of range can be given a value") {
  ram.poke4(addr::outside_sheet, 0x030201);
  CHECK(sheet_pixel(ram, {-1, 0}) + map_cell(ram, {0, 64}) + screen_pixel(ram, {128, 0}) == 0);
  enable(Feature::outside_values);
  CHECK(sheet_pixel(ram, {-1, 0}) == 1);
  CHECK(map_cell(ram, {0, 64}) == 2);
  CHECK(screen_pixel(ram, {128, 0}) == 3);
}

}  // namespace cantrip::machine
