#include "debugged_cart.h"

namespace cantrip::devtools::debug {
namespace {

const std::string calling_cart = R"(n=0
function double(x)
 local y=x*2
 return y
end
function _update()
 n+=1
 m=double(n)+double(1)
 printh(m)
end
function _draw()
 cls(n)
end)";

const std::string coroutine_cart = R"(function walk()
 for i=1,2 do
  x=i
  yield()
 end
end
function _update()
 co=co or cocreate(walk)
 coresume(co)
 y=x
end)";

}  // namespace

TEST_CASE("stepping in visits every statement, and stepping back retraces them") {
  DebuggedCart cart(calling_cart);
  CHECK(cart.walk(Move::in, 15) == Lines{1, 2, 6, 11, 7, 8, 3, 4, 3, 4, 9, 10, 12, 13, 7});
  CHECK(cart.walk(Move::in, 14, backwards) == Lines{13, 12, 10, 9, 4, 3, 4, 3, 8, 7, 11, 6, 2, 1});
  CHECK(cart.go(Move::in, backwards).reason == Reason::start_of_past);
  CHECK(cart.walk(Move::in, 1) == Lines{1});
}

TEST_CASE("stepping over stays in the call, and goes on to the next callback") {
  DebuggedCart cart(calling_cart);
  CHECK(cart.walk(Move::over, 11) == Lines{1, 2, 6, 11, 7, 8, 9, 10, 12, 13, 7});
  CHECK(cart.walk(Move::over, 10, backwards) == Lines{13, 12, 10, 9, 8, 7, 11, 6, 2, 1});
}

TEST_CASE("stepping over leaves a function for its caller, and not for the next call") {
  DebuggedCart cart(calling_cart);
  cart.run_to(4);
  CHECK(cart.walk(Move::over, 1) == Lines{9});
  cart.run_to(3, "x==1 and n==2");
  CHECK(cart.walk(Move::over, 2, backwards) == Lines{8, 7});
}

TEST_CASE("stepping out goes to either side of the call") {
  DebuggedCart cart(calling_cart);
  cart.run_to(3);
  CHECK(cart.walk(Move::out, 2) == Lines{8, 12});
  cart.run_to(4);
  CHECK(cart.walk(Move::out, 1, backwards) == Lines{8});
  CHECK(cart.walk(Move::in, 1) == Lines{3});
  CHECK(cart.walk(Move::out, 2, backwards) == Lines{8, 13});
}

TEST_CASE("stepping by a frame stops between frames") {
  DebuggedCart cart(calling_cart);
  cart.run_to(8, "n==3");
  CHECK_FALSE(cart.go(Move::frame).location);
  CHECK(cart.value("m") == "8");
  cart.go(Move::frame, backwards);
  CHECK(cart.value("n") == "2");
  cart.go(Move::in);
  cart.go(Move::frame, backwards);
  CHECK(cart.value("n") == "2");
  cart.walk(Move::frame, 2, backwards);
  CHECK(cart.go(Move::frame, backwards).reason == Reason::start_of_past);
}

TEST_CASE("each statement of a line is a step, with its columns") {
  DebuggedCart cart("s=\"🐱\" a=1 if (a) b=2\nc=3");
  std::vector<std::pair<int, int>> columns;
  for (int step = 0; step < 4; ++step) {
    const Location at = cart.go(Move::in).location.value_or(Location{});
    columns.emplace_back(at.column, at.end_column);
  }
  CHECK(columns == std::vector<std::pair<int, int>>{{0, 6}, {7, 10}, {11, 21}, {18, 21}});
}

TEST_CASE("a loop stops at its head each time round, and a branch only where it tests") {
  DebuggedCart cart(R"(for v in all{1,2} do
 if v==1 then
  a=1
 elseif v==2 then
  a=2
 end
end
while true do
 break
end
z=1)");
  CHECK(cart.walk(Move::in, 10) == Lines{1, 2, 3, 1, 2, 4, 5, 1, 9, 11});
  CHECK(cart.go(Move::in).reason == Reason::ended);
}

TEST_CASE("stepping goes through a coroutine") {
  DebuggedCart cart(coroutine_cart);
  cart.run_to(9);
  CHECK(cart.walk(Move::in, 4) == Lines{2, 3, 4, 10});
  CHECK(cart.walk(Move::in, 1, backwards) == Lines{4});

  SUBCASE("over a yield, which takes a frame") {
    CHECK(cart.walk(Move::over, 6) == Lines{2, 3, 4, 2, 6, 10});
    CHECK(cart.console().frame() == 3);
  }
  SUBCASE("back over a yield, to the call that began it") {
    cart.walk(Move::over, 2);
    CHECK(cart.walk(Move::over, 5, backwards) == Lines{2, 4, 3, 2, 9});
    CHECK(cart.console().frame() == 1);
  }
  SUBCASE("out to what resumed it") { CHECK(cart.walk(Move::out, 1) == Lines{10}); }
}

TEST_CASE("stepping goes through metamethods, tail calls, foreach and includes") {
  DebuggedCart cart(R"(#include lib.lua
function last(x)
 return twice(x)
end
b=v+v
c=last(1)
foreach({1,2},twice)
d=1)",
                    {{"lib.lua",
                      "function twice(x)\n return x*2\nend\n"
                      "v=setmetatable({},{__add=function()\n return 1\nend})"}});
  cart.run_to(5);
  CHECK(cart.go(Move::in).location == Location{"/home/lib.lua", 5, 1, 9});
  CHECK(cart.walk(Move::in, 2) == Lines{6, 3});
  CHECK(cart.walk(Move::over, 1) == Lines{7});
  CHECK(cart.walk(Move::in, 1) == Lines{2});
  CHECK(cart.go(Move::out).location == Location{game, 8, 0, 3});
}

TEST_CASE("stepping goes on through a frame that runs out of cycles") {
  DebuggedCart cart("function slow()\n for i=1,30000 do circ(9,9,9) end\nend\nslow()\na=1");
  cart.run_to(4);
  CHECK(cart.walk(Move::over, 1) == Lines{5});
  CHECK(cart.console().frame() > 2);
  CHECK(cart.walk(Move::over, 1, backwards) == Lines{4});
  CHECK(cart.console().frame() == 1);
}

TEST_CASE("going back and on again repeats the input and no output") {
  DebuggedCart cart("x=0 function _update60()\n x+=btn()\n printh(x)\nend");
  cart.play(3, 1);
  cart.play(2, 2);
  cart.run_to(4);
  const std::string printed = cart.outside.terminal.output;
  CHECK(printed == "1\n2\n3\n5\n7\n7\n");
  CHECK(cart.go(Move::run, backwards).reason == Reason::start_of_past);
  cart->go(Move::run);
  CHECK(cart->activity() == Activity::searching);
  cart.run_to(4, "x==7");
  cart.run_to(4);
  CHECK(cart.outside.terminal.output == printed);
  cart.run_to(4);
  CHECK(cart.outside.terminal.output == printed + "7\n");
}

TEST_CASE("an error stops the cart in its frame, and a step back leads to the statement") {
  DebuggedCart cart("n=0 function _update()\n n+=1\n local t=n<3 and {}\n t.x=1\nend");
  const Stop stop = cart.wait();
  CHECK(stop.reason == Reason::error);
  CHECK(stop.message == "attempt to index local 't' (a boolean value)");
  CHECK(cart.line() == 4);
  CHECK(cart.value("t") == "false");
  CHECK(cart.walk(Move::over, 3, backwards) == Lines{4, 3, 2});
  CHECK(cart.go(Move::run).reason == Reason::error);
  CHECK(cart.go(Move::run).reason == Reason::error);

  REQUIRE(cart->skip_error());
  cart->set_filters({.errors = false});
  CHECK(cart.go(Move::run).reason == Reason::ended);
  CHECK(cart.value("n") == "4");
}

TEST_CASE("a cart with a syntax error is stopped at it") {
  DebuggedCart cart("a=1\nb=");
  CHECK(cart.wait().reason == Reason::error);
  CHECK(cart.line() == 2);
  CHECK(cart->stack().empty());
  CHECK(cart.go(Move::in, backwards).reason == Reason::start_of_past);
  CHECK(cart.go(Move::in).reason == Reason::error);
}

TEST_CASE("a cart goes on after stop()") {
  DebuggedCart cart("a=1\nstop()\na=2");
  CHECK(cart.wait().reason == Reason::stop_call);
  CHECK(cart.walk(Move::over, 1) == Lines{3});
  CHECK(cart.walk(Move::over, 2, backwards) == Lines{2, 1});
}

TEST_CASE("a menu item can be stepped through") {
  DebuggedCart cart("menuitem(1,'a',function()\n a=1\n b=2\nend)\nfunction _update60() c=1 end", {},
                    {});
  cart->set_breakpoints(game, {{.line = 2}});
  for (const console::Button button :
       {console::Button::pause, console::Button::down, console::Button::x}) {
    cart.play(3);
    cart.play(3, console::bit(button));
  }
  CHECK(cart.wait().reason == Reason::breakpoint);
  CHECK(cart.walk(Move::over, 1) == Lines{3});
  CHECK(cart.walk(Move::over, 2, backwards) == Lines{2, 5});
}

TEST_CASE("pausing a search backwards returns to where it began") {
  struct Ticking final : session::WallClock {
    console::Timestamp timestamp() override { return {}; }
    int64_t microseconds() override { return now += 5000; }
    void sleep(int64_t /*milliseconds*/) override {}
    Fixed random_seed() override { return {}; }
    int64_t now = 0;
  } clock;
  DebuggedCart cart;
  cart.folder.write("game.lua", calling_cart);
  const session::Platform platform{cart.outside.fs, cart.outside.terminal, clock,
                                   cart.outside.tasks};
  cart.attach(session::Session::open(platform, {.cart = game, .headless = true}, cart.window));
  cart.run_to(9, "n==50");
  const std::vector<uint8_t> state = cart.console().save_state();
  cart->go(Move::run, backwards);
  cart.play(5);
  CHECK(cart->activity() == Activity::searching);
  cart->pause();
  CHECK(cart.line() == 9);
  CHECK((cart.console().save_state() == state));
  cart.debugger.reset();
}

TEST_CASE("a session plays on from where its debugger left it") {
  DebuggedCart cart(calling_cart);
  cart.run_to(9, "n==3");
  cart.run_to(9);
  cart.walk(Move::frame, 2, backwards);
  cart.run_to(8);
  cart.debugger.reset();
  for (int step = 0; step < 4; ++step) cart.session->step();
  cart.debugger.emplace(*cart.session);
  CHECK(cart.value("n") == "4");
  cart->set_breakpoints(game, {{.line = 7}});
  cart.walk(Move::run, 3, backwards);
  CHECK(cart.value("n") == "1");
}

TEST_CASE("run_input goes through a script to its error") {
  const std::string code = "function _update()\n assert(not btn(4))\nend";
  DebuggedCart failing(code, {{"keys.input", "700 o"}}, {.input = "/home/keys.input"});
  failing->run_input();
  failing.play(1);
  CHECK(failing.wait().reason == Reason::error);
  CHECK(failing.console().frame() == 700);

  DebuggedCart passing(code, {{"keys.input", "5 x"}}, {.input = "/home/keys.input"});
  passing->run_input();
  CHECK(passing.wait().reason == Reason::pause);
  CHECK(passing.console().frame() == 5 + 60 * 30);
}

}  // namespace cantrip::devtools::debug
