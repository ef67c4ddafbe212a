#pragma once

#include <span>
#include <string>

#include "devtools/testing/test_result.h"

// Each report takes results that are grouped by file.
namespace cantrip::devtools {

using TestResults = std::span<const TestResult>;

size_t count_failures(TestResults results);
// Returns a line such as "3 passed, 1 failed", with ", 2 skipped" and ", 1 to do" if there are any.
std::string totals_line(TestResults results);

// Lists each failure in full, and each TODO that has passed. With `verbose` it lists the other
// tests too, and what they printed.
std::string result_list(TestResults results, bool verbose);
// Returns a table with a row for each self-checking cart, which counts its unverified assertions
// apart.
std::string subject_table(TestResults results);

std::string tap_report(TestResults results);
std::string junit_report(TestResults results);

}  // namespace cantrip::devtools
