#include <doctest.h>

#include "lua/value.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::console;
using namespace cantrip::testing;

TEST_CASE("run() keeps upper memory and the parameter, and nothing of Lua") {
  RunningCart cart(
      "printh(@0x8000 ..stat(6)..tostr(x)..@0) x=1 poke(0,9) poke(0x8000,@0x8000+1) if(@0x8000==1) "
      "run('p') else run()");
  CHECK(cart.frames(3) == "0[nil]0\n1p[nil]0\n2p[nil]0\n");
}

TEST_CASE("load() passes a parameter, and a breadcrumb leads back") {
  RunningCart cart("printh('hub '..stat(6)) load('level','home','7')", {.parameter = "first"});
  cart.host.carts["level"] = cart_of("printh(stat(100)..stat(6)) extcmd('go_back')", "level");
  CHECK(cart.frames(3) == "hub first\nhome7\nhub first\n");
}

TEST_CASE("a call that cannot be carried out says so once, and the cart goes on") {
  RunningCart cart("for i=1,2 do printh((load('nowhere'))) serial(5,0,1) extcmd('dance') end");
  CHECK(cart.frames(3) == "false\nfalse\n");
  CHECK(cart.host.warnings.size() == 3);
}

TEST_CASE("cstore() changes what reload() and run() see") {
  RunningCart cart(
      "printh(@0) if(@0==0) poke(0,5) cstore(0,0,1) poke(0,6) printh(reload(0,0,1)..@0) run()");
  CHECK(cart.frames(2) == "0\n15\n5\n");
}

TEST_CASE("cartdata is written when it changes, by poke too") {
  RunningCart cart("printh(cartdata('game')) printh(dget(1)) poke4(0x5e04,dget(1)+1.5) run()");
  CHECK(cart.frames(2) == "false\n0\ntrue\n1.5\n");

  RunningCart playing("cartdata('game') dset(0,1) function _update() end");
  playing.frames(30);
  CHECK(playing.host.saves.at("game")[2] == 1);
}

TEST_CASE("a bad id still saves, under a name of its own that is no path") {
  RunningCart cart("cartdata('../x') dset(0,1) cartdata('..!x') dset(0,2) printh(cartdata())");
  CHECK(cart.frames(3) == "false\n");
  cart.console.flush_saves();
  REQUIRE(cart.host.saves.size() == 2);
  for (const auto& [id, data] : cart.host.saves) CHECK(id.starts_with("___x-"));
  REQUIRE(cart.host.warnings.size() == 1);
  CHECK(cart.host.warnings[0].starts_with("test.lua:1: bad argument #1 to 'cartdata'"));
}

TEST_CASE("the seed acts as srand() does") {
  CHECK(RunningCart("printh(tostr(rnd(1),1))", {.seed = Fixed::from_int(1)}).frames(1) ==
        "0x0000.14b7\n");
}

TEST_CASE("reading another cart spends work by the size of its files") {
  const auto calls_in_a_frame = [](const std::string& call, size_t included_size) {
    RunningCart cart("while true do printh'' " + call + " end");
    const std::string included = "x=1\n-->8\n" + std::string(included_size, ' ');
    cart.host.carts["other"] =
        *cart::load_cart("other.lua", "#include a.lua:0\n", [&](const auto& name) {
          return Result<cart::IncludedFile>(cart::IncludedFile{name, included});
        });
    return cart.frames(1).size();
  };
  for (const char* call : {"reload(0,0,1,'other')", "cstore(0,0,1,'other')"}) {
    CHECK(calls_in_a_frame(call, 100) > 10);
    CHECK(calls_in_a_frame(call, 4 << 20) == 1);
  }
}
