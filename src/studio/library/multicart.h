#pragma once

#include <string>
#include <vector>

#include "studio/library/cart_info.h"

namespace cantrip::studio {

// Finds the carts that are parts of another's game, and sets `parts` and `main`. A cart's parts are
// those that it loads, at any remove, from its own folder or from `downloads`.
void group_parts(std::vector<ListEntry>& carts, const std::string& downloads);

}  // namespace cantrip::studio
