// What others do to a cart while it is being debugged.

#include "console/inspector.h"
#include "debugged_cart.h"
#include "devtools/debug/line_diff.h"
#include "devtools/watch/swap.h"

namespace cantrip::devtools::debug {
namespace {

const std::string first_version = R"(n=0
function _update60()
 n+=1
 m=n
end)";

const std::string second_version = R"(-- two new
-- lines
n=0
function _update60()
 n+=10
 k=1
 m=n
end)";

void save(DebuggedCart& cart, const std::string& code) {
  cart.folder.write("game.lua", code);
  REQUIRE(swap_and_recover(cart.console(), *script::compile(Source::from_file(game, code))));
  cart.session->timeline().note_edit();
}

}  // namespace

TEST_CASE("old lines are followed into a new text") {
  const auto follow = [](std::string_view old, std::string_view fresh) {
    const auto lines = [](std::string_view text) {
      std::vector<std::string_view> letters;
      for (size_t index = 0; index < text.size(); ++index) letters.push_back(text.substr(index, 1));
      return letters;
    };
    std::string indices;
    for (const size_t index : follow_lines(lines(old), lines(fresh))) indices += concat(index);
    return indices;
  };
  CHECK(follow("abc", "abc") == "012");
  CHECK(follow("abc", "xaybcz") == "134");
  CHECK(follow("abcd", "axyzd") == "0124");
  CHECK(follow("abcd", "ad") == "0001");
  CHECK(follow("abc", "c") == "000");
  CHECK(follow("aa", "aaa") == "01");
}

TEST_CASE("code that is swapped in mid-frame runs from the next call, and the past keeps its own") {
  DebuggedCart cart(first_version);
  cart.run_to(4, "n==3");
  cart->take_stop();
  save(cart, second_version);
  CHECK(cart->take_stop().value_or(Stop{}).location == Location{game, 7, 1, 4});
  CHECK(cart.walk(Move::over, 4) == Lines{8, 5, 6, 7});
  CHECK(cart.value("n") == "13");

  cart->set_breakpoints(game, {{.line = 7}});
  std::string seen;
  for (const Direction direction : {backwards, backwards, forwards, forwards, forwards}) {
    cart.go(Move::run, direction);
    seen += concat(cart.line(), ':', cart.value("n"), ' ');
  }
  CHECK(seen == "7:3 7:2 7:3 7:13 7:23 ");
  cart->set_breakpoints(game, {{.line = 6}});
  CHECK(cart.walk(Move::run, 2, backwards) == Lines{6, 6});
  CHECK(cart.go(Move::run, backwards).reason == Reason::start_of_past);
}

TEST_CASE("only a change to the past before a swap asks for the swap again") {
  DebuggedCart cart(first_version);
  cart.play(5);
  save(cart, second_version);
  cart.play(5);
  cart.go(Move::run, backwards);
  cart.run_to(7, "n==2");
  CHECK(cart.session->timeline().take_events().empty());
  cart.execute("n=100");
  CHECK(cart.session->timeline().take_events() == std::vector{session::Timeline::Event::jumped});
}

TEST_CASE("a swap that fixes an error lets the cart play on") {
  DebuggedCart cart("n=0\nfunction _update60()\n n+=one\nend");
  CHECK(cart.wait().reason == Reason::error);
  save(cart, first_version);
  cart.play(4);  // the first ends the frame that failed
  CHECK(cart->activity() == Activity::playing);
  CHECK(cart.value("n") == "3");
}

TEST_CASE("breakpoints outlast a restart and a rewind") {
  DebuggedCart cart(first_version);
  cart->set_breakpoints(game, {{.line = 4, .trigger = {"n==30"}}});
  cart.wait();
  SUBCASE("power-on") { cart.session->restart_with(*cart.session->read_first_cart()); }
  SUBCASE("reset") { cart.session->timeline().restart_cart(); }
  SUBCASE("rewind") { REQUIRE(cart.session->timeline().rewind(20)); }
  CHECK(cart.wait().reason == Reason::pause);
  CHECK(cart.go(Move::run).reason == Reason::breakpoint);
  CHECK(cart.walk(Move::in, 2, backwards) == Lines{3, 5});
}

TEST_CASE("steps that a window takes after an error are passed over") {
  DebuggedCart cart("n=0 function _update()\n n+=1\n assert(n<9)\nend");
  cart.wait();
  for (int step = 0; step < 500; ++step) cart.session->step();
  SUBCASE("by a statement") { CHECK(cart.walk(Move::in, 2, backwards) == Lines{3, 2}); }
  SUBCASE("by a frame") { cart.go(Move::frame, backwards); }
  CHECK(cart.value("n") == "8");
  CHECK(cart.go(Move::run).reason == Reason::error);
  CHECK(cart.go(Move::run).reason == Reason::error);
  CHECK(cart.console().frame() == 9);
}

}  // namespace cantrip::devtools::debug
