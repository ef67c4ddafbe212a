// One user's visit to every screen of the studio, with nothing of the operating system beneath it.

#include <doctest/doctest.h>

#include "devtools/testing/reports.h"
#include "devtools/testing/suite.h"
#include "devtools/writing/new_project.h"
#include "session/cart_files.h"
#include "studio/test_player.h"

namespace cantrip::studio {

TEST_CASE("the whole studio runs with no window and no disk") {
  TestPlayer player;
  session::FileSystem& fs = player.fs;
  InputMapper& controls = player.shell.controls();
  const auto show_code = [](int factor) {
    return concat("function _draw() for i=0,3 do pset(i,64,n*", factor, ">>i*4&15) end end");
  };
  player.folder.write("games/draw.lua", show_code(1));
  const std::string cart = player.folder.write("games/count.p8", R"(pico-8 cartridge
__lua__
cartdata"count" n=sget(8,0)
function _update() if (btnp(5)) n+=1 dset(0,n) printh(n)
end
#include draw.lua
)");

  // The browser starts the cart.
  player.shell.browse(player.folder.path("games"));
  player.run(4);
  player.tap("enter");
  REQUIRE(player.view().title == "count - cantrip");
  player.tap("x", "x");
  CHECK(player.shown() == 2);
  CHECK(player.terminal.output == "1\n2\n");

  // A state is saved by its hotkey, and loaded through the screen of slots.
  player.tap("f2", "x");
  REQUIRE(player.shown() == 3);
  player.tap("f3", "z", "z");
  CHECK(player.shown() == 2);

  // The prompt changes a variable.
  player.tap("ctrl+backquote");
  controls.type("n=40");
  player.tap("enter", "escape");
  CHECK(player.shown() == 40);

  // Hotkeys take a screenshot, change a setting and list the keys.
  player.tap("f12", "ctrl+m", "f1");
  CHECK(player.view().title == "cantrip");
  player.tap("escape");

  // The editors paint a pixel of sprite 1 and save it. The game goes on where it was, and after a
  // restart it counts from that colour.
  player.tap("ctrl+e");
  REQUIRE(player.view().title == "count.p8 - editors");
  controls.move_pointer(6, 15, 0, 0);
  for (const bool down : {true, false}) {
    controls.set_mouse_button(1, down);
    player.run(4);
  }
  player.tap("ctrl+s", "ctrl+e");
  CHECK(session::read_cart_file(fs, cart)->rom[4] == 7);
  CHECK(player.shown() == 40);
  player.tap("ctrl+r");
  CHECK(player.shown() == 7);

  // Saved code is swapped into the running game.
  player.folder.write("games/draw.lua", show_code(10));
  player.run(8);
  CHECK(player.shown() == 70);

  player.tap("ctrl+q");
  CHECK(player.shell.over());
  CHECK(player.shell.finish());
  const std::string data = player.shell.data_folder();
  for (const char* name : {"backups", "captures", "cdata", "states"}) {
    CHECK_MESSAGE(!fs.list(session::join_path(data, name)).empty(), std::string(name));
  }
  CHECK(SettingsFile(fs, data).load().settings.mute);
  CHECK(*RecentCarts(fs, data).list() == std::vector{cart});
}

TEST_CASE("a new project is made and tested with no disk and no threads") {
  TestPlatform test;
  REQUIRE(devtools::create_project(test.fs, "game", "blank"));
  const devtools::SuiteResults suite =
      devtools::run_suite(test.platform, {"game/main_test.lua"}, {.jobs = 4}, nullptr);
  CHECK(!suite.results.empty());
  CHECK(devtools::result_list(suite.results, false) == "");
}

}  // namespace cantrip::studio
