#include "debugged_cart.h"

namespace cantrip::devtools::debug {
namespace {

const std::string writing_cart = R"(local lives=3
hp,n,foes=10,0,{{x=1},{x=2}}
function hurt(by)
 hp-=by
end
function _update60()
 n+=1
 if (n%20==0) hurt(n/20)
 if (n==30) foes[2].x=7
 if (n==31) foes[1].x=8
 if (n==32) rawset(foes[2],"x",9)
 if (n==33) add(foes,{})
 if (n==34) lives-=1
 if (n==35) poke(0x4300,5)
 if (n==36) memset(0x42ff,6,2)
 hp=hp
end)";

}  // namespace

TEST_CASE("the last change of a variable, a field or an address is found") {
  DebuggedCart cart(writing_cart);
  cart.play(50);
  const auto changes_of = [&](const std::string& code) {
    cart->seek(50);
    const Result<Target> target = cart->target_of(code);
    std::string changes;
    do {
      changes += cart.find_write(target, backwards) + '\n';
    } while (cart->stop()->reason == Reason::write);
    return changes;
  };
  CHECK(changes_of("hp") ==
        "4 hp: 9 -> 7\n4 hp: 10 -> 9\n2 hp: nil -> 10\n2 nothing has changed hp\n");
  CHECK(changes_of("foes[2].x") ==
        "11 foes[2].x: 7 -> 9\n9 foes[2].x: 2 -> 7\n2 foes[2].x: nil -> 2\n"
        "2 nothing has changed foes[2].x\n");
  CHECK(changes_of("foes[#foes]") ==
        "12 foes[#foes]: nil -> {}\n12 nothing has changed foes[#foes]\n");
  CHECK(changes_of("lives") == "13 lives: 3 -> 2\n1 lives: 3\n1 nothing has changed lives\n");
  CHECK(changes_of("@0x4300") ==
        "15 0x4300: 5 -> 6\n14 0x4300: 0 -> 5\n14 nothing has changed 0x4300\n");
  CHECK(changes_of("0x4301") == "0 nothing has changed 0x4301\n");
  CHECK_FALSE(cart->target_of("hp+1"));
  CHECK_FALSE(cart->target_of("hp.x"));
}

TEST_CASE("the next change is found past breakpoints, and the cart stops before it") {
  DebuggedCart cart(writing_cart);
  cart.run_to(7);
  cart->set_breakpoints(game, {{.line = 7}});
  const Result<Target> hp = cart->target_of(cart.scope("Globals"), "hp");
  CHECK(cart.find_write(hp, forwards) == "4 hp: 10 -> 9");
  CHECK(cart.value("hp") == "10");
  CHECK(cart.find_write(hp, forwards) == "4 hp: 9 -> 7");
  CHECK(cart.value("by") == "2");
}

TEST_CASE("a watchpoint's condition and log see the new value") {
  DebuggedCart cart(writing_cart);
  cart.run_to(7);
  const Target hp = *cart->target_of("hp");
  const auto statuses = cart->set_watchpoints({{hp, {.log = "{hp} by {by}"}}, {hp, {"hp<5"}}});
  CHECK(cart.go(Move::run).breakpoints == std::vector{statuses[1].id});
  CHECK(cart.log() == "9 by 1\n7 by 2\n4 by 3\n");
  CHECK(cart.go(Move::run).message == "hp: 4 -> 0");
  CHECK(cart.log() == "0 by 4\n");
  CHECK(cart.go(Move::run, backwards).message == "hp: 7 -> 4");
}

TEST_CASE("a local leads back to its declaration, and a parameter to its call") {
  DebuggedCart cart(R"(function half(x)
 return x/2
end
function f(p)
 local a=half(p)
 for i=1,2 do
  a+=i
 end
 local function g() a=0 end
 g()
 done=1
end
f(8)
f(8))");
  cart.run_to(11, "done");
  const Result<Target> a = cart->target_of(cart.scope("Locals"), "a");
  CHECK(cart.find_write(a, backwards) == "9 a: 7 -> 0");
  CHECK(cart.find_write(a, backwards) == "7 a: 5 -> 7");
  const Result<Target> i = cart->target_of("i");
  CHECK(cart.find_write(i, backwards) == "6 i: 2");
  CHECK(cart.find_write(a, backwards) == "7 a: 4 -> 5");
  CHECK(cart.find_write(a, backwards) == "5 a: 4");
  cart.run_to(7);
  CHECK(cart.find_write(cart->target_of("p"), backwards) == "5 p: 8");
  CHECK(cart.value("done") == "1");
}

TEST_CASE("an upvalue is told from that of another closure") {
  DebuggedCart cart(R"(function counter(n)
 return function() n+=1 end
end
a,b=counter(0),counter(100)
a()
b()
z=1)");
  cart.run_to(7);
  CHECK(cart.find_write(cart->target_of(cart->evaluate("a")->children, "n"), backwards) ==
        "2 n: 0 -> 1");
}

TEST_CASE("a field is followed through __newindex, an object key and collections") {
  DebuggedCart cart(R"(real,key={},{}
proxy=setmetatable({},{__newindex=real})
proxy.x=1
real[key]=2
for i=1,20000 do local junk={i} end
proxy.x=3
z=1)");
  cart.run_to(7);
  const Result<Target> x = cart->target_of("real.x");
  CHECK(cart.find_write(x, backwards) == "6 real.x: 1 -> 3");
  CHECK(cart.find_write(cart->target_of("real[key]"), backwards) == "4 real[key]: nil -> 2");
  CHECK(cart.find_write(x, backwards) == "3 real.x: nil -> 1");
}

TEST_CASE("a pixel leads to the call that drew it, even over the same colour") {
  DebuggedCart cart(R"(pset(100,100,9)
function _draw()
 clip(0,0,64,64)
 rectfill(0,0,63,63,1)
 circfill(20,20,5,8)
 rectfill(40,0,50,9,1)
 spr(0,16,16)
 poke(0x6000+64*60,0x11)
 memcpy(0x6000+64*61,0x6000+64*20,16)
end)");
  cart.play(20);
  const std::vector<uint8_t> state = cart.console().save_state();
  const auto line_for = [&](int x, int y) {
    cart->seek(20);
    cart->find_pixel(x, y);
    return cart.wait().reason == Reason::pixel ? cart.line() : 0;
  };
  CHECK(line_for(5, 5) == 4);
  CHECK(line_for(45, 5) == 6);
  CHECK(cart.console().frame() == 10);
  CHECK(line_for(1, 60) == 8);
  CHECK(line_for(20, 61) == 9);
  CHECK(line_for(100, 100) == 1);
  CHECK(line_for(101, 100) == 0);
  CHECK((cart.console().save_state() == state));
  CHECK(line_for(128, 0) == 0);

  CHECK(line_for(20, 20) == 5);
  CHECK(cart->picture()[20 * screen_size + 20] == 1);
  cart.go(Move::over);
  CHECK(cart->picture()[20 * screen_size + 20] == 8);
}

TEST_CASE("a pixel is found through the screen mode") {
  DebuggedCart cart("poke(0x5f2c,3)\npset(10,20,7)\npset(20,40,8)");
  cart.wait();
  cart->find_pixel(21, 41);
  cart.wait();
  CHECK(cart.line() == 2);
}

}  // namespace cantrip::devtools::debug
