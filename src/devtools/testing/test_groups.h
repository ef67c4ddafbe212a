#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "script/compiler.h"

// Each test runs its file's top level afresh, and that declares every test. So that n tests do not
// take n * n declarations, a long file is compiled once for each group of tests, without the
// statements that do nothing but declare the other groups' tests. There are two such statements:
//
//   test("walks",function() ... end)
//   for i=1,500 do test("level "..i,function() ... end) end
//
// The first is removed, and the second is narrowed. Everything else runs for every test.
namespace cantrip::devtools {

// Says which program declares a test, and which of its tests that is.
struct TestLocation {
  script::SharedProgram program;
  size_t index = 0;  // among the tests that the program declares
};

// `lines` has an entry for each test that `file` declared: the line of its call of test() if that
// is in the top level's own code, and otherwise 0.
std::vector<TestLocation> locate_tests(const script::SharedProgram& file,
                                       std::span<const int> lines);

}  // namespace cantrip::devtools
