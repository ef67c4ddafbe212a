#pragma once

#include <optional>
#include <vector>

#include "base/source.h"
#include "lang/syntax.h"

// The short forms of `if`, `while` and `?` end with their line, so moving a token to another line
// can change what code does, and `- 1` costs a token more than `-1`. Formatting therefore touches
// only the blanks at the two ends of a line.
namespace cantrip::lang {

struct LineLayout {
  int level = 0;  // how many steps the line should be indented by
  // The blanks at each end of the line. Those inside a string or a long comment are left out.
  std::optional<Span> leading;
  std::optional<Span> trailing;
};

// Returns the layout of each line of code that has no syntax errors.
std::vector<LineLayout> lay_out_lines(const Source& source, const Tree& tree);

}  // namespace cantrip::lang
