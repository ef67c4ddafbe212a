#pragma once

#include <string>
#include <vector>

#include "devtools/shared/coverage.h"
#include "devtools/testing/test_options.h"
#include "devtools/testing/test_result.h"
#include "session/platform/platform.h"

namespace cantrip::devtools {

// Runs a self-checking cart, which prints TAP: on the options' runner if there is one, else here.
// `coverage` may be null.
std::vector<TestResult> run_cart_test(const session::Platform& platform, const std::string& path,
                                      const TestOptions& options, Coverage* coverage);

}  // namespace cantrip::devtools
