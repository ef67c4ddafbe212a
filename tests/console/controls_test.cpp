#include <doctest.h>

#include "base/concat.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::console;
using namespace cantrip::testing;

namespace {

const Input holding_o{.buttons = {bit(Button::o)}};

}  // namespace

TEST_CASE("btnp repeats after 15 frames and then every 4") {
  RunningCart cart("n=0 function _update() n+=1 if(btnp(4)) printh(n) end");
  CHECK(cart.frames(25, holding_o) == "1\n16\n20\n24\n");
  RunningCart fast("n=0 function _update60() n+=1 if(btnp(4)) printh(n) end");
  CHECK(fast.frames(40, holding_o) == "1\n31\n39\n");
  RunningCart never("poke(0x5f5c,255) function _update() if(btnp(4)) printh('x') end");
  CHECK(never.frames(40, holding_o) == "x\n");
}

TEST_CASE("each of eight players has buttons") {
  RunningCart cart("printh(btn()) printh(btn(5,7)) printh(btn(5,8))");
  CHECK(cart.frames(1, {.buttons = {1, 2, 0, 0, 0, 0, 0, 32}}) == "513\ntrue\nfalse\n");
}

TEST_CASE("a tap between two samples is seen once") {
  RunningCart cart("function _update() printh(btn(4)) end");
  cart.console.step({});
  cart.console.step(holding_o);
  CHECK(cart.frames(2) == "false\ntrue\nfalse\n");
}

TEST_CASE("the mouse and keyboard need switching on") {
  Input input{.mouse_x = 5, .mouse_y = -2, .mouse_buttons = 1, .wheel = 1, .typed = "a"};
  input.keys[44] = true;
  const std::string report =
      "flip() printh(stat(32)..stat(33)..stat(34)..tostr(stat(28,44))..stat(31)..tostr(btn(4)))";
  CHECK(RunningCart(report).frames(2, input) == "000falsefalse\n");
  CHECK(RunningCart("poke(0x5f2d,3) " + report).frames(2, input) == "5-21trueatrue\n");
}

TEST_CASE("the pause menu stops the cart, and keeps its presses from it") {
  RunningCart cart("function _update() if(btn(4)) printh('o') end function _draw() cls(1) end");
  cart.frames(1);
  cart.press(Button::pause);
  CHECK(cart.console.phase() == Phase::paused);
  CHECK(cart.console.picture()[64 * 128 + 23] == 7);
  CHECK(cart.console.ram()[0x6000 + 64 * 64 + 11] == 0x11);
  CHECK(cart.frames(5, holding_o).empty());
  CHECK(cart.console.phase() == Phase::running);
  CHECK(cart.console.picture()[64 * 128 + 23] == 1);
}

TEST_CASE("a cart can swallow a press of pause, but not a long one") {
  RunningCart cart("function _update() poke(0x5f30,1) if(btnp(6)) printh('p') end");
  cart.frames(1);
  CHECK(cart.press(Button::pause) == "p\n");
  CHECK(cart.console.phase() == Phase::running);
  cart.frames(16, {.buttons = {bit(Button::pause)}});
  CHECK(cart.console.phase() == Phase::paused);
}

TEST_CASE("a cart sees the pause button in time to cancel the menu") {
  for (const std::string update : {"_update", "_update60"}) {
    for (const int idle_steps : {0, 1}) {
      CAPTURE(update);
      RunningCart cart("function " + update + "() if(btn(6)) poke(0x5f30,1) printh('seen') end");
      cart.frames(2);
      for (int step = 0; step < idle_steps; ++step) cart.console.step({});
      cart.console.step({.buttons = {bit(Button::pause)}});
      CHECK(cart.frames(3) == "seen\n");
      CHECK(cart.console.phase() == Phase::running);
    }
  }
}

TEST_CASE("a cart that reads the keyboard can take the letter p") {
  RunningCart cart(
      "poke(0x5f2d,1) function _update() while stat(30) do local c=stat(31) printh(c) "
      "if (c=='p') poke(0x5f30,1)\n end end");
  cart.frames(1);
  CHECK(cart.frames(1, {.buttons = {bit(Button::pause)}, .typed = "p"}).starts_with("p\n"));
  cart.frames(2);
  CHECK(cart.console.phase() == Phase::running);
}

TEST_CASE("a slow loop of the cart's own gets time to take the letter p") {
  const Input letter{.buttons = {bit(Button::pause)}, .typed = "p"};
  for (const std::string ending : {"flip()", ""}) {
    for (const int frames_before : {4, 5, 6}) {
      for (const std::string wanted : {"p", "q"}) {
        INFO(ending, " ", frames_before, " ", wanted);
        RunningCart cart(concat("poke(0x5f2d,1) ::_:: if (stat(31)=='", wanted,
                                "') poke(0x5f30,1)\nfor i=1,330 do cls() end ", ending, " goto _"));
        cart.frames(frames_before);
        cart.console.step(letter);
        cart.frames(4);
        CHECK(cart.console.phase() == (wanted == "p" ? Phase::running : Phase::paused));
      }
    }
  }
}

TEST_CASE("the menu opens for a cart that never reads what is typed") {
  for (const auto& [loop, frames] : {std::pair{"flip()", 0}, {"", 7}}) {
    RunningCart cart(std::string("poke(0x5f2d,1) ::_:: ") + loop + " goto _");
    cart.frames(2);
    cart.frames(1, {.buttons = {bit(Button::pause)}, .typed = "p"});
    cart.frames(frames);
    CHECK(cart.console.phase() == Phase::paused);
  }
}

TEST_CASE("a menu item hears left, right and a choice") {
  RunningCart cart(
      "n=0 menuitem(1,'item',function(b) printh(b) n+=1 menuitem(nil,'n'..n) return n<3 end) "
      "function _update() end");
  cart.frames(1);
  cart.press(Button::pause);
  cart.press(Button::down);
  CHECK(cart.press(Button::right) == "2\n");
  CHECK(cart.press(Button::x) == "112\n");
  CHECK(cart.console.phase() == Phase::paused);
  CHECK(cart.press(Button::o) == "112\n");
  CHECK(cart.console.phase() == Phase::running);
}

TEST_CASE("a menu item keeps its callback when relabelled, but not when removed") {
  const auto choose_after = [](const std::string& change) {
    RunningCart cart("menuitem(1,'a',function() printh('chosen') end) " + change +
                     " function _update() end");
    cart.frames(1);
    cart.press(Button::pause);
    cart.press(Button::down);
    return cart.press(Button::o);
  };
  CHECK(choose_after("menuitem(1,'b')") == "chosen\n");
  CHECK(choose_after("menuitem(1) menuitem(1,'b')") == "");
}

TEST_CASE("pause gets out of a menu item that never ends") {
  RunningCart cart(
      "menuitem(1,'hang',function() while(1) x=1 end) function _update() printh('on') end");
  cart.frames(1);
  for (const Button button : {Button::pause, Button::down, Button::o, Button::pause}) {
    cart.press(button);
  }
  CHECK(cart.press(Button::o) == "on\non\n");
}
