#include "editor/desk.h"
#include "support/refusal.h"

namespace cantrip::studio {
namespace {

// Sprite 1 as the digits of its [gfx] form.
std::string sprite_digits(const Desk& desk) {
  std::string digits;
  for (int i = 0; i < 64; ++i) digits += "0123456789abcdef"[desk.pixel(8 + i % 8, i / 8)];
  return digits;
}

TEST_CASE_FIXTURE(Desk, "a stroke of the pencil has no gaps, and is one step of undo") {
  click(colour(8));
  drag(sprite_pixel(0, 0), sprite_pixel(7, 7));
  for (int i = 0; i < 8; ++i) CHECK(pixel(8 + i, i) == 8);
  const cart::Rom drawn = rom();
  ctrl('z');
  CHECK(rom() == cart::blank_rom());
  ctrl('z');
  CHECK(notice == "nothing to undo");
  ctrl('y');
  CHECK(rom() == drawn);
}

TEST_CASE_FIXTURE(Desk, "shapes and fill stay inside the sprite") {
  type("o");
  drag(sprite_pixel(0, 0), {127, 127});
  type("g");
  click(colour(10));
  click(sprite_pixel(3, 3));
  click(colour(1));
  click(sprite_pixel(0, 0));
  type("bb");
  drag(sprite_pixel(4, 3), sprite_pixel(2, 5));
  click({73, 70});
  CHECK(sprite_digits(*this) ==
        "11777700"
        "17aaaa70"
        "7aaaaaa7"
        "7a111aa7"
        "7a111aa7"
        "7a111aa7"
        "07aaaa70"
        "00777700");
  CHECK(pixel(7, 0) == 0);
  CHECK(pixel(16, 7) == 0);
  CHECK(rom()[0x3001] == 1);
  check_picture("sprites");
}

TEST_CASE_FIXTURE(Desk, "brushes have sizes, and a colour can be replaced") {
  type("]");
  drag(sprite_pixel(1, 1), sprite_pixel(2, 1));
  type("]]");
  click(sprite_pixel(6, 6));
  click(colour(8));
  holding(left_ctrl, [&] { click(sprite_pixel(0, 0)); });
  type("x2");
  click(sprite_pixel(7, 0));
  CHECK(sprite_digits(*this) ==
        "88899999"
        "88899999"
        "99999999"
        "99999999"
        "99999889"
        "99998888"
        "99998888"
        "99999889");
  CHECK(pixel(16, 0) == 0);
}

TEST_CASE_FIXTURE(Desk, "Shift snaps a shape or selects, and Ctrl fills a shape") {
  type("b");
  holding(left_ctrl,
          [&] { holding(left_shift, [&] { drag(sprite_pixel(0, 0), sprite_pixel(2, 1)); }); });
  type("l");
  holding(left_shift, [&] { drag(sprite_pixel(0, 4), sprite_pixel(7, 5)); });
  type("d");
  holding(left_shift, [&] { drag(sprite_pixel(2, 2), sprite_pixel(4, 4)); });
  press(del);
  press(enter);
  click(sprite_pixel(7, 0));
  CHECK(sprite_digits(*this).substr(0, 48) ==
        "77700007"
        "77700000"
        "77000000"
        "00000000"
        "77000777"
        "00000000");
}

TEST_CASE_FIXTURE(Desk, "the clipboard is stamped, and pasted at twice the size") {
  clip = "[gfx]020180[/gfx]";
  type("g");
  click(sprite_pixel(0, 0));
  type("t");
  click(sprite_pixel(5, 0));
  holding(left_ctrl, [&] { click(sprite_pixel(7, 0)); });
  ctrl('b');
  CHECK(sprite_digits(*this).substr(0, 16) ==
        "88008087"
        "88007777");
}

TEST_CASE_FIXTURE(Desk, "the canvas pans over the sheet, and Tab enlarges it") {
  holding(space, [&] { drag(sprite_pixel(4, 0), sprite_pixel(1, 0)); });
  click(sprite_pixel(7, 0));
  CHECK(pixel(8 + 3 + 7, 0) == 7);
  type("w");
  press(tab);
  ctrl('g');
  click({17, 13});
  CHECK(pixel(16, 0) == 7);
  check_picture("full_view");
}

TEST_CASE_FIXTURE(Desk, "Alt and the arrows change editor") {
  press(left_alt, right);
  click(map_cell(0, 0));
  press(left_alt, left);
  click(sprite_pixel(0, 0));
  CHECK(tile(0, 0) == 1);
  CHECK(pixel(8, 0) == 7);
}

TEST_CASE_FIXTURE(Desk, "flip, rotate and shift") {
  click(sprite_pixel(1, 0));
  type("f");
  CHECK(pixel(8 + 6, 0) == 7);
  type("v");
  CHECK(pixel(8 + 6, 7) == 7);
  type("r");
  CHECK(pixel(8 + 0, 6) == 7);
  press(right);
  CHECK(pixel(8 + 1, 6) == 7);
  press(del);
  CHECK(rom() == cart::blank_rom());
}

TEST_CASE_FIXTURE(Desk, "a selection passes over pixels without harming them") {
  drag(sprite_pixel(0, 0), sprite_pixel(1, 0));
  click(colour(9));
  click(sprite_pixel(3, 0));
  type("s");
  drag(sprite_pixel(0, 0), sprite_pixel(1, 0));
  drag(sprite_pixel(0, 0), sprite_pixel(2, 0));
  CHECK(sprite_digits(*this).substr(0, 8) == "00770000");
  drag(sprite_pixel(2, 0), sprite_pixel(5, 0));
  CHECK(sprite_digits(*this).substr(0, 8) == "00090770");
  drag(sprite_pixel(5, 0), sprite_pixel(7, 0));
  CHECK(sprite_digits(*this).substr(0, 8) == "00090077");
}

TEST_CASE_FIXTURE(Desk, "pixels are copied and pasted as [gfx]") {
  click(sprite_pixel(2, 1));
  ctrl('c');
  CHECK(clip == "[gfx]0808" + sprite_digits(*this) + "[/gfx]");
  type("w");
  clip = "from a forum: [gfx]0202\n1A\r\n3f[/gfx] enjoy";
  ctrl('v');
  CHECK(pixel(17, 0) == 10);
  CHECK(pixel(16, 1) == 3);

  const cart::Rom before = rom();
  for (const char* text : {"", "[gfx]", "[gfx]0202123[/gfx]", "[gfx]01011f[/gfx]", "[gfx][/gfx]",
                           "[gfx]0101g[/gfx]", "[gfx]ffff[/gfx]", "[sfx]0000[/sfx]"}) {
    clip = text;
    notice.clear();
    ctrl('v');
    CHECK(doctest::String(notice.c_str()) == Contains("[gfx] text"));
    CHECK(rom() == before);
  }
}

TEST_CASE_FIXTURE(Desk, "the whole sheet can be pasted") {
  click(sheet_sprite(0));
  clip = "[gfx]8080" + std::string(size_t{128} * 128, 'c') + "[/gfx]";
  ctrl('v');
  wait(30);
  press(enter);
  CHECK(pixel(0, 0) == 12);
  CHECK(pixel(127, 127) == 12);
}

TEST_CASE_FIXTURE(Desk, "zooming out edits a block of sprites, and flags all of them") {
  type("-");
  click({2 + 4 * 15, 11 + 4 * 15});
  CHECK(pixel(8 + 15, 15) == 7);
  click({80, 70});
  for (const int sprite : {1, 2, 17, 18}) CHECK(rom()[0x3000 + sprite] == 2);
}

TEST_CASE_FIXTURE(Desk, "the map is stamped, filled, copied and panned") {
  type("g");
  click(sprite_pixel(0, 0));
  type("w1");
  click(sprite_pixel(0, 0));
  ctrl('2');
  type("qb");
  drag(map_cell(0, 0), map_cell(9, 9));
  type("gw");
  click(map_cell(4, 4));
  CHECK(tile(9, 9) == 1);
  CHECK(tile(8, 1) == 2);
  CHECK(tile(10, 1) == 0);

  type("d");
  drag(sheet_sprite(1), sheet_sprite(18));
  drag(map_cell(12, 0), map_cell(14, 0));
  CHECK(tile(14, 0) == 1);
  CHECK(tile(15, 1) == 18);

  type("s");
  drag(map_cell(0, 0), map_cell(2, 2));
  ctrl('c');
  point(map_cell(20, 5));
  ctrl('v');
  CHECK(tile(20, 5) == 1);
  CHECK(tile(22, 7) == 2);
  check_picture("map");

  press(escape);
  type("d");
  click(map_cell(4, 4), 2);
  drag({100, 50}, {60, 50}, 4);
  click(map_cell(20, 12));
  CHECK(tile(30, 12) == 2);
}

TEST_CASE_FIXTURE(Desk, "a drag that began as a pan paints nothing") {
  ctrl('2');
  input.keys.set(space);
  input.mouse_buttons = 1;
  point(map_cell(5, 5));
  input.keys.reset(space);
  point(map_cell(6, 6));
  input.mouse_buttons = 0;
  wait(2);
  CHECK(rom() == cart::blank_rom());
}

TEST_CASE_FIXTURE(Desk, "shared memory is not overwritten from either side without asking") {
  click(sheet_page(2));
  click(sheet_sprite(128));
  click(sprite_pixel(0, 0));
  CHECK(rom() == cart::blank_rom());
  check_picture("shared");
  press(escape);
  CHECK(rom() == cart::blank_rom());
  click(sprite_pixel(0, 0));
  press(enter);
  click(sprite_pixel(1, 0));
  CHECK(tile(0, 32) == 0x77);

  ctrl('2');
  type("--");
  click({1, 10 + 32});
  CHECK(tile(0, 32) == 0x77);
  type("o");
  CHECK(tile(0, 32) == 128);
}

TEST_CASE_FIXTURE(Desk, "a change is asked about before another editor opens") {
  click(sheet_page(2));
  click(sheet_sprite(128));
  clip = "[gfx]01017[/gfx]";
  constexpr Point sound_tab = {32, 4};
  input.typed = static_cast<char>(192 + 'v' - 'a');
  click(sound_tab);
  CHECK(rom() == cart::blank_rom());
  press(enter);
  CHECK(pixel(0, 64) == 7);
}

TEST_CASE_FIXTURE(Desk, "undo goes back to where the change was made") {
  click(sprite_pixel(0, 0));
  ctrl('3');
  ctrl('z');
  click(sprite_pixel(5, 5));
  CHECK(pixel(8 + 5, 5) == 7);
}

TEST_CASE_FIXTURE(Desk, "a chord is not also taken for typing") {
  ctrl('1');
  click(sprite_pixel(0, 0));
  CHECK(pixel(8, 0) == 7);
}

TEST_CASE_FIXTURE(Desk, "F1 lists the keys, and the click that closes the list paints nothing") {
  press(f1);
  check_picture("keys");
  click(sprite_pixel(3, 3));
  CHECK(rom() == cart::blank_rom());
}

}  // namespace
}  // namespace cantrip::studio
