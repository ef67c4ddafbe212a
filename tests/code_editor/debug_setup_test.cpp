#include "studio/debug/debug_setup.h"

#include <doctest/doctest.h>

namespace cantrip::studio {

TEST_CASE("breakpoints move with their lines, and go with a deleted one") {
  DebugSetup setup;
  for (const int line : {4, 5, 6, 7}) setup.set_breakpoint("a", {.line = line});
  setup.follow_edit("a", {"a\nb\nc\nd", 4}, {"new\na\nc\nchanged", 5});
  CHECK(setup.breakpoints["a"] ==
        std::vector<debug::Breakpoint>{{.line = 6}, {.line = 7}, {.line = 8}});
}

TEST_CASE("a trigger is read as it is written") {
  const debug::Trigger trigger{"x>3", "%5", "it hits if {x}"};
  CHECK(describe_trigger(trigger) == "if x>3 hits %5 log it hits if {x}");
  CHECK(parse_trigger(describe_trigger(trigger)) == trigger);
  CHECK(parse_trigger("") == debug::Trigger{});
  CHECK(!parse_trigger("x>3"));
}

}  // namespace cantrip::studio
