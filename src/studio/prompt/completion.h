#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "console/evaluation.h"

namespace cantrip::studio {

// Returns the sorted names that can follow a path such as "player.pos.", as seen from a stack frame
// of the cart. An empty path gives the variables in scope.
std::vector<std::string> names_after(console::Console& console, console::Evaluation::Level level,
                                     std::string_view path);

}  // namespace cantrip::studio
