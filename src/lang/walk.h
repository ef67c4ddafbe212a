#pragma once

#include <functional>
#include <vector>

#include "lang/syntax.h"

namespace cantrip::lang {

// Returns the nodes directly inside this one, in the order of the code.
std::vector<const Node*> children(const Node& node);

// Visits `root` and then the nodes inside it, in the order of the code. If `visit` returns false,
// the nodes inside that one are skipped. The walk does not recurse, so any tree is safe.
void walk(const Node& root, const std::function<bool(const Node&)>& visit);

}  // namespace cantrip::lang
