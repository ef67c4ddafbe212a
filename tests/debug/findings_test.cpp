// What opens in the debugger at its error: a test, a monkey's finding and a recording.

#include "debugged_cart.h"
#include "devtools/monkey/monkey.h"
#include "devtools/testing/test_session.h"

namespace cantrip::devtools::debug {
namespace {

const std::string tested_cart = R"(local step=1
x=0
function _update()
 if (btn(1)) x+=step
 if (x==mget(0,0)+50) x=x.y
 sfx(0)
end)";

const std::string cart_tests = R"(cart("game.lua")
test("passes",function()
 frames(3)
end)
test("expects",function()
 hold("right")
 frames(10)
 local want=5
 want+=1
 expect(x,want)
end)
test("crashes",function()
 hold("right")
 frames(100)
end)
test("mocks",function()
 sfx=function() step+=1 end
 mget=function() return 100 end
 hold("right")
 frames(12)
 local t
 t.x=1
end)
test("looks",function()
 frames(2)
 local name="missing"
 expect_screen(name)
end))";

struct OpenedTest : DebuggedCart {
  explicit OpenedTest(const std::string& name) {
    folder.write("game.lua", tested_cart);
    attach(open_test(outside.platform, window, folder.write("game_test.lua", cart_tests), name));
  }
};

// It fails only if it is played, and at a frame that depends on the seed.
const std::string chancy_cart = R"(foe={hp=flr(rnd(5))+3}
function _update()
 if (btnp(4)) foe.hp-=1
 if (foe.hp==0) foe=nil
end
function _draw()
 print(foe.hp)
end)";

void check_opens_at_error(const std::string& script, int64_t frame) {
  DebuggedCart cart(chancy_cart, {{"found.input", script}}, {.input = "/home/found.input"});
  cart->run_input();
  CHECK(cart.wait().reason == Reason::error);
  CHECK(cart.line() == 7);
  CHECK(cart.console().frame() == frame);
  CHECK(cart.find_write(cart->target_of("foe"), backwards) == "4 foe: {hp=0} -> nil");
  CHECK(cart.find_write(cart->target_of("foe.hp"), backwards) == "3 foe.hp: 1 -> 0");
  CHECK(cart.find_write(cart->target_of("foe.hp"), backwards) == "3 foe.hp: 2 -> 1");
  CHECK(cart.console().frame() < frame);
  CHECK(cart.go(Move::run).reason == Reason::error);
  CHECK(cart.console().frame() == frame);
}

}  // namespace

TEST_CASE("a monkey's finding opens at its error, with its past") {
  DebuggedCart cart(chancy_cart);
  const MonkeyReport report =
      play_at_random(cart.outside.platform, cart.console().cart(), {.frames = 100'000});
  REQUIRE(report.fault);
  check_opens_at_error(console::write_input_script(report.fault->script), report.fault->frame);
}

TEST_CASE("a playtester's recording opens at its error, with its past") {
  DebuggedCart played(chancy_cart, {}, {.seed = Fixed::from_int(77), .record = "/home/run.input"});
  played.debugger.reset();
  for (int step = 0; !played.session->over(); ++step) {
    played.session->step({.buttons = {static_cast<uint8_t>(step % 20 < 4 ? 16 : 0)}});
  }
  REQUIRE(!played.session->finish());
  check_opens_at_error(*played.outside.fs.read("/home/run.input", 1 << 20),
                       played.console().frame());
}

TEST_CASE("the first test that fails opens at its expectation, with its past") {
  OpenedTest test("");
  const Stop stop = test.wait();
  CHECK(test.session->options().cart == game);
  CHECK(stop.message == "expected 6, found 10");
  CHECK(stop.location == Location{"/home/game_test.lua", 10, 1, 15});
  CHECK(test.list(test.scope("Locals")) == "want=6");
  CHECK(test.value("x+step") == "11");
  CHECK(test.walk(Move::over, 3, backwards) == Lines{10, 9, 8});
  CHECK(test.find_write(test->target_of("x"), backwards) == "4 x: 9 -> 10");
  CHECK(test.go(Move::run, backwards).reason == Reason::start_of_past);
  CHECK(test.go(Move::run).message == "expected 6, found 10");
}

TEST_CASE("a test whose cart fails opens in the cart") {
  OpenedTest test("crashes");
  CHECK(test.wait().location == Location{game, 5, 22, 27});
  CHECK(test.find_write(test->target_of("x"), backwards) == "4 x: 49 -> 50");
}

TEST_CASE("the past of a test has its stand-ins for the API") {
  OpenedTest test("mocks");
  CHECK(test.wait().message == "attempt to index local 't' (a nil value)");
  CHECK(test.find_write(test->target_of("x"), backwards) == "4 x: 66 -> 78");
}

TEST_CASE("a test that the runner fails has its frames") {
  OpenedTest test("looks");
  CHECK(test.wait().reason == Reason::error);
  CHECK(test.line() == 27);
  CHECK(test.value("name") == "\"missing\"");
}

TEST_CASE("a test that passes plays on, and one that is not there is refused") {
  OpenedTest test("passes");
  CHECK(test.console().frame() == 3);
  test.play(4, 2);
  CHECK(test.value("x") == "2");
  CHECK(open_test(test.outside.platform, test.window, "/home/game_test.lua", "other")
            .error()
            .describe() == "/home/game_test.lua: it has no test \"other\"");
}

}  // namespace cantrip::devtools::debug
