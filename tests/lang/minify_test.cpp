#include "lang/minify.h"

#include <doctest/doctest.h>

#include <set>

#include "base/concat.h"

using namespace cantrip;
using namespace cantrip::lang;

namespace {

std::string minified(const std::string& code) {
  const Result<std::string> result = minify(Source::from_file("", code));
  REQUIRE(result);
  return *result;
}

}  // namespace

TEST_CASE("comments and spacing go, except the title") {
  CHECK(minified("-- game\n-- by me\n-- notes\nx = 'a  b' --[[c]] // d\ny = { 1 }\n") ==
        "-- game\n-- by me\nx='a  b'y={1}");
  CHECK(minified("--[[a\nb]] x=1") == "x=1");
  CHECK(minified("").empty());
}

TEST_CASE("tokens that would run together stay apart") {
  CHECK(minified("x = 1 .. .5 - -y  z = t[ [[s]] ] .. ...") == "x=1 .. .5- -y z=t[ [[s]]].. ...");
  CHECK(minified("::a:: ::b:: x = 0x1 and y") == "::a::::b::x=0x1 and y");
}

TEST_CASE("the line ends that end short forms stay") {
  CHECK(minified("if (x) f(1,\n2)\n?y\ndo\n while (x) g()\nend\n") ==
        "if(x)f(1,2)\n?y\ndo while(x)g()\nend");
}

TEST_CASE("a local takes the first name that hides nothing") {
  CHECK(minified("local top=1 function f(one,two) return one,two,a end function g(one) "
                 "return one,top end") ==
        "local b=1 function f(b,c)return b,c,a end function g(a)return a,b end");
  CHECK(minified("local x=a local y=x") == "local a=a local a=a");
  CHECK(minified("repeat local done until done or a") == "repeat local b until b or a");
}

TEST_CASE("when every short name is in use, a local takes one that is used nowhere") {
  std::string calls;
  for (char first = 'a'; first <= 'z'; ++first) {
    calls += concat(first, "()");
    for (char second = 'a'; second <= 'z'; ++second) {
      if (!std::set<std::string>{"do", "if", "in", "or"}.contains({first, second})) {
        calls += concat(first, second, "()");
      }
    }
  }
  CHECK(minified("aaa()local one,two " + calls) == "aaa()local aab,aac " + calls);
}

TEST_CASE("locals whose names mean something keep them") {
  for (const char* code : {"for _ENV in t do x=1 end", "function t:f()return self end",
                           "local print=f?1", "local function _draw()end"}) {
    CHECK(minified(code) == code);
  }
}

TEST_CASE("a syntax error is not minified") { CHECK_FALSE(minify(Source::from_file("", "if"))); }
