#pragma once

#include <functional>
#include <optional>
#include <string>

#include "lang/syntax.h"

namespace cantrip::lang {

// Gives the text that stands for a node and all that is inside it, or nothing to encode it in full.
using Substitute = std::function<std::optional<std::string>(const Node&)>;

// Encodes a subtree as a string, so that code can be compared or used as a key. Two fingerprints
// are equal exactly if the trees are, apart from their places in the text. So layout, comments and
// the spelling of literals do not count, but a line break that ends a shorthand does.
std::string fingerprint(const Node& root, const Substitute& substitute = {});

}  // namespace cantrip::lang
