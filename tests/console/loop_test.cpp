#include <doctest.h>

#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::console;
using namespace cantrip::testing;

namespace {

// An empty lap costs 2 cycles, so this is 0.43 of a frame at 30 fps.
const std::string busy_work = "function work(n) for j=1,n do for i=-30000,30000 do end end end ";

}  // namespace

TEST_CASE("the first update and draw are in frame 1") {
  RunningCart cart(busy_work +
                   "function _init() work(2) printh('init') end function _update() work(1) "
                   "printh(t()) end function _draw() cls(8) end");
  CHECK(cart.frames(1) == "init\n0.0667\n");
  CHECK(cart.console.frame() == 1);
  CHECK(cart.console.picture()[0] == 8);
}

TEST_CASE("an _update60 that is defined after the start runs twice a frame") {
  RunningCart cart("function _update() function _update60() printh(stat(7)) end end");
  CHECK(cart.frames(3) == "30\n30\n30\n30\n");
}

TEST_CASE("a field of an upvalue costs as much as a field of a local") {
  RunningCart cart(R"(
    local outer = {x = 1}
    local function cost(f) local before = stat(1) f(outer) return stat(1) - before end
    local near = cost(function(own) for i = 1, 999 do own.x = own.x end end)
    local far = cost(function() for i = 1, 999 do outer.x = outer.x end end)
    printh(near > 0.01 and abs(near - far) < 0.0001))");
  CHECK(cart.frames(1) == "true\n");
}

TEST_CASE("a frame is one step at 60 fps and two at 30") {
  RunningCart fast("function _update60() n=(n or 0)+1 if(n==60) printh(t()) end");
  RunningCart slow("function _update() end");
  size_t samples = 0;
  for (int step = 0; step < 60; ++step) {
    fast.console.step({});
    slow.console.step({});
    samples += slow.console.samples().size();
  }
  CHECK(fast.console.frame() == 60);
  CHECK(fast.host.printed == "1.0333\n");
  CHECK(slow.console.frame() == 30);
  CHECK(samples == 22050);
}

TEST_CASE("callbacks may be locals of the top level, and may be swapped") {
  RunningCart cart(
      "local function _draw() printh('d') end function _update() printh(1) _update=function() "
      "printh(2) end end");
  CHECK(cart.frames(2) == "1\nd\n2\nd\n");
}

TEST_CASE("a cart ends with its code, with stop() or with a shutdown") {
  RunningCart plain("cls(3)");
  plain.frames(1);
  CHECK(plain.console.phase() == Phase::finished);
  CHECK(plain.console.picture()[0] == 3);

  RunningCart stopping("printh(1) stop() printh(2) extcmd('shutdown') printh(3)");
  CHECK(stopping.frames(5) == "1\n");
  CHECK(stopping.console.phase() == Phase::stopped);
  stopping.console.resume();
  CHECK(stopping.frames(5) == "2\n");
  CHECK(stopping.console.phase() == Phase::shut_down);
}

TEST_CASE("a heavy cart draws half as often at the same speed, and recovers") {
  const std::string code = busy_work +
                           "u,d=0,0 function _update() u+=1 if(u==40 or u==80) printh(d..' "
                           "'..stat(7)) end function _draw() d+=1 if(u<40) work(3) end";
  RunningCart cart(code);
  CHECK(cart.frames(41) == "20 15\n");
  CHECK(cart.frames(40) == "59 30\n");
  RunningCart scaled(code, {.cpu_scale = 2});
  CHECK(scaled.frames(40) == "39 30\n");
}

TEST_CASE("a slow draw is not shown until it is done") {
  RunningCart cart(busy_work + "function _draw() cls(1) work(3) cls(2) end");
  cart.frames(1);
  CHECK(cart.console.picture()[0] == 0);
  cart.frames(1);
  CHECK(cart.console.picture()[0] == 2);
}

TEST_CASE("a loop that never flips is shown, and gets time and buttons") {
  RunningCart cart("cls(4) repeat until btn(4) printh(t())");
  CHECK(cart.frames(3).empty());
  CHECK(cart.console.picture()[0] == 4);
  CHECK(cart.press(Button::o) == "0.1333\n");
}

TEST_CASE("an update that waits for a button gets it") {
  RunningCart cart("function _update() repeat until btn(4) printh('go') stop() end");
  CHECK(cart.frames(20).empty());
  CHECK(cart.press(Button::o) == "go\n");
}

TEST_CASE("flip() in a coroutine is invisible, and yield() outside one flips") {
  RunningCart cart(
      "printh(coresume(cocreate(function() flip() printh('in') end))) yield() printh(t())");
  CHECK(cart.frames(1).empty());
  CHECK(cart.frames(1) == "in\ntrue\n");
  CHECK(cart.frames(1) == "0.1\n");
}

TEST_CASE("every kind of endless loop lets a step return") {
  for (const char* code : {
           "::a:: goto a",
           "repeat until false",
           "function f() return f() end f()",
           "for x in type,1 do end",
           "run()",
           "t={1} foreach(t,function() while(1) x=1 end)",
           "x=setmetatable({},{__add=function() while(1) x=1 end})+1",
           "while(1) stat(0)",
           "flip=function() end function _update() end",
           "s=chr(peek(0,32000)) s..=s..s..s while(1) x=tonum(s)",
           "t={peek(0,32000)} while(1) add(t,1,1) deli(t,1)",
       }) {
    CAPTURE(code);
    RunningCart cart(code);
    cart.frames(3);
    CHECK(cart.console.phase() == Phase::running);
    CHECK(cart.console.frame() == 3);
  }
}

TEST_CASE("the calendar's seconds do not jump when the frame rate changes") {
  RunningCart cart("for i=1,300 do flip() end _set_fps(60) while(1) flip()");
  cart.frames(299);
  CHECK(cart.console.seconds() == 10);
  cart.frames(62);
  CHECK(cart.console.seconds() == 11);
}
