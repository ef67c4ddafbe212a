#pragma once

#include <string_view>
#include <vector>

#include "lang/minify/hints.h"

namespace cantrip::lang::minifier {

// Finds the names in a string whose layout a `language::split` hint describes. A pattern is a list
// of `member`, `global`, `string` and patterns in brackets, with the separator between them. Items
// that end in `s` repeat in turn. So "(member=string)s," finds `hp` and `mp` in "hp=1,mp=2".
//
// The result is empty if the pattern is malformed.
std::vector<StringPart> split_by_pattern(std::string_view pattern, std::string_view text);

}  // namespace cantrip::lang::minifier
