#include "lang/lint.h"

#include <doctest/doctest.h>

#include "base/concat.h"
#include "lang/parser.h"
#include "support/repeated.h"

using namespace cantrip;
using namespace cantrip::lang;

namespace {

std::string warnings(const std::string& code) {
  const Source source = Source::from_file("", code);
  const Result<lang::Tree> tree = parse(source);
  REQUIRE(tree);
  std::string text;
  for (const Warning& warning : lint(source, *tree)) {
    text += concat(text.empty() ? "" : "\n", warning.place.line, ": ", warning.message);
  }
  return text;
}

}  // namespace

TEST_CASE("a global that is never set is reported once") {
  CHECK(warnings("player=1\nprint(playr)\nprint(playr)") ==
        "2: 'playr' is read but never set; did you mean 'player'?");
  CHECK(warnings("function f(speed) return sped end") ==
        "1: 'sped' is read but never set; did you mean 'speed'?");
  CHECK(warnings("score+=1") == "1: 'score' is read but never set");
  CHECK(warnings("if (won) cls()") == "1: 'won' is read but never set");
  CHECK(warnings("t={hp=1} print(hp)") == "1: 'hp' is read but never set");
}

TEST_CASE("globals that the console or a later line sets are fine") {
  CHECK(warnings("function f() return later,\x97,_pausemenu,_update60 end later=1").empty());
}

TEST_CASE("names that may come through _ENV are fine") {
  CHECK(warnings("for _ENV in all({{hp=1}}) do print(hp) end").empty());
  CHECK(warnings("for k in all(split'hp,mp') do _ENV[k]=0 end print(mp)").empty());
  CHECK(warnings("function fill(t) t[chr(@0)]=1 end fill(_ENV) print(x)").empty());
  CHECK(warnings("for _ENV in all({{hp=1}}) do print(mp) end") == "1: 'mp' is read but never set");
}

TEST_CASE("a nil that looks meant is fine, unless it looks like a typo") {
  CHECK(warnings("repeat cls(shade or 0,_) until forever cls=debug_cls").empty());
  CHECK(warnings("shade=1 cls(shde or 0)") ==
        "1: 'shde' is read but never set; did you mean 'shade'?");
}

TEST_CASE("a local that is never read is reported") {
  CHECK(warnings("local a,b=1,2\na=b") == "1: the local 'a' is never read");
  CHECK(warnings("local function f() end") == "1: the local 'f' is never read");
  CHECK(warnings("local a,b=t() a=1") ==
        "1: the local 'a' is never read\n1: the local 'b' is never read");
  CHECK(warnings("local a,b,c=t() local _d function f(e) for i=1,b do end end").empty());
}

TEST_CASE("surplus arguments are reported only for the real API") {
  CHECK(warnings("max(1,2,3)") == "1: 'max' takes at most 2 arguments but is given 3");
  CHECK(warnings("?1,2,3,4,5") == "1: 'print' takes at most 4 arguments but is given 5");
  CHECK(warnings("max(1,2) poke(1,2,3,4,5)").empty());
  CHECK(warnings("max(1,2,3) function max() end local min=t min(1,2,3)").empty());
}

TEST_CASE("a numeral that does not fit is reported") {
  CHECK(warnings("a=40000").starts_with("1: 40000 overflows and becomes -25536"));
  CHECK(warnings("a=32768").starts_with("1: 32768 overflows"));
  CHECK(warnings("a=-32769").starts_with("1: 32769 overflows"));
  CHECK(warnings("a=0x10000").starts_with("1: 0x10000 overflows and becomes 0"));
  CHECK(warnings("poke(65536,1)").starts_with("1: 65536 overflows"));
  CHECK(warnings("a=32767.99,-32768,0xffff.ffff,0x00001,@40000,a&65535").empty());
  CHECK(warnings("poke(32768+1,1) fillp(42405)").empty());
}

TEST_CASE("characters pasted from a web page are reported") {
  CHECK(warnings("\u00a0x='\u00a0'") == "1: a no-break space is read as part of a name; retype it");
  CHECK(warnings("x=\u22121") == "1: a long dash is read as part of a name; retype it");
  CHECK(warnings("\ufeffcls()").starts_with("1: an invisible character"));
  CHECK(warnings("btn(\x97\ufe0f)").starts_with("1: an invisible character"));
  CHECK(warnings("btn(\u2b05)").starts_with("1: a button's symbol that has lost"));
}

TEST_CASE("warnings stop at a limit, and say so") {
  const std::string most = testing::repeated("a=40000\n", 10000);
  CHECK(warnings(most).ends_with("32767.9999"));
  CHECK(warnings(most + most).ends_with("\n10001: only the first 10000 warnings are given"));
}

TEST_CASE("a comment silences its own line") {
  CHECK(warnings("print(a) -- check: ok\nprint(b)") == "2: 'b' is read but never set");
}
