#include "debugged_cart.h"

namespace cantrip::devtools::debug {
namespace {

const std::string counting_cart = R"(n=0
function _update60()
 -- count
 n+=1
 for i=1,3 do
  last={i=i,name="foe"..i}
 end
end
function one_line() n+=100 end)";

}  // namespace

TEST_CASE("a breakpoint moves to the next code, and says why if it cannot") {
  DebuggedCart cart(counting_cart);
  const auto statuses =
      cart->set_breakpoints("/home/../home/game.lua", {{.line = 3},
                                                       {.line = 10},
                                                       {.line = 4, .trigger = {.condition = "n=="}},
                                                       {.line = 4, .trigger = {.hits = "many"}}});
  REQUIRE(statuses.size() == 4);
  CHECK(statuses[0].is_active);
  CHECK(statuses[0].location == Location{game, 4, 1, 5});
  CHECK(statuses[1].problem == "there is no code at or after this line");
  CHECK(statuses[2].problem == "\"n==\" is not an expression");
  CHECK_FALSE(statuses[3].is_active);
  CHECK(cart.wait().breakpoints == std::vector{statuses[0].id});
  CHECK(cart->take_stop());
  CHECK_FALSE(cart->take_stop());
  CHECK(cart->set_breakpoints(game, {{.line = 3}})[0].id == statuses[0].id);
}

TEST_CASE("running stops at each hit in either direction") {
  DebuggedCart cart(counting_cart);
  cart.play(100);
  cart->set_breakpoints(game, {{.line = 6}});
  std::string seen;
  for (const Direction direction :
       {forwards, backwards, backwards, backwards, backwards, forwards}) {
    cart.go(Move::run, direction);
    seen += cart.value("n") + ':' + cart.value("i") + ' ';
  }
  CHECK(seen == "101:1 100:3 100:2 100:1 99:3 100:1 ");
}

TEST_CASE("a condition picks the hit, and cannot change the cart") {
  for (const char* condition : {"n==7 and i==2", "last and last.name=='foe1' and n>6",
                                "(function() n+=1 printh(n) return n==8 end)() and abs(i)==2"}) {
    CAPTURE(condition);
    DebuggedCart cart(counting_cart);
    cart->set_breakpoints(game, {{.line = 6, .trigger = {condition}}});
    cart.wait();
    CHECK(cart.value("n..':'..i") == "\"7:2\"");
    CHECK(cart.outside.terminal.output.empty());
  }
  DebuggedCart cart(counting_cart);
  cart.play(600);
  cart->set_breakpoints(game, {{.line = 6, .trigger = {"n==7"}}});
  cart.go(Move::run, backwards);
  CHECK(cart.value("n..':'..i") == "\"7:3\"");
}

TEST_CASE("a condition that fails says so, and stops") {
  DebuggedCart cart(counting_cart);
  cart->set_breakpoints(game, {{.line = 4, .trigger = {"foe.x>1"}}});
  CHECK(cart.wait().reason == Reason::breakpoint);
  CHECK(cart.log() ==
        "the condition \"foe.x>1\" failed: attempt to index global 'foe' (a nil value)\n");
}

TEST_CASE("a log point writes the hits that count, and does not stop") {
  for (const auto& [hits, expected] : {std::pair{"", "1\n2\n3\n4\n"},
                                       {"2", "2\n"},
                                       {"== 2", "2\n"},
                                       {">2", "3\n4\n"},
                                       {">=2", "2\n3\n4\n"},
                                       {"<2", "1\n"},
                                       {"<=2", "1\n2\n"},
                                       {"%2", "2\n4\n"}}) {
    DebuggedCart cart(counting_cart);
    cart->set_breakpoints(game, {{.line = 5, .trigger = {.hits = hits, .log = "{n}"}}});
    cart.play(4);
    CHECK(cart.log() == expected);
  }
  DebuggedCart cart(counting_cart);
  cart->set_breakpoints(game, {{.line = 8, .trigger = {.log = "{last.name} {{n,2}} {n.x} {"}}});
  cart.play(1);
  CHECK(cart.log() == "foe3 {1,2} <attempt to index global 'n' (a number value)> {\n");
  CHECK(cart.go(Move::run, backwards).reason == Reason::start_of_past);
  CHECK(cart.log().empty());
}

TEST_CASE("a breakpoint ends a step forwards, but not a step backwards") {
  DebuggedCart cart("function f()\n a=1\nend\nf()\nb=1");
  cart.run_to(4);
  cart->set_breakpoints(game, {{.line = 2}});
  CHECK(cart.go(Move::over).reason == Reason::breakpoint);
  cart.go(Move::out);
  CHECK(cart.walk(Move::over, 1, backwards) == Lines{4});
}

TEST_CASE("a column picks a statement, and a line stops in each of its functions") {
  DebuggedCart cart("a=1 b=2 c=3\nfunction f() d=4 end\nf()");
  CHECK(cart->breakpoint_locations(game, 1, 1).size() == 3);
  cart->set_breakpoints(game, {{.line = 1, .column = 5}, {.line = 2}});
  CHECK(cart.wait().location == Location{game, 1, 4, 7});
  CHECK(cart.walk(Move::run, 2) == Lines{2, 2});
  CHECK(cart->stack().front().name == "f");
}

TEST_CASE("a breakpoint waits for its cart to be loaded") {
  DebuggedCart cart("flip()\nload('next.p8')",
                    {{"next.p8", "pico-8 cartridge\nversion 42\n__lua__\na=1\nb=2\n"}});
  CHECK(cart->set_breakpoints("/home/next.p8", {{.line = 5}})[0].problem ==
        "the cart has not loaded this file");
  CHECK(cart.wait().location == Location{"/home/next.p8", 5, 0, 3});
  CHECK(cart->breakpoints("/home/next.p8")[0].is_active);
  CHECK(cart.walk(Move::in, 2, backwards) == Lines{4, 2});
}

TEST_CASE("arithmetic that overflows stops the cart before it") {
  for (const auto& [code, message] : {std::pair{"x+32000", "1000 + 32000 overflows to -32536"},
                                      {"-32000-x", "-32000 - 1000 overflows to 32536"},
                                      {"x*x", "1000 * 1000 overflows to 16960"},
                                      {"x/.0078125", "1000 / 0.0078 overflows to 32768"},
                                      {"x^2", "1000 ^ 2 overflows to 16960"},
                                      {"-least", "-(-32768) overflows to -32768"},
                                      {"x/0+0", ""},
                                      {"x+31767", ""},
                                      {"x<<12", ""}}) {
    DebuggedCart cart(concat("x,least=1000,0x8000\ny=", code));
    cart->set_filters({.overflows = true});
    CHECK(cart.wait().message == message);
    CHECK((cart.value("y") == "nil") == (*message != '\0'));
  }
}

TEST_CASE("an overflow can be found backwards, or allowed") {
  DebuggedCart cart("h,x=1,0 function _update60()\n h=h*331+7\n x+=1000\nend");
  cart.play(60);
  cart->set_filters({.overflows = true});
  CHECK(cart.walk(Move::run, 1, backwards) == Lines{2});
  cart->allow_overflow(game, 2);
  CHECK(cart.walk(Move::run, 1, backwards) == Lines{3});
  CHECK(cart.value("x") == "32000");
}

TEST_CASE("an error in a coroutine stops the cart while its frames are there") {
  DebuggedCart cart(R"(n=0 function _update60()
 n+=1
 coresume(cocreate(function()
  local t=n%5>0 and {}
  t.x=1
 end))
end)");
  cart.play(6);
  cart->set_filters({.caught_errors = true});
  const Stop stop = cart.wait();
  CHECK(stop.reason == Reason::caught_error);
  CHECK(stop.message == "attempt to index local 't' (a boolean value)");
  CHECK(cart.value("tostr(t)..n") == "\"false10\"");
  cart.go(Move::run);
  CHECK(cart.value("n") == "15");
  CHECK(cart.walk(Move::over, 1) == Lines{7});
  CHECK(cart.walk(Move::run, 3, backwards) == Lines{5, 5, 5});
  CHECK(cart.value("n") == "5");
}

}  // namespace cantrip::devtools::debug
