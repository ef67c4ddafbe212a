#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "console/evaluation.h"

namespace cantrip::studio {

// For completion: the names that can follow a path such as "player.pos.", or stand alone after "",
// as seen from a frame of the cart. They are sorted.
std::vector<std::string> names_after(Console& console, Evaluation::Level level,
                                     std::string_view path);

}  // namespace cantrip::studio
