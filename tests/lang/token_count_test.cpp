#include "lang/token_count.h"

#include <doctest/doctest.h>

#include "lang/parser.h"

using namespace cantrip;
using namespace cantrip::lang;

TEST_CASE("closing and separating tokens are free") {
  CHECK(count_tokens("") == 0);
  CHECK(count_tokens("local a,b=t.x:f({1;2})[3] --c") == 12);
  CHECK(count_tokens("do ::top:: goto top end") == 4);
  CHECK(count_tokens("x>>>=... ?'a b c'") == 5);
}

TEST_CASE("a sign is free only where it touches a numeral and follows no operand") {
  CHECK(count_tokens("a=-1") == 3);
  CHECK(count_tokens("a=~1") == 3);
  CHECK(count_tokens("a=- 1") == 4);
  CHECK(count_tokens("a=-b") == 4);
  CHECK(count_tokens("a=b-1") == 5);
  CHECK(count_tokens("a=f()-1") == 6);
}

TEST_CASE("tokens are shared out by file and by function") {
  const Source source{"a=1\nfunction f()\n g(function() end)\nend\nh(function() end)\n",
                      {{1, {"game.p8", 4}}, {2, {"lib.lua", 1}}, {5, {"game.p8", 6}}}};
  const std::vector<FileSize> files = sizes_by_file(source);
  REQUIRE(files.size() == 2);
  CHECK(files[0].file == "game.p8");
  CHECK(files[0].tokens == 7);
  CHECK(files[0].characters == 22);
  CHECK(files[1].tokens == 7);
  CHECK(files[1].characters == 36);

  const std::vector<FunctionSize> functions = sizes_by_function(source, *parse(source));
  REQUIRE(functions.size() == 2);
  CHECK(functions[0].name == "f");
  CHECK(functions[0].place == Place{"lib.lua", 1});
  CHECK(functions[0].tokens == 7);
  CHECK(functions[1].name.empty());
  CHECK(functions[1].tokens == 2);
}
