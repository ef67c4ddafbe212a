#include "script/call_table.h"

#include <doctest.h>

using namespace cantrip;
using namespace cantrip::script;
using namespace std::string_literals;

TEST_CASE("a call table converts arguments and results by a function's types") {
  CallTable calls;
  calls.add("repeat",
            [](const std::string& text, int count, const std::optional<std::string>& end) {
              return plain_values(std::string(count, text[0]) + end.value_or("."), count + 1);
            });
  calls.add("rest", [](bool flag, const PlainValues& rest) { return flag ? rest.size() : 0; });
  CHECK(*calls.call(plain_values("repeat"s, "a"s, 3)) == plain_values("aaa."s, 4));
  CHECK(*calls.call(plain_values("repeat"s, "a"s, 1, "!"s)) == plain_values("a!"s, 2));
  CHECK(*calls.call(plain_values("rest"s, 0, 1, 2)) == plain_values(2));
  CHECK(*calls.call(plain_values("rest"s)) == plain_values(0));
}

TEST_CASE("an unknown name, a wrong type and a failure are errors") {
  CallTable calls;
  calls.add("check", [](bool /*flag*/, int number) {
    return number > 0 ? Status{} : Error{{}, "low"};
  });
  CHECK(calls.call(plain_values("chek"s)).error().message == "there is no call named 'chek'");
  CHECK(calls.call(plain_values("check"s, true, "1"s)).error().message ==
        "argument 2 has the wrong type");
  CHECK(calls.call(plain_values("check"s, true, 0)).error().message == "low");
  CHECK(calls.call(plain_values("check"s, true, 1))->empty());
}
