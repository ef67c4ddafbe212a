#pragma once

#include <functional>

#include "devtools/shared/coverage.h"
#include "devtools/testing/lua_test_file.h"
#include "devtools/testing/test_result.h"
#include "session/platform/file_system.h"
#include "session/timeline/timeline.h"

// Runs a test file beside its cart, and answers the calls of runtime/testing/api.lua.
namespace cantrip::devtools {

// Fills in the file's cart and the names of its tests.
Status list_tests(session::FileSystem& fs, LuaTestFile& file);

// Any number of threads may run the tests of one file. `coverage` may be null.
TestResult run_test(const LuaTestFile& file, size_t index, Coverage* coverage);

// Runs a test on a timeline that keeps its past, and returns what `use` makes of that. If the test
// fails, so has the console.
using RecordedTestUser = std::function<Status(session::Timeline&, const console::Settings&)>;
Status record_test(const LuaTestFile& file, size_t index, const RecordedTestUser& use);

}  // namespace cantrip::devtools
