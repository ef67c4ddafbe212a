#include "machine/ram.h"

#include <doctest.h>

#include "machine/draw/tile_map.h"

namespace cantrip::machine {

TEST_CASE("words are little-endian, unaligned, and wrap at the end of RAM") {
  Ram ram;
  ram.poke4(0xfffe, 0x44332211);
  CHECK(ram[0xffff] == 0x22);
  CHECK(ram[1] == 0x44);
  CHECK(ram.peek4(-2) == 0x44332211);
  ram.poke2(0x4301, -2);
  CHECK(ram.peek2(0x4301) == -2);
  CHECK(ram.peek(0x4301) == 0xfe);
}

TEST_CASE("the page registers move every access") {
  Ram ram;
  ram.poke(addr::screen_page, 0x80);
  ram.poke2(0x5fff, 0x0201);
  CHECK(ram[0x5fff] == 1);
  CHECK(ram[0x8000] == 2);
  CHECK(ram[addr::screen] == 0);

  ram.poke(addr::sheet_page, 0x60);
  ram.poke(addr::screen_page, 0x00);
  ram.fill(0x1fff, 7, 2);
  CHECK(ram[0x7fff] == 7);
  CHECK(ram[0x2000] == 7);
}

TEST_CASE("a page that is invalid or overlaps the map is ignored") {
  Ram ram;
  for (const int page : {0x01, 0x20, 0x40, 0x90}) {
    ram[addr::screen_page] = static_cast<uint8_t>(page);
    CHECK(ram.screen_base() == addr::screen);
  }
  ram[addr::map_page] = 0xb0;
  ram[addr::sheet_page] = 0xa0;
  CHECK(ram.sheet_base() == addr::sheet);
  ram[addr::sheet_page] = 0x80;
  CHECK(ram.sheet_base() == 0x8000);
}

TEST_CASE("a copy is safe when two addresses name one byte") {
  Ram ram;
  ram[addr::screen_page] = 0;
  ram.poke4(0, 0x04030201);
  ram.copy(addr::screen + 1, 0, 3);
  CHECK(ram.peek4(0) == 0x03020101);
}

TEST_CASE("a copy stops at the end of RAM, and a negative length does nothing") {
  Ram ram;
  ram.fill(0xfffe, 9, 2);
  ram.fill(0, 9, -1);
  ram.copy(0, 0xfffe, -1);
  ram.copy(0xffff, 0xfffe, 3);
  CHECK(ram.peek4(0xfffe) == 0x0909);
}

TEST_CASE("a fill wraps at the end of RAM, into the sheet wherever that is") {
  Ram ram;
  ram[addr::sheet_page] = 0x80;
  ram.fill(0xffff, 9, 3);
  CHECK(ram.peek4(0xffff) == 0x090909);
  CHECK(ram[0x8001] == 9);
  CHECK(ram[1] == 0);
}

TEST_CASE("resetting the registers keeps the cursor and the random state") {
  Ram ram;
  ram.fill(addr::registers, 0x55, 0x100);
  ram.reset_registers();
  Ram expected;
  expected.fill(addr::random_state, 0x55, 8);
  expected.fill(addr::gpio, 0x55, 0x80);
  expected[addr::home_x] = expected[addr::cursor_x] = expected[addr::cursor_y] = 0x55;
  CHECK(ram.bytes == expected.bytes);
}

TEST_CASE("the map's layout follows its page and width") {
  Ram ram;
  CHECK(MapLayout(ram).height() == 64);
  CHECK(MapLayout(ram).address({1, 31}) == 0x2f81);
  CHECK(MapLayout(ram).address({1, 32}) == 0x1001);
  ram[addr::map_page] = 0x80;
  ram[addr::map_width] = 0;
  CHECK(MapLayout(ram).address({255, 127}) == 0xffff);
  CHECK_FALSE(MapLayout(ram).contains({0, 128}));
}

TEST_CASE("every cell of every layout is in RAM") {
  Ram ram;
  for (int page = 0; page < 256; ++page) {
    for (const int width : {0, 1, 3, 128, 255}) {
      ram[addr::map_page] = static_cast<uint8_t>(page);
      ram[addr::map_width] = static_cast<uint8_t>(width);
      const MapLayout layout(ram);
      const Point last = {layout.width() - 1, layout.height() - 1};
      CHECK((layout.contains(last) && !layout.contains({0, layout.height()})));
      CHECK((layout.address(last) >= addr::shared_map && layout.address(last) < addr::end));
    }
  }
}

}  // namespace cantrip::machine
