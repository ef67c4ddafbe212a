#pragma once

#include <doctest.h>

// RapidCheck has a function named like one of Lua's macros.
#pragma push_macro("cast")
#undef cast
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#pragma pop_macro("cast")

#include <sstream>

namespace cantrip {

// Checks a RapidCheck property inside a doctest case, on the same inputs in every run.
template <typename Property>
void check_property(Property property, int cases = 300) {
  using Reproductions = std::unordered_map<std::string, rc::detail::Reproduce>;
  rc::detail::TestParams parameters;
  parameters.seed = 1;
  parameters.maxSuccess = cases;
  rc::detail::TestListenerAdapter silent;
  const auto result = rc::detail::checkTestable(property, rc::detail::TestMetadata{}, parameters,
                                                silent, Reproductions{});
  std::ostringstream report;
  rc::detail::printResultMessage(result, report);
  CHECK_MESSAGE(result.template is<rc::detail::SuccessResult>(), report.str());
}

}  // namespace cantrip
