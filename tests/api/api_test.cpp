#include "api/api.h"

#include <doctest/doctest.h>

#include <algorithm>

using namespace cantrip;
using namespace cantrip::api;

TEST_CASE("each function is found by its name") {
  for (const ApiFunction& function : api_globals()) CHECK(find_api(function.name) == &function);
  CHECK(find_api("resume") == nullptr);
  CHECK(find_api("pcall") == nullptr);
}

TEST_CASE("58 functions are predeclared locals") {
  const auto all = api_functions();
  CHECK(std::count_if(all.begin(), all.end(), [](const ApiFunction& function) {
          return function.scope == ApiScope::local;
        }) == 58);
}

TEST_CASE("the longest form of a call limits its arguments") {
  CHECK(find_api("flip")->most_arguments() == 0);
  CHECK(find_api("line")->forms().size() == 3);
  CHECK(find_api("line")->most_arguments() == 5);
  CHECK(find_api("poke")->most_arguments() == std::nullopt);
}

TEST_CASE("the glyph constants are the bytes 128 to 153") {
  int byte = 128;
  for (const GlyphConstant& constant : glyph_constants) CHECK(constant.byte == byte++);
  CHECK(byte == 154);
}
