#pragma once

#include <string>
#include <string_view>

#include "base/fixed.h"

// The shortest ways to write numbers and strings.
namespace cantrip::lang::minifier {

// This has a minus sign if the number is negative, and the next has one if that is shorter.
std::string signed_numeral(Fixed value);
std::string shortest_numeral(Fixed value);
// Numerals wrap, so -1 is 65535.
std::string unsigned_numeral(Fixed value);

// Returns the text as it is written between these quotation marks.
std::string escaped(std::string_view text, char quote);
// `spelling` is how the source writes the string, or is empty. It is used if it is the shortest.
std::string string_literal(std::string_view text, std::string_view spelling);

}  // namespace cantrip::lang::minifier
