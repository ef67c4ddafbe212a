#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/source.h"
#include "lang/syntax.h"

namespace cantrip::lang {

// A change to the code that would probably settle a warning.
struct Fix {
  std::string title;  // UTF-8
  Span span;
  std::string replacement;  // P8SCII
};

struct Warning {
  std::string_view kind;  // a permanent name for the check, such as "unused-local"
  Place place;
  std::string message;       // UTF-8
  std::optional<Span> span;  // nothing if the warning is about the whole line or file
  std::optional<Fix> fix;
  bool is_pedantic = false;  // it fails `check --pedantic`, but not `check --strict`
};

// Returns a name of the code's in quotes and in UTF-8, for a message.
std::string quoted_name(std::string_view name);
// Returns the fix that puts another name in the place of a misspelt one.
Fix respell(Span span, std::string_view name);

// Returns the lines of the text that end with the comment `-- check: ok`.
std::set<int> silenced_lines(const Source& source, const Tree& tree);

}  // namespace cantrip::lang
