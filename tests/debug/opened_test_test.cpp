#include "debugged_cart.h"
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

}  // namespace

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
