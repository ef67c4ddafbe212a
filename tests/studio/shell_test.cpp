#include "studio/shell.h"

#include <doctest/doctest.h>

#include "base/concat.h"
#include "cart/png.h"
#include "session/platform/paths.h"
#include "studio/test_player.h"

namespace cantrip::studio {

namespace {

// Shows how many frames it has run.
constexpr std::string_view frame_counter =
    "n=0 function _update() n+=1 end function _draw() show(n) end";

}  // namespace

TEST_CASE("freezing stops the cart, and stepping runs one frame") {
  TestPlayer player;
  player.play(frame_counter);
  player.tap("f6");
  const int frozen_at = player.shown();
  player.run(10);
  CHECK(player.shown() == frozen_at);
  player.tap("f7");
  CHECK(player.shown() == frozen_at + 1);
  player.tap("f6");
  CHECK(player.shown() > frozen_at + 1);
}

TEST_CASE("a crash report replays with its own saves, and its buttons change no setting") {
  TestPlayer player;
  player.play("cartdata('g') dset(0,5)");
  const std::string save = player.folder.path("data/cdata/g.p8d.txt");
  const std::string settings = player.folder.path("data/settings.txt");
  const auto stored = [&] { return *player.fs.read(save, 999) + *player.fs.read(settings, 9999); };
  player.run(120);
  const std::string before = stored();

  // In the page, these presses open the options, choose "back", and go on with the game.
  const std::string report =
      concat("#! version 2\n#! crash 30 cart.lua\n#! cartdata g 0003", std::string(508, '0'),
             "\n3 pause\n4 -\n6 down\n7 o\n8 -\n9 o\n10 -\n11 o\n12 -\n14 x\n");
  const std::string code =
      "cartdata('g') function _update() if (btnp(5)) dset(0,dget(0)+1)\npset(0,64,dget(0)) end";
  REQUIRE(player.shell.play({.cart = player.folder.write("cart.lua", code),
                             .data_dir = player.folder.path("data"),
                             .input = player.folder.write("crash.input", report)}));
  player.run(50);
  CHECK(player.shown() == 4);
  player.run(120);
  CHECK(stored() == before);
}

TEST_CASE("fast-forward runs four times as many frames, in silence") {
  TestPlayer player;
  player.play(frame_counter);
  const int before = player.shown();
  player.hold("f8");
  player.run(9);
  CHECK(player.shell.step().empty());
  CHECK(player.shown() == before + 20);
}

TEST_CASE("a minute can be rewound, and play goes on from there") {
  TestPlayer player;
  player.play(frame_counter);
  player.run(65 * 60);
  const int before = player.shown();
  player.hold("f5");
  player.run(30 * 60);
  player.release("f5");
  const int after = player.shown();
  CHECK(before - after == doctest::Approx(60 * 30).epsilon(0.002));
  player.run(20);
  CHECK(player.shown() == after + 10);
}

TEST_CASE("rewinding and restarting get out of an error") {
  TestPlayer player;
  player.play("function _update() assert(t()<1) end function _draw() cls(3) end");
  for (const char* key : {"f5", "ctrl+r"}) {
    player.run(80);
    REQUIRE(player.view().panel);
    player.tap(key);
    CHECK(player.view().picture.back() == 3);
  }
  CHECK(player.shell.finish());
}

TEST_CASE("restarting reads a cart again if a file of its has been edited") {
  TestPlayer player;
  player.folder.write("part.lua", "show(");
  player.play("\n#include part.lua");
  player.folder.write("part.lua", "show(77)");
  player.tap("ctrl+r");
  CHECK(player.shown() == 77);
  CHECK(player.shell.finish());
}

TEST_CASE("a slot is saved, shown and loaded through its screen") {
  TestPlayer player;
  player.play(frame_counter);
  player.tap("f6");
  const int saved = player.shown();
  player.tap("f3", "right", "z", "z");
  REQUIRE(player.view().insets.size() == 1);
  CHECK(TestPlayer::shown_in(*player.view().insets[0].picture) == saved);
  player.tap("x", "f7", "f7");
  REQUIRE(player.shown() == saved + 2);
  player.tap("f3", "z", "z");
  CHECK(player.shown() == saved);
}

TEST_CASE("a slot from after a load() is found by the cart that began the run") {
  TestPlayer player;
  player.folder.write("next.p8", "pico-8 cartridge\n__lua__\nfunction _draw() cls(3) end");
  player.play("function _update() cls(5) if (btnp(4)) load'next'\nend");
  player.tap("z", "f2");
  player.drop("cart.lua", *player.fs.read(player.folder.path("cart.lua"), 1000));
  REQUIRE(player.view().picture[0] == 5);
  player.tap("f4");
  CHECK(player.view().picture[0] == 3);
}

TEST_CASE("a slot loads after the cart's map has been edited, and shows the edit") {
  TestPlayer player;
  const std::string cart =
      "pico-8 cartridge\nversion 43\n__lua__\n"
      "function _draw() if (btn(4)) z=3\n pset(0,0,z or 1) pset(1,0,mget(0,0)) end\n__map__\n";
  player.drop("cart.p8", cart + "05\n");
  player.tap("z", "f2");
  player.drop("cart.p8", cart + "06\n");
  REQUIRE(player.view().picture[0] == 1);
  player.tap("f4");
  CHECK(player.view().picture[0] == 3);
  CHECK(player.view().picture[1] == 6);
}

TEST_CASE("a damaged slot leaves the game alone") {
  TestPlayer player;
  player.play(frame_counter);
  player.tap("f6", "f2", "f7");
  const int before = player.shown();
  const std::string states = player.folder.path("data/states");
  REQUIRE(player.fs.replace(concat(states, '/', player.fs.list(states).at(0), "/1.state"), "junk"));
  player.tap("f4");
  CHECK(player.shown() == before);
}

TEST_CASE("the capture keys write a screenshot and a GIF") {
  TestPlayer player;
  player.play(frame_counter);
  player.tap("f12", "f9");
  CHECK(player.fs.list(player.folder.path("data/captures")) ==
        std::vector<std::string>{"cart_0.gif", "cart_0.png"});
}

TEST_CASE("the meter comes and goes") {
  TestPlayer player;
  player.play("function _draw() cls(3) end");
  player.tap("ctrl+p");
  CHECK(player.view().picture[screen_size - 1] != 3);
  player.tap("ctrl+p");
  CHECK(player.view().picture[screen_size - 1] == 3);
}

TEST_CASE("a cart sees the clipboard only after a paste") {
  TestPlayer player;
  player.desktop.text = "12";
  player.play("function _draw() show(#stat(4)) end");
  CHECK(player.shown() == 0);
  player.tap("ctrl+v");
  CHECK(player.shown() == 2);
}

TEST_CASE("a dropped file or image goes to the cart, and a dropped cart is played") {
  TestPlayer player;
  player.play(R"(
    pal(5,137,1)
    function _draw()
      if (stat(120)) show(serial(0x800,0x8000,99)*256+@0x8000)
      if (stat(121)) show(serial(0x802,0x8000,99)*256+tonum(@0x8004==5))
    end)");
  player.drop("notes.txt", "abc");
  CHECK(player.shown() == 3 * 256 + 'a');
  player.drop("art.png", cart::encode_png(cart::Image::filled(3, 2, cart::Rgba::opaque(0xff6c20))));
  CHECK(player.shown() == (4 + 6) * 256 + 1);
  player.drop("broken.p8.png", "not a cart");
  CHECK(player.view().title == "cart - cantrip");
  player.drop("other.lua", "cls()");
  CHECK(player.view().title == "other - cantrip");
}

TEST_CASE("a setting is kept, but a file with a mistake is never written") {
  TestPlayer player;
  player.play(frame_counter);
  const std::string path = player.folder.path("data/settings.txt");
  CHECK(*player.fs.read(path, max_settings_size) == default_settings());
  player.tap("ctrl+m", "alt+enter");
  CHECK(player.shell.gain() == 0);
  const PlayerSettings kept = SettingsFile(player.fs, player.folder.path("data")).load().settings;
  CHECK((kept.mute && kept.full_screen));

  REQUIRE(player.fs.replace(path, "mute = on\nvolme = 3"));
  player.tap("ctrl+m");
  CHECK(player.shell.gain() == 1);
  CHECK(*player.fs.read(path, max_settings_size) == "mute = on\nvolme = 3");
}

TEST_CASE("a setting that cannot be written is tried again, and then fails the run") {
  TestPlayer player;
  player.play(frame_counter);
  const std::string path = player.folder.path("data/settings.txt");
  player.fs.remove(path);
  REQUIRE(player.fs.make_folders(path));
  player.tap("ctrl+m");
  SUBCASE("for good") { CHECK(!player.shell.finish()); }
  SUBCASE("for a while") {
    player.fs.remove(path);
    CHECK(player.shell.finish());
    CHECK(SettingsFile(player.fs, player.folder.path("data")).load().settings.mute);
  }
}

TEST_CASE("every shipped cart has a label and plays from the browser") {
  TestPlayer player;
  player.shell.browse();
  player.run(4);
  const size_t count = player.view().insets.size();
  REQUIRE(count > 0);
  for (size_t i = 0; i < count; ++i) {
    player.tap("enter");
    CHECK(player.view().title != "cantrip");
    player.tap("f10", "right");
  }
  CHECK(player.shell.finish());
}

TEST_CASE("the browser enters folders, and comes back when a cart shuts down") {
  TestPlayer player;
  player.folder.write(
      "games/more/Quits.P8",
      "pico-8 cartridge\n__lua__\nfunction _update() if (btnp(5)) extcmd'shutdown'\nend");
  player.shell.browse(player.folder.path("games"));
  player.run(4);
  player.tap("enter", "enter");
  REQUIRE(player.view().title == "Quits - cantrip");
  player.tap("x");
  CHECK(player.view().title == "cantrip");
  CHECK(!player.shell.over());
}

TEST_CASE("a cart that was not reached by the browser closes the window when it shuts down") {
  TestPlayer player;
  player.play("extcmd'shutdown'");
  CHECK(player.shell.over());
}

TEST_CASE("a cart that shuts down as a menu opens closes the window after that menu") {
  TestPlayer player;
  player.play("function _update60() if (btn(4)) extcmd'shutdown'\nend");
  player.hold("z");
  player.tap("f1");
  REQUIRE(player.view().title == "cantrip");
  player.tap("escape");
  CHECK(player.shell.over());
}

TEST_CASE("there is only ever one browser") {
  TestPlayer player;
  player.play(frame_counter);
  player.tap("f10", "f1", "f10", "escape");
  CHECK(player.view().title == "cart - cantrip");
}

TEST_CASE("a write that has failed counts at the end, though another cart was played since") {
  TestPlayer player;
  const std::string screenshot = player.folder.write("gone/last.png", "");
  REQUIRE(player.shell.play({.cart = player.folder.write("a.lua", ""), .screenshot = screenshot}));
  player.run(4);
  player.fs.remove(session::folder_of(screenshot));
  player.drop("b.lua", "");
  CHECK(!player.shell.finish());
}

TEST_CASE("endless code leaves the hotkeys working") {
  for (const char* endless :
       {"while true do end", "x=setmetatable({},{__index=function() ::a:: goto a end}).y",
        "foreach({1},function() repeat until false end)", "run()"}) {
    CAPTURE(endless);
    TestPlayer player;
    player.play(concat("function _update() ", endless, " end"));
    player.tap("f1");
    CHECK(player.view().title == "cantrip");
    player.tap("escape", "ctrl+q");
    CHECK(player.shell.over());
    CHECK(player.shell.finish());
  }
}

TEST_CASE("the editors' work is in its draft while something covers them") {
  TestPlayer player;
  REQUIRE(player.shell.edit({.cart = player.folder.path("new.p8")}));
  player.run(4);
  player.shell.controls().move_pointer(6, 15, 0, 0);
  player.shell.controls().set_mouse_button(1, true);
  player.run(4);
  player.shell.controls().set_mouse_button(1, false);
  player.run(4);
  REQUIRE(player.fs.list(player.folder.path("data/drafts")).empty());
  player.tap("f10");
  CHECK(player.fs.list(player.folder.path("data/drafts")).size() == 1);
}

TEST_CASE("the list of keys opens and closes, and the game waits") {
  TestPlayer player;
  player.play(frame_counter);
  const int before = player.shown();
  player.tap("f1");
  CHECK(player.view().title == "cantrip");
  player.run(100);
  player.tap("x");
  CHECK(player.view().title == "cart - cantrip");
  CHECK(player.shown() < before + 10);
}

TEST_CASE("recent carts are listed newest first, without those that are gone") {
  TestPlatform player;
  const TestFolder folder{player.fs};
  const std::string a = player.fs.real_path(folder.write("a.p8", ""));
  const std::string b = player.fs.real_path(folder.write("b é.p8", ""));
  folder.write("recent.txt", concat("cantrip recent carts 1\n", a, "\n/gone.p8\n", b, '\n'));
  const RecentCarts recent(player.fs, folder.path(""));
  REQUIRE(recent.add(b));
  CHECK(*recent.list() == std::vector{b, a});

  const std::string later = folder.write("recent.txt", "cantrip recent carts 2\n");
  const Status refused = recent.add(a);
  REQUIRE(!refused);
  CHECK(refused.error().message == "version 2 is from a newer cantrip; this one reads version 1");
  CHECK(*player.fs.read(later, 100) == "cantrip recent carts 2\n");
}

}  // namespace cantrip::studio
