// Leaving a game and coming back, undoing a save or a load, and the settings screen.

#include <doctest/doctest.h>

#include "studio/test_library.h"

namespace cantrip::studio {

TEST_CASE_FIXTURE(TestLibrary, "Esc leads a player to the library, and a writer to the prompt") {
  const std::string cart = add("game.p8", counter);
  SUBCASE("a player") {
    REQUIRE(shell.play_file(cart));
    tap("escape");
    CHECK(titles() == Titles{"game"});
    tap("escape", "ctrl+backquote");
  }
  SUBCASE("under --watch") {
    REQUIRE(shell.play({.cart = cart, .watch = session::CodeChange::swap}));
    tap("escape");
  }
  SUBCASE("from the editors") {
    REQUIRE(shell.edit_file(cart));
    tap("ctrl+e", "escape");
  }
  CHECK(view().title == "game - cantrip");
  CHECK(view().panel);
}

TEST_CASE_FIXTURE(TestLibrary, "Esc leaves a game from the library that has failed") {
  add("games/a.p8", "nope()");
  browse();
  tap("enter");
  REQUIRE(view().panel);
  tap("escape");
  CHECK(!is_in_game());
}

TEST_CASE_FIXTURE(TestLibrary, "a game that is opened again offers to go on") {
  add_games({"a", "b"});
  browse();
  push("a");
  run(200);
  push("start", "dpad_up", "a", "dpad_right", "a", "guide", "dpad_left", "a");
  REQUIRE(view().insets.size() == 1);
  const int left_at = shown_in(*view().insets[0].picture);
  CHECK(left_at > 100);
  SUBCASE("and does") {
    push("a");
    CHECK(shown() - left_at < 5);
    CHECK(shown() > left_at);
  }
  SUBCASE("or starts again, which does not lose the place at once") {
    push("dpad_right", "a");
    CHECK(shown() < 5);
    push("guide", "a");
    CHECK(shown_in(*view().insets.at(0).picture) == left_at);
  }
  SUBCASE("unless its code has changed") {
    push("b");
    REQUIRE(!is_in_game());
    add("games/9000.p8", concat("x=1 ", counter));
    push("a");
    CHECK(shown() < 5);
    CHECK(is_in_game());
  }
  CHECK(terminal.errors == "");
}

TEST_CASE_FIXTURE(TestLibrary, "a cart that is named starts at once, and a key goes on") {
  const std::string cart = add("game.p8", counter);
  REQUIRE(shell.play_file(cart));
  run(200);
  push("start", "dpad_up", "a");
  REQUIRE(shell.over());
  REQUIRE(shell.play_file(cart));
  run(4);
  CHECK(shown() < 5);
  CHECK(shell.notice() == "alt+g goes on from 0:03");
  SUBCASE("on a keyboard") { tap("alt+g", "enter"); }
  SUBCASE("on a controller") { push("back", "dpad_up", "a", "a"); }
  CHECK(shown() > 100);
}

TEST_CASE_FIXTURE(TestLibrary, "saving over a slot and loading one are undone in turn") {
  play("n=0 function _update() n+=1 end function _draw() show(n) end");
  tap("f6", "f2");
  const int first = shown();
  tap("f7", "f2", "f7", "f4");
  REQUIRE(shown() == first + 1);
  tap("alt+z");
  CHECK(shown() == first + 2);
  push("back", "dpad_up", "a");
  CHECK(shown_in(*view().insets.at(0).picture) == first);
  push("b");
  tap("alt+z");
  CHECK(shell.notice() == "no save or load to undo");
}

TEST_CASE_FIXTURE(TestLibrary, "a slot that is saved from the pause menu shows only the game") {
  play("function _draw() cls(3) end");
  const Picture game = view().picture;
  push("start", "dpad_down", "a", "dpad_down", "dpad_down", "dpad_down", "a", "a", "a");
  REQUIRE(view().insets.size() == 1);
  CHECK(*view().insets[0].picture == game);
}

TEST_CASE_FIXTURE(TestLibrary, "the settings screen changes the picture and the fast-forward") {
  play("n=0 function _update60() n+=1 end function _draw() show(n) end");
  push("start", "dpad_down", "a", "dpad_up", "dpad_up", "dpad_up", "a");
  push("dpad_down", "dpad_down", "dpad_down", "a", "dpad_down", "dpad_left");
  push("dpad_down", "dpad_right", "b", "dpad_down", "dpad_down", "a", "a");
  CHECK(view().filter == Filter::crt);
  CHECK(!view().whole_pixels);
  const int before = shown();
  hold("f8");
  run(2);
  CHECK(shown() == before + 10);
  CHECK(parse_settings("", text_of("data/settings.txt")).settings == shell.settings());
}

TEST_CASE_FIXTURE(TestLibrary, "a key or a button is bound by pressing it") {
  folder.write("data/settings.txt", "mute = off # mine\n");
  play("function _draw() show(btn()) end");
  tap("ctrl+comma", "tab");
  SUBCASE("a key, which a hotkey gives up") {
    tap("down", "enter", "enter", "f2", "escape");
    CHECK(text_of("data/settings.txt") ==
          "mute = off # mine\n\n[keys]\nleft = f2\nsave_state = none\n");
    hold("f2");
    run(4);
    CHECK(shown() == 1);
  }
  SUBCASE("a button, for which another gets the old ones") {
    push("dpad_right", "dpad_up", "dpad_down", "dpad_down", "a", "a", "start");
    CHECK(text_of("data/settings.txt")
              .ends_with("[controller]\nleft = start\npause = dpad_left, stick_left\n"));
    push("dpad_up", "dpad_up", "a", "dpad_right", "a");
    CHECK(shell.settings().controller == parse_settings("", "").settings.controller);
  }
  SUBCASE("but never the last that a menu needs") {
    push("dpad_right", "dpad_down", "a", "dpad_right", "a", "start");
    CHECK(shell.notice() == "nothing would be left for pause");
  }
  SUBCASE("unless none is pressed") {
    tap("down", "enter", "enter");
    run(300);
    tap("f2");
    CHECK(text_of("data/settings.txt") == "mute = off # mine\n");
  }
}

TEST_CASE("a filter's pattern follows the screen's pixels at any size") {
  CHECK(filter_mask(Filter::sharp, 512).empty());
  CHECK(filter_mask(Filter::crt, 200).empty());
  const std::vector<uint32_t> lcd = filter_mask(Filter::lcd, 512);
  CHECK(lcd[0] == 0xffffff);
  CHECK(lcd[3] < lcd[4]);
  // With five window pixels to two of the screen's, each pair has as much light as the next.
  const std::vector<uint32_t> uneven = filter_mask(Filter::lcd, 320);
  CHECK(std::equal(uneven.begin(), uneven.begin() + 315, uneven.begin() + 5));
  const std::vector<uint32_t> crt = filter_mask(Filter::crt, 512);
  CHECK(crt[size_t{256} * 512 + 255] < crt[size_t{258} * 512 + 255]);
}

}  // namespace cantrip::studio
