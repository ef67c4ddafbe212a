#include "code_editor/coder.h"
#include "studio/editor/editor_session.h"
#include "studio/game/game_screen.h"

using namespace cantrip;
using namespace cantrip::studio;

namespace {

// Its first line is line 4 of the cart.
constexpr std::string_view scoring_game = R"(score=30000
hero={x=10}
function _update()
 move(hero)
 if (btnp(5)) score+=1000
end
function move(it)
 local step=1
 it.x=(it.x+step)%100
end
function _draw()
 cls()
 rectfill(0,0,9,9,8)
 pset(5,5,hero.x%2+11)
end
)";

struct Hunter : Coder {
  Hunter() {
    desktop.window = {1280, 720};
    open(scoring_game);
  }

  void go_to_line(int line) {
    press("ctrl+l");
    type(concat(line));
    press("enter");
  }
  // Presses a key of the debugger's, and returns the line that the cursor is then on.
  std::string line_after(std::string_view key) {
    press(key);
    run(40);
    return std::string(trim(copied()));
  }
  // Enters a line at the prompt, and returns the last line of the answer.
  std::string ask(std::string_view line) {
    press("escape");
    type(line);
    press("enter");
    run(10);
    press("escape");
    return shell.edited_game()->prompt().prompt().transcript().lines().back().text;
  }
  void stop_at(int line) {
    go_to_line(line);
    press("f9", "f5");
    run(40);
    REQUIRE(is_in_editors());
  }
};

}  // namespace

TEST_CASE("a breakpoint opens the code, where the keys step both ways") {
  Hunter hunter;
  hunter.stop_at(7);
  CHECK(hunter.line_after("f7") == "local step=1");
  CHECK(hunter.line_after("f8") == "it.x=(it.x+step)%100");
  CHECK(hunter.ask("step,it.x") == "10");
  CHECK(hunter.line_after("shift+f8") == "if (btnp(5)) score+=1000");
  CHECK(hunter.ask("hero.x") == "11");
  CHECK(hunter.line_after("ctrl+f8") == "move(hero)");
  CHECK(hunter.ask("hero.x") == "10");
  hunter.line_after("f5");
  hunter.line_after("f5");
  CHECK(hunter.ask("hero.x") == "12");
  hunter.line_after("ctrl+f5");
  CHECK(hunter.ask("hero.x") == "11");
}

TEST_CASE("with no game, a step starts one and stops at its first statement") {
  Hunter hunter;
  hunter.press("ctrl+end");
  CHECK(hunter.line_after("f7") == "score=30000");
}

TEST_CASE("a breakpoint keeps its line through edits, and its condition through a restart") {
  Hunter hunter;
  hunter.go_to_line(12);
  hunter.press("shift+f9");
  hunter.type("it.x==15");
  hunter.press("enter", "ctrl+home", "enter", "enter");
  CHECK(hunter.line_after("f5") == "it.x=(it.x+step)%100");
  hunter.ask("hero.x=0");
  hunter.press("ctrl+r");
  hunter.run(40);
  CHECK(hunter.ask("hero.x") == "15");
}

TEST_CASE("code that is edited at a breakpoint is swapped in by the next step") {
  Hunter hunter;
  hunter.stop_at(7);
  hunter.go_to_line(11);
  hunter.press("end");
  hunter.type("0");
  hunter.line_after("f8");
  CHECK(hunter.ask("hero.x") == "20");
}

TEST_CASE("a new future that begins before a swap has the newest code") {
  Hunter hunter;
  hunter.stop_at(7);
  hunter.line_after("f5");
  hunter.go_to_line(11);
  hunter.press("end");
  hunter.type("0");
  hunter.line_after("f8");
  hunter.line_after("shift+ctrl+f7");
  hunter.ask("hero.x=50");
  hunter.line_after("f5");
  hunter.line_after("f8");
  CHECK(hunter.ask("hero.x") == "60");
}

TEST_CASE("an overflow stops the game, and the writes before it can be found") {
  Hunter hunter;
  hunter.tap("ctrl+e", "ctrl+e");
  hunter.ask("break overflow");
  hunter.tap("ctrl+e", "x", "x", "x");
  hunter.run(40);
  REQUIRE(hunter.is_in_editors());
  CHECK(hunter.ask("score") == "32000");
  hunter.ask("who changed score");
  CHECK(hunter.ask("score") == "31000");
}

TEST_CASE("a search of the past ends, on a computer so slow that it takes many steps") {
  Hunter hunter;
  hunter.tap("ctrl+e", "x");
  hunter.run(100);
  hunter.tap("ctrl+e");
  hunter.clock.tick = 20'000;
  hunter.ask("who changed score");
  hunter.run(200);
  CHECK(hunter.shell.edited_game()->debugging().describe_stop() == "score: 30000 -> 31000");
}

TEST_CASE("a click on the stopped game goes to the call that drew the pixel") {
  Hunter hunter;
  hunter.tap("ctrl+e", "ctrl+e");
  hunter.press("escape", "escape");
  const auto line_after_click = [&](int x, int y) {
    hunter.click_game({x, y});
    return hunter.line_after("right");
  };
  CHECK(line_after_click(5, 5) == "pset(5,5,hero.x%2+11)");
  CHECK(hunter.view().picture[5 * screen_size + 5] == 8);
  CHECK(line_after_click(5, 5) == "rectfill(0,0,9,9,8)");
}

TEST_CASE("a recording opens at its error, with its past") {
  Coder coder;
  coder.folder.write(
      "game.p8",
      concat(Coder::header, "n=0\nfunction _update()\n n+=1\n if (btn(5)) nope()\nend\n"));
  const std::string input = coder.folder.write("bug.input", "200 x\n");
  REQUIRE(coder.shell.debug({.cart = coder.cart, .input = input}, std::nullopt));
  coder.run(60);
  CHECK(coder.copied() == " if (btn(5)) nope()\n");
  coder.press("shift+ctrl+f7", "shift+ctrl+f7");
  CHECK(coder.shell.edited_game()->console().frame() < 200);
  CHECK(!coder.shell.edited_game()->console().error());
}

TEST_CASE("a failed test opens at its error") {
  Coder coder;
  coder.folder.write("game.p8",
                     concat(Coder::header, "function _update()\n if (btn(5)) nope()\nend\n"));
  const std::string test =
      coder.folder.write("game_test.lua",
                         "cart'game.p8' test('a',function() end) test('b',function() frames(9) "
                         "hold'x' frames(9) end)");
  REQUIRE(coder.shell.debug({.cart = test}, ""));
  coder.run(60);
  CHECK(coder.copied() == " if (btn(5)) nope()\n");
}

TEST_CASE("a failed expectation opens at its line of the test") {
  Coder coder;
  coder.folder.write("game.p8", concat(Coder::header, "hp=3 function _update() end\n"));
  const std::string test = coder.folder.write(
      "game_test.lua", "cart'game.p8'\ntest('a',function()\n expect(hp,4)\nend)\n");
  REQUIRE(coder.shell.debug({.cart = test}, ""));
  coder.run(60);
  CHECK(coder.copied() == " expect(hp,4)\n");
}

TEST_CASE("an error opens at its line, whatever kind of cart or run it is in") {
  Coder coder;
  constexpr std::string_view code = "a=1\nb=2\nc=3\nd=4\nfunction _update()\n nope()\nend";
  session::RunOptions run{.cart = coder.folder.write("game.p8", concat(Coder::header, code))};
  SUBCASE("a .p8.png") {
    run.cart = coder.folder.path("game.p8.png");
    REQUIRE(session::write_cart_file(coder.fs, run.cart, cart::listing_of(code)));
  }
  SUBCASE("under --record") { run.record = coder.folder.path("run.input"); }
  REQUIRE(coder.shell.play(run));
  coder.run(10);
  coder.tap("ctrl+e");
  coder.run(40);
  CHECK(coder.copied() == " nope()\n");
}

TEST_CASE("a .p8.png is read from the editors as it is from its file") {
  Coder coder;
  coder.cart = coder.folder.path("game.p8.png");
  REQUIRE(session::write_cart_file(coder.fs, coder.cart, cart::listing_of("a=1\nb=2\n")));
  coder.open_cart();
  CHECK(coder.shell.editors()->read_cart()->source ==
        session::read_cart(coder.fs, coder.cart, "")->source);
}

TEST_CASE("an error in a library opens at the call that led there") {
  Coder coder;
  coder.open("#include cantrip/platformer.lua\nfunction _update()\n platformer.move()\nend\n");
  coder.press("f5");
  coder.run(60);
  CHECK(coder.copied() == " platformer.move()\n");
}

TEST_CASE("breakpoints and the past follow a cart that is saved under another name") {
  Hunter hunter;
  hunter.folder.write("more.lua", "function more()\n more_ran=true\nend\n");
  hunter.type("#include more.lua");
  hunter.press("enter");
  hunter.stop_at(13);
  hunter.line_after("f5");
  REQUIRE(hunter.shell.save_edited_as(hunter.folder.path("copy.p8")));
  CHECK(hunter.line_after("ctrl+f7") == "local step=1");
  hunter.line_after("ctrl+f5");
  CHECK(hunter.ask("hero.x") == "10");
  hunter.go_to_line(19);
  hunter.press("f9");
  CHECK(hunter.line_after("f5") == "rectfill(0,0,9,9,8)");
  CHECK(hunter.line_after("f5") == "it.x=(it.x+step)%100");
}

TEST_CASE("the past of a .p8.png has the lines of its copy") {
  Coder coder;
  coder.cart = coder.folder.path("game.p8.png");
  REQUIRE(session::write_cart_file(coder.fs, coder.cart, cart::listing_of(scoring_game)));
  coder.open_cart();
  coder.press("f5");
  coder.run(20);
  coder.tap("ctrl+e");
  REQUIRE(coder.shell.save_edited_as(coder.folder.path("copy.p8")));
  coder.press("ctrl+f7", "ctrl+f7");
  coder.run(20);
  CHECK(coder.copied() == " pset(5,5,hero.x%2+11)\n");
}

TEST_CASE("a condition that cannot be read is asked for again") {
  Hunter hunter;
  hunter.go_to_line(12);
  hunter.press("shift+f9");
  hunter.type("it.x=15");
  hunter.press("enter");
  CHECK(hunter.shell.notice() == "\"it.x=15\" is not an expression");
  hunter.press("ctrl+a");
  hunter.type("it.x==15");
  hunter.press("enter");
  hunter.line_after("f5");
  CHECK(hunter.ask("hero.x") == "15");
}

TEST_CASE("a coroutine is named after its outermost function that has a name") {
  Coder coder;
  coder.open(
      "function wait() yield() end function walk() wait() end\n"
      "c=cocreate(function() walk() end) coresume(c) stop()\n");
  coder.press("f5");
  coder.run(40);
  DebugSession& debugging = coder.shell.edited_game()->debugging();
  CHECK(debugging.debugger().threads().back().name == "coroutine walk");
  CHECK(debugging.describe_stop() == "stopped");
}

TEST_CASE("the manual's hunt for an overflow and a wrong pixel") {
  Coder coder;
  coder.desktop.window = {1280, 720};
  std::string cart =
      replace_all(Coder::demo(), " frame+=1\n", " frame+=1\n score=(score or 0)+250\n");
  cart = replace_all(cart, " palt(0,false)\n", " pset(w.x+7,w.x,11)\n palt(0,false)\n");
  coder.cart = coder.folder.write("wizard.p8", cart);
  coder.open_cart();
  coder.tap("ctrl+e", "escape");
  coder.type("break overflow");
  coder.tap("enter", "escape");
  coder.run(320);
  REQUIRE(coder.is_in_editors());
  CHECK(coder.copied() == " score=(score or 0)+250\n");
  coder.check_manual_window("debugger-overflow");
  coder.click_game({31, 24});
  coder.run(40);
  CHECK(coder.copied() == " pset(w.x+7,w.x,11)\n");
  coder.check_manual_window("debugger-pixel");
}

TEST_CASE("the debugger's golden pictures") {
  Hunter hunter;
  hunter.stop_at(12);
  hunter.ask("watch hero");
  hunter.check_panel("debugger");
  hunter.desktop.window = {512, 512};
  hunter.press("escape");
  hunter.check_panel("debugger_small");
}
