#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "lang/syntax.h"

namespace cantrip::lang {

inline constexpr std::string_view undefined_global = "undefined-global";

struct Warning {
  std::string_view kind;  // a permanent name for the check, such as "unused-local"
  Place place;
  std::string message;  // UTF-8
};

// Finds what is probably a mistake, in the order of the code. Silenced lines get no warnings.
std::vector<Warning> lint(const Source& source, const Tree& tree);

// Returns the lines of the text that end with the comment `-- check: ok`.
std::set<int> silenced_lines(const Source& source, const Tree& tree);

}  // namespace cantrip::lang
