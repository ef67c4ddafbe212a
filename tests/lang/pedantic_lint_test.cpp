#include "lang/pedantic_lint.h"

#include <doctest/doctest.h>

#include "base/concat.h"
#include "lang/parser.h"

using namespace cantrip;
using namespace cantrip::lang;

namespace {

std::string pedantry(const std::string& code) {
  const Source source = Source::from_file("", code);
  const Result<lang::Tree> tree = parse(source);
  REQUIRE(tree);
  std::string text;
  for (const Warning& warning : pedantic_lint(source, *tree, SymbolIndex(*tree))) {
    CHECK(warning.is_pedantic);
    text += concat(text.empty() ? "" : "\n", warning.place.line, ": ", warning.message);
  }
  return text;
}

}  // namespace

TEST_CASE("a global that is never read is reported") {
  CHECK(pedantry("score=0 function _update()\nscroe=score+1 end") ==
        "2: 'scroe' is set but never read; did you mean 'score'?");
  CHECK(pedantry("lives=3\nlives=2") == "1: 'lives' is set but never read");
  CHECK(pedantry("function _init() pos_y=pos_x end") == "1: 'pos_y' is set but never read");
  CHECK(pedantry("lives=3 -- check: ok").empty());
  CHECK(pedantry("_spare=1 black,red=0,8 cls(red)").empty());
}

TEST_CASE("a global that _ENV may read is not reported") {
  CHECK(pedantry("hp=1 for k in all(split'hp,mp') do print(_ENV[k]) end").empty());
  CHECK(pedantry("function level1() end _ENV['level'..1]()").empty());
  CHECK(pedantry("for _ENV in all({}) do hp=1 end print(t.hp)").empty());
}

TEST_CASE("a function that is never used is reported") {
  CHECK(pedantry("function f(n) f(n-1) end") == "1: the function 'f' is never used");
  CHECK(pedantry("function p:jump() end") == "1: the function 'p:jump' is never used");
  CHECK(pedantry("function p.jump() end p[s or 'jump']()").empty());
  CHECK(pedantry("function f() end menuitem(1,'',f) function _draw() end").empty());
  CHECK(pedantry("function sgn() end function p.__add() end print({go=function() end})").empty());
}

TEST_CASE("a near miss of a callback is reported") {
  CHECK(pedantry("function _darw() end") == "1: '_darw' is never called; did you mean '_draw'?");
  CHECK(pedantry("function update() end").ends_with("did you mean '_update'?"));
  CHECK(pedantry("function _drw() end function _draw() end").empty());
  CHECK(pedantry("function draw() end draw()").empty());
}

TEST_CASE("a function that is defined twice is reported") {
  CHECK(pedantry("function _init() end\nfunction _init() end") ==
        "2: '_init' is defined again, which replaces the function on line 1");
  CHECK(
      pedantry("function a.f() end\nfunction a:f() end a.f()").starts_with("2: 'a.f' is defined"));
  CHECK(pedantry("function _init() end old=_init function _init() old() end").empty());
  CHECK(pedantry("function a.f() end a={} function a.f() end function b.f() end a.f()").empty());
  CHECK(pedantry("if x then function _init() end else function _init() end end").empty());
}

TEST_CASE("a repeated key is reported") {
  CHECK(pedantry("print{x=1,\nx=2}") == "2: this table already has the key 'x', on line 1");
  CHECK(pedantry("print{x=1,['x']=2}") == "1: this table already has the key 'x', on line 1");
  CHECK(pedantry("print{[-1]=1,[-1]=2}") == "1: this table already has the key '-1', on line 1");
  CHECK(pedantry("print{7,8,\n[2]=9}") == "2: this table already has the key '2', on line 1");
  CHECK(pedantry("print{[2]=9,7,\n8}") == "2: this table already has the key '2', on line 1");
  CHECK(pedantry("print{[0]=6,7,x=1,8,[3]=9,[-3]=9,[true]=1,[false]=2}").empty());
  CHECK_FALSE(pedantry("print{[16]=1,[0x10]=2}").empty());
  CHECK(pedantry("print{[2]=1,['2']=2,[rnd()]=3,[rnd()]=4,{x=1},x=2}").empty());
}

TEST_CASE("an API function that is overwritten and then called is reported") {
  CHECK(pedantry("time=0\nfunction _draw() print(time()) end") ==
        "2: 'time' is called, but line 1 gives that name a value that is not a function");
  CHECK_FALSE(pedantry("local count=0 count({})").empty());
  CHECK(pedantry("t=0 t+=1 print(t)").empty());
  CHECK(pedantry("print(t()) t=0").empty());
  CHECK(pedantry("for _ENV in all({}) do t=0 end print(t())").empty());
}
