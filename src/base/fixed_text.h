#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/fixed.h"

namespace cantrip {

// Reads a number as tonum() does without flags: white space, a sign, then a decimal (with an
// optional exponent), hexadecimal or binary numeral.
std::optional<Fixed> parse_number(std::string_view text);

// Writes a number with at most four decimals, as `..` and print() do.
std::string to_string(Fixed number);

}  // namespace cantrip
