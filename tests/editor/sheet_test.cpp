#include <numeric>
#include <set>

#include "editor/desk.h"
#include "studio/editor/palette_probe.h"

namespace cantrip::studio {
namespace {

constexpr int flags_at = 0x3000;

// Sprites 1-3 are each of the colour of their number, have that number as flags, and lie in that
// column of the map.
struct ThreeSprites : Desk {
  ThreeSprites() {
    for (int sprite = 1; sprite <= 3; ++sprite) {
      for (int at = 0; at < 32; ++at) {
        data[at / 4 * 64 + sprite * 4 + at % 4] = static_cast<uint8_t>(sprite * 0x11);
      }
      data[flags_at + sprite] = data[0x2000 + sprite] = static_cast<uint8_t>(sprite);
    }
    open_with(data);
  }

  // Checks that the sprite that was `original` is now `number`, with its flags and on the map.
  void check_moved(int original, int number) {
    CAPTURE(original);
    CHECK(pixel(number % 16 * 8 + 7, number / 16 * 8 + 7) == original);
    CHECK(rom()[flags_at + number] == original);
    CHECK(tile(original, 0) == number);
  }
  uint8_t shown_at(Point at) const { return editor->picture()[at.y * screen_size + at.x]; }

  cart::Rom data = cart::blank_rom();
};

TEST_CASE_FIXTURE(ThreeSprites, "dragged sprites take their flags along, and the map follows") {
  drag(sheet_sprite(1), sheet_sprite(2));
  check_picture("marked_sprites");
  drag(sheet_sprite(2), sheet_sprite(21));
  check_moved(1, 20);
  check_moved(2, 21);
  check_moved(3, 3);
  CHECK(pixel(8, 0) == 0);
  CHECK(rom()[flags_at + 1] == 0);
  CHECK(notice == "moved 2 sprites, and updated 2 of the map's cells");
  ctrl('z');
  CHECK(rom() == data);
}

TEST_CASE_FIXTURE(ThreeSprites, "sprites that are in the way of a move take the free places") {
  drag(sheet_sprite(1), sheet_sprite(2));
  drag(sheet_sprite(1), sheet_sprite(2));
  check_moved(1, 2);
  check_moved(2, 3);
  check_moved(3, 1);
}

TEST_CASE_FIXTURE(ThreeSprites, "cut and paste move a sprite once, in either editor") {
  for (const char number : {'1', '2'}) {
    ctrl(number);
    click(sheet_sprite(3));
    ctrl('x');
    CHECK(rom() == data);
    click(sheet_sprite(40));
    ctrl('v');
    check_moved(3, 40);
    ctrl('z');
  }
}

TEST_CASE_FIXTURE(ThreeSprites, "a sprite on the map cannot become sprite 0") {
  ctrl('x');
  type("q");
  ctrl('v');
  CHECK(rom() == data);
  CHECK(notice.starts_with("the map cannot show sprite 0"));
}

TEST_CASE_FIXTURE(ThreeSprites, "a move asks whether the shared memory is map") {
  data[0x1000] = 1;
  for (const bool is_map : {true, false}) {
    open_with(data);
    ctrl('x');
    click(sheet_sprite(9));
    ctrl('v');
    CHECK(rom() == data);
    type(is_map ? "m" : "s");
    check_moved(1, 9);
    CHECK(tile(0, 32) == (is_map ? 9 : 1));
  }
}

TEST_CASE_FIXTURE(ThreeSprites, "a move into the shared memory can be called off") {
  ctrl('x');
  click(sheet_page(2));
  click(sheet_sprite(128));
  ctrl('v');
  press(escape);
  CHECK(rom() == data);
}

TEST_CASE_FIXTURE(ThreeSprites, "copied sprites keep their flags, and leave the map alone") {
  drag(sheet_sprite(2), sheet_sprite(3));
  ctrl('c');
  click(sheet_sprite(30));
  ctrl('v');
  CHECK(pixel(15 * 8, 8) == 3);
  CHECK(rom()[flags_at + 31] == 3);
  check_moved(3, 3);
}

TEST_CASE_FIXTURE(ThreeSprites, "a colour is replaced over the whole sheet") {
  ctrl('a');
  ctrl('a');
  holding(left_ctrl, [&] { click({2, 11}); });
  CHECK(pixel(127, 63) == 7);
  CHECK(pixel(8, 0) == 1);
  CHECK(pixel(0, 64) == 0);
}

TEST_CASE_FIXTURE(ThreeSprites, "the sprite and map editors share the chosen sprite") {
  type("ww");
  ctrl('2');
  click(map_cell(5, 5));
  CHECK(tile(5, 5) == 3);
  click(map_cell(2, 0), 2);
  ctrl('1');
  click(sprite_pixel(0, 0));
  CHECK(pixel(16, 0) == 7);
}

TEST_CASE_FIXTURE(ThreeSprites, "the animation plays its frames while another is being drawn") {
  type("pww");
  std::set<int> seen;
  for (int step = 0; step < 40; ++step) {
    wait();
    seen.insert(shown_at({78, 68}));
  }
  CHECK(seen == std::set{1, 2, 3});
  check_picture("animation");
}

TEST_CASE_FIXTURE(ThreeSprites, "art has the cart's colours, and all else keeps its own") {
  constexpr Point background = {127, 80};
  DisplayPalette colours;
  std::iota(colours.begin(), colours.end(), uint8_t{128});
  editor->set_display_palette(colours);
  editor->set_display_palette(DisplayPalette{});
  wait();
  CHECK(shown_at(sprite_pixel(3, 3)) == 16 + 1);
  CHECK(shown_at(sheet_sprite(3)) == 16 + 3);
  CHECK(shown_at(colour(9)) == 16 + 9);
  CHECK(shown_at(background) == 1);
  check_picture("cart_colours");
  press(f1);
  CHECK(shown_at({4, 40}) == 1);
  press(escape);
  ctrl('2');
  CHECK(shown_at(map_cell(2, 0)) == 16 + 2);
  type("c");
  CHECK(shown_at(map_cell(2, 0)) == 2);
}

TEST_CASE_FIXTURE(Desk, "a short run finds a cart's palette, and leaves no trace") {
  folder.write("game.p8",
               cart_header +
                   "__lua__\ncartdata'a' dset(0,1) printh('x','log') cstore(0,0x5f00,9)\n"
                   "function _draw() pal(2,140,1) if (t()>1) memset(0x5f10,0,16)\nend\n");
  const std::string text = saved_text();
  const std::optional<DisplayPalette> found =
      probe_display_palette(real_platform(), {.cart = cart, .data_dir = folder.path("probe")});
  CHECK(found.value_or(DisplayPalette{})[2] == 140);
  CHECK(saved_text() == text);
  CHECK(disk().kind(folder.path("probe")) == session::FileKind::missing);
  CHECK(!probe_display_palette(real_platform(), {.cart = folder.path("none.p8")}));
}

}  // namespace
}  // namespace cantrip::studio
