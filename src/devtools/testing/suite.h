#pragma once

#include <string>
#include <vector>

#include "devtools/shared/coverage.h"
#include "devtools/testing/test_options.h"
#include "devtools/testing/test_result.h"
#include "session/platform/platform.h"

namespace cantrip::devtools {

struct SuiteResults {
  std::vector<TestResult> results;  // in the order of the files, however many jobs ran them
  bool other_shards_have_tests = false;
};

// Runs the tests of these files that the options select, unless the user interrupts. `coverage`
// may be null.
SuiteResults run_suite(const session::Platform& platform, const std::vector<std::string>& files,
                       const TestOptions& options, Coverage* coverage);

}  // namespace cantrip::devtools
