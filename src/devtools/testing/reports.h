#pragma once

#include <span>
#include <string>

#include "devtools/testing/test_result.h"

// Each report takes results that are grouped by file.
namespace cantrip {

using TestResults = std::span<const TestResult>;

size_t count_failures(TestResults results);
// "3 passed, 1 failed", then ", 2 skipped" and ", 1 to do" if there are any, and a newline.
std::string totals_line(TestResults results);

// Each failure in full, and each TODO that has passed; with `verbose` the other tests too, and what
// they printed.
std::string result_list(TestResults results, bool verbose);
// A row for each self-checking cart, with its unverified assertions counted apart.
std::string subject_table(TestResults results);

std::string tap_report(TestResults results);
std::string junit_report(TestResults results);

}  // namespace cantrip
