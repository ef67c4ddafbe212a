#include <doctest/doctest.h>

#include "base/fixed_text.h"
#include "lang/minify/literals.h"
#include "lang/minify/minify.h"
#include "support/running_cart.h"

using namespace cantrip;

namespace {

std::string minified(const std::string& code, const lang::MinifyOptions& options = {}) {
  const Result<std::string> result = lang::minify(Source::from_file("", code), options);
  REQUIRE(result);
  return *result;
}

// In a library every global is in use and may have any value.
std::string as_library(const std::string& code) { return minified(code, {.is_library = true}); }

// Minifies code as the body of a game's _draw, in which the one-letter globals may have any value.
std::string in_game(const std::string& code) {
  const std::string head = "function _draw()";
  std::string body = minified(head + code + "\nend --preserve: a,b,c,f,g,t,x,y,z");
  REQUIRE(body.starts_with(head));
  body = body.substr(head.size(), body.rfind("end") - head.size());
  return body.substr(0, body.find_last_not_of(" \n") + 1);
}

// Checks that a cart prints the same when its first part is replaced by `small`.
void check_output(const std::string& code, const std::string& small, const std::string& rest = "") {
  CAPTURE(small);
  testing::RunningCart before(code + "\n" + rest);
  const std::string wanted = before.frames(2);
  CHECK_FALSE(wanted.empty());
  CHECK(before.error().empty());
  CHECK(testing::RunningCart(small + "\n" + rest).frames(2) == wanted);
}

// Checks that renaming everything takes away one word and leaves the output as it was.
void check_renaming(const std::string& code, const std::string& word_that_goes) {
  const std::string small = minified(code, {.renames_all = true});
  CAPTURE(small);
  testing::RunningCart before(code);
  CHECK(testing::RunningCart(small).frames(2) == before.frames(2));
  CHECK(before.error().empty());
  CHECK(small.find(word_that_goes) == std::string::npos);
}

}  // namespace

TEST_CASE("comments and spacing go, except the title and comments to keep") {
  CHECK(as_library("-- game\n-- by me\n-- notes\nf ( 'a  b' ) --[[c]] // d\n--keep: mine\n") ==
        "-- game\n-- by me\n-- mine\nf\"a  b\"");
  CHECK(minified("").empty());
  CHECK_FALSE(lang::minify(Source::from_file("", "if")));
}

TEST_CASE("tokens that would run together stay apart") {
  CHECK(as_library("f(1 ..x.. .5- -y, ... .. ...)") == "f(1 ..x.. .5- -y,... .. ...)");
  CHECK(as_library("x+=0 b();(f or g)()") == "x+=0 b();(f or g)()");
}

TEST_CASE("each rewrite gives its shorter form") {
  CHECK(in_game("f((a*b)+c,t['k'],60*60,(g()))") == "f(a*b+c,t.k,3600,(g()))");
  CHECK(in_game("x=x-a+b") == "x-=a-b");
  CHECK(in_game("x=1 y=2 z=nil") == "x,y,z=1,2");
  CHECK(in_game("if not (a==b) then f() else g() end") == "if(a~=b)f()else g()");
  CHECK(in_game("if a then x=1 else x=2 end") == "x=a and 1or 2");
  CHECK(in_game("local d=x*x return sqrt(d)") == "return sqrt(x*x)");
  CHECK(in_game("sfx(3) print(flr(a/b),1)") == "sfx\"3\"?a\\b,1");
  CHECK(minified(
            "speed=2 function unused() end function go() f(speed) end function _draw() go() end") ==
        "function _draw()f(2)end");
}

TEST_CASE("an empty else is never made short") {
  CHECK(in_game("if a then f() else end g()").ends_with("g()"));
}

TEST_CASE("the argument of stat() stays a number") {
  CHECK(in_game("f(stat(16))") == "f(stat(16))");
}

TEST_CASE("keys are added in the same order if the cart can see it") {
  CHECK(in_game("a.x=1 a.y=2 f(pairs)") == "a.y,a.x=2,1f(pairs)");
}

TEST_CASE("what could change the cart stays as it is") {
  for (const char* code : {"x=1y=x", "x=1y=f()", "f(1/0,5%-2,1<<-1)", "for _ENV in f do x=1end",
                           "f(a*(b+c),(-a)^2)"}) {
    CHECK(in_game(code) == code);
  }
  CHECK(in_game("x=1 --[[no-merge]] y=2") == "x=1y=2");
  CHECK(minified("local function _draw()end") == "local function _draw()end");
  CHECK(minified("function f() end") == "function f()end");
}

TEST_CASE("the main loop sees what it saw of the top level") {
  for (const char* code :
       {"function _draw() printh(1) end o={} do local _ENV=o x=1 end",
        "local function flip() printh(1) yield() end function _draw() printh(2) end",
        "function f() printh(type(flip)) end local flip=1 f()"}) {
    check_output(code, minified(code));
    check_output(code, minified(code, {.renames_all = true}));
  }
  // PICO-8 appends its main loop to the code, and no statement may follow a `return`.
  CHECK(minified("f() do return end") == "f()do return end");
}

TEST_CASE("a local is still read before the call that changes it") {
  const std::string code = "local a=1 function f() a+=1 return 1 end printh((true and a)+f())";
  check_output(code, minified(code));
}

TEST_CASE("a library works with the cart that includes it") {
  const auto check = [](const std::string& library, const std::string& cart) {
    check_output(library, as_library(library), cart);
  };
  check("local size=2 local function twice(a) return a*2 end", "printh(twice(size))");
  check("do local a=rnd() x=a*a end",
        "for k in all(split('a,c,e,d,l,n,o,r,x')) do _ENV[k]=1 end "
        "printh(a+c+e+d+l+n+o+r+x)");
  check("n=1 local a=2 x=n local n=3", "printh(x)");
  check("local self=1 o={} function o.f(a) return self end", "printh(o.f(2))");
  check("function scale(v,a,b) return v*(a/b) end",
        "printh(scale(setmetatable({3},{__mul=function(v,k) return v[1]*k end}),4,2))");
}

TEST_CASE("a cart that never waits for a frame keeps its cycles") {
  CHECK(minified("::a:: x=1 y=2*3 goto a").find("x=1y=2*3") != std::string::npos);
}

TEST_CASE("every numeral reads back as its number") {
  for (int64_t raw = INT32_MIN; raw <= INT32_MAX; raw += 65521) {
    const Fixed value = Fixed::from_raw(raw);
    REQUIRE(parse_number(lang::minifier::shortest_numeral(value)) == value);
  }
}

TEST_CASE("renaming respects strings, pairs and _ENV") {
  check_renaming("o={health=1,other=2} k=split'health' printh(o[k[1]]+o.other)", "other");
  check_renaming("o={lvl1=1,other=2} for i=1,1 do printh(o['lvl'..i]+o.other) end", "other");
  check_renaming("function list(t) for k in pairs(t) do printh(k) end end list{one=1,two=2} list{}",
                 "list");
  check_renaming("o={speed=1} do local p,_ENV=printh,o speed+=1 p(speed) end printh(o.speed)",
                 "speed");
  check_renaming("function go() printh(1) end other='go' other..='' _ENV[other]()", "other");
}

TEST_CASE("renaming follows the hints") {
  check_renaming("o={health=1} printh(o[(split--[[member]]'health,b')[1]])", "health");
  check_renaming("health=1 printh(_ENV[--[[$global]]'health'])", "health");
  check_renaming(
      "--$def-alias: kv = split (member=string)s,\no={} "
      "for p in all(split--[[$language::kv]]'health=1,mana=health2') do "
      "p=split(p,'=') o[p[1]]=p[2] end printh(o.health..o.mana)",
      "mana");
  const std::string lookup = " printh(o[chr(104,112)]+o.other)";
  check_renaming("--preserve: *.*, !*.oth*\no={hp=1,other=2}" + lookup, "other");
  check_renaming("o={--[[preserve]]hp=1,other=2}" + lookup, "other");
  check_renaming("local --[[preserve-keys]]o={hp=1} o.other=2" + lookup, "preserve");
  check_renaming("--[[const]] debug=false f=_ENV if (debug) printh'trace'\nprinth(1)", "trace");
  CHECK(minified("function --[[rename::zz]]f() end f() f()", {.renames_all = true}) ==
        "function zz()end zz()zz()");
}
