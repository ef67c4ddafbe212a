#include <doctest.h>

#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::script;
using namespace cantrip::testing;

namespace {

std::string error_of(const std::string& code, int frames = 1) {
  RunningCart cart(code);
  cart.frames(frames);
  return cart.error();
}

std::string headline_of(const std::string& code, int frames = 1) {
  const std::string error = error_of(code, frames);
  return error.substr(0, error.find('\n'));
}

}  // namespace

TEST_CASE("a runtime error shows its line and its callers") {
  const std::string error =
      error_of("function hit(a)\n a.hp-=1\nend\nfunction _update()\n hit()\nend");
  CHECK(error.starts_with("test.lua:2: attempt to index local 'a' (a nil value)\n"));
  CHECK(error.find("a.hp-=1") != error.npos);
  CHECK(error.ends_with("  test.lua:2: in 'hit'\n  test.lua:5: in '_update'"));
}

TEST_CASE("a nil name that is close to a known one gets a suggestion") {
  CHECK(headline_of("player={}\n\nplayr.x=1") ==
        "test.lua:3: 'playr' is nil; did you mean 'player'?");
  CHECK(headline_of("p={speed=1} x=p.sped+1") ==
        "test.lua:1: 'sped' is nil; did you mean 'speed'?");
  CHECK(headline_of("circfil(1,2)") == "test.lua:1: 'circfil' is nil; did you mean 'circfill'?");
  CHECK(headline_of("local lives=3 function f() return livs>0 end f()") ==
        "test.lua:1: 'livs' is nil; did you mean 'lives'?");
}

TEST_CASE("a name that the cart sets somewhere is no slip") {
  CHECK(headline_of("enemy1={} enemy2.x=1 enemy2={}") ==
        "test.lua:1: attempt to index global 'enemy2' (a nil value)");
}

TEST_CASE("a comparison names its nil operand") {
  CHECK(headline_of("if (hp>0) cls()") ==
        "test.lua:1: attempt to compare number with nil (global 'hp' is nil)");
}

TEST_CASE("an error about a computed field names its key") {
  const auto message_of = [](const std::string& code) {
    return headline_of("t={{}} e={kind='boss'} " + code).substr(sizeof "test.lua:1:");
  };
  CHECK(message_of("k=3 t[k].x=1") == "attempt to index field 't[k]' (a nil value) (k is 3)");
  CHECK(message_of("t[2].x=1") == "attempt to index field 't[2]' (a nil value)");
  CHECK(message_of("t[e.kind]()") ==
        "attempt to call field 't[e.kind]' (a nil value) (e.kind is \"boss\")");
  CHECK(message_of("local y=1 function f(x) return t[y][(x+y)*2]+1 end f(4)") ==
        "attempt to perform arithmetic on field 't[y][(x+y)*2]' (a nil value) (x is 4, y is 1)");
  CHECK(message_of("if (t[k]>0) cls()") ==
        "attempt to compare number with nil (field 't[k]' is nil; k is nil)");
  CHECK(message_of("t[#t+1]:go()") == "attempt to index field 't[#t+1]' (a nil value)");
  CHECK(message_of("t[rnd{5}].x=1") == "attempt to index field 't[...]' (a nil value)");
}

TEST_CASE("a cart that catches an error about a computed field reads Lua's own words") {
  RunningCart cart("t,k={},1 printh(select(2,coresume(cocreate(function() t[k].x=1 end))))");
  CHECK(cart.frames(1) == "[string \"cart\"]:1: attempt to index field '?' (a nil value)\n");
}

TEST_CASE("an error says when _ENV hides a global") {
  CHECK(headline_of("speed=1 function f(_ENV) x+=speed end f{x=0}") ==
        "test.lua:1: attempt to perform arithmetic on global 'speed' (a nil value) "
        "(a local _ENV hides the global 'speed')");
  CHECK(headline_of("function f(_ENV) x+=speed end f{x=0}").ends_with("(a nil value)"));
}

TEST_CASE("endless growth is a cart error, even in a coroutine") {
  for (const char* code : {
           "function f() f() f() end f()",
           "t=setmetatable({},{__index=function(t,k) return t[k]+1 end}) x=t.x",
           "s='x' while(1) s..=s",
           "t={} while(1) t={t,t}",
           "while(1) coresume(cocreate(function() t={t,chr(peek(0,9999))} end))",
       }) {
    CAPTURE(code);
    CHECK(headline_of(code, 3000) == "test.lua:1: out of memory");
  }
}

TEST_CASE("coroutines nest only so deep") {
  RunningCart cart("n=0 function f() n+=1 coresume(cocreate(f)) end f() printh(n)");
  CHECK(cart.frames(1) == "201\n");
}

TEST_CASE("garbage does not count against the limit") {
  RunningCart cart(
      "keep={} for i=1,30000 do keep[i]={1,2,3} end for i=1,30000 do junk={1,2,3,4} end "
      "printh(stat(0))",
      {.strict_memory = true});
  const double kib = std::stod(cart.frames(100));
  CHECK(kib > 1800);
  CHECK(kib < 2048);
}

TEST_CASE("objects count at PICO-8's sizes") {
  const auto bytes_of = [](const std::string& value) {
    RunningCart cart(
        "local t,x,y={},1,2 for i=1,1024 do t[i]=0 end local before=stat(0) "
        "for i=1,1024 do t[i]=" +
        value + " end printh(stat(0)-before)");
    return std::stoi(cart.frames(5));
  };
  CHECK(bytes_of("{x,y}") == 48);
  CHECK(bytes_of("{x=x,y=y}") == 72);
  CHECK(bytes_of("chr(i%32,i\\32,200)") == 20);
  CHECK(std::stod(RunningCart("printh(stat(0))").frames(1)) == doctest::Approx(23.2).epsilon(0.02));
}

TEST_CASE("a cart in play may go a quarter over the limit, with one warning") {
  const auto holding = [](int kib) {
    return "t={} for i=1," + std::to_string(kib) +
           " do t[i]=chr(peek(0,995))..1000+i end stat(0) printh('fits')";
  };
  RunningCart over(holding(2400));
  CHECK(over.frames(300) == "fits\n");
  REQUIRE(over.host.warnings.size() == 1);
  CHECK(over.host.warnings[0].find("2048 KiB") != std::string::npos);

  RunningCart strict(holding(2400), {.strict_memory = true});
  strict.frames(300);
  CHECK(strict.error().starts_with("test.lua:1: out of memory"));
  CHECK(headline_of(holding(2600), 300) == "test.lua:1: out of memory");
}

TEST_CASE("an argument that only Lua is known to reject gives one warning") {
  RunningCart cart("for i=1,3 do printh(select('#',unpack(i))) end\nprinth(costatus(nil))");
  CHECK(cart.frames(1) == "0\n0\n0\ndead\n");
  REQUIRE(cart.host.warnings.size() == 2);
  CHECK(cart.host.warnings[0].starts_with("test.lua:1: bad argument #1 to 'unpack'"));
  CHECK(cart.host.warnings[1].starts_with("test.lua:2: bad argument #1 to 'costatus'"));
}

TEST_CASE("add() clamps an index that is out of range, with a warning") {
  RunningCart cart("t={} add(t,'b',1) add(t,'c',2)\nadd(t,'d',9) add(t,'a',0) printh(t[1]..t[4])");
  CHECK(cart.frames(1) == "ad\n");
  REQUIRE(cart.host.warnings.size() == 1);
  CHECK(cart.host.warnings[0].starts_with("test.lua:2: bad argument #3 to 'add'"));
}

TEST_CASE("a repeated label and a 201st local are played with a warning") {
  RunningCart labels("goto a ::a:: printh(1) ::a:: printh(2)");
  CHECK(labels.frames(1) == "1\n2\n");
  CHECK(labels.host.warnings.size() == 1);

  RunningCart locals("local a=0 " + repeated("local a=a+1 ", 220) + "printh(a)");
  CHECK(locals.frames(1) == "220\n");
  CHECK(locals.host.warnings.size() == 1);
  CHECK(headline_of(repeated("local a=1 ", 300)).find("254 values") != std::string::npos);
}

TEST_CASE("an old form is played with a warning") {
  RunningCart cart("x=2\nlocal x+=1 printh(x)");
  CHECK(cart.frames(1) == "3\n");
  REQUIRE(cart.host.warnings.size() == 1);
  CHECK(cart.host.warnings[0].starts_with("test.lua:2: today's PICO-8 rejects '+='"));
}

TEST_CASE("the main loop goes on when a cart takes away what it calls") {
  RunningCart cart("function _update60() _update60,flip=nil,1 end function _draw() printh(1) end");
  CHECK(cart.frames(3) == "1\n1\n1\n");
  CHECK(cart.host.warnings.size() == 2);
}

TEST_CASE("the main loop calls a table that stands in for flip") {
  RunningCart cart(
      "flip=setmetatable({},{__call=function() printh(1) __flip() end}) function _draw() end");
  CHECK(cart.frames(2) == "1\n1\n");
  CHECK(cart.host.warnings.empty());
}

TEST_CASE("long chains compile, and too many values at once is an error") {
  RunningCart sum("a=1 printh(a" + repeated("+a", 3000) + ")");
  CHECK(sum.frames(1) == "3001\n");
  CHECK(headline_of("\nprint(1" + repeated(",1", 300) + ")")
            .starts_with("test.lua:2: this function needs"));
}
