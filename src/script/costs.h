#pragma once

#include <bit>

#include "base/fixed.h"
#include "script/operators.h"

// What PICO-8 charges for the instructions of Lua 5.2, in cycles. The manual gives 2 as the rule;
// the exceptions come from its changelog and from measurements by its users.
namespace cantrip::script::cost {

inline constexpr int none = 0;  // work that Lua 5.2 does within another instruction
inline constexpr int move = 1;  // a local, a number or a string
inline constexpr int usual = 2;
inline constexpr int concat = 6;
inline constexpr int characters_per_concat_cycle = 32;  // Unverified: "a little per character".
inline constexpr int iterate = 4;

// These two are charged on top of the call or the instruction. One published reading gives the sum
// of a tostr() and two indexings, so how it divides between them is unverified.
inline constexpr int number_to_text = 24;
inline constexpr int string_index = 6;
// These two are from published measurements.
inline constexpr int sqrt = 28;
inline constexpr int rnd = 8;
// Readings of loops with and without flr() fit best if it costs this much less than other calls.
inline constexpr int flr_discount = 1;

constexpr int of(BinaryOperator op) {
  return op >= BinaryOperator::multiply && op <= BinaryOperator::power ? usual : 1;
}

constexpr int of(UnaryOperator op) {
  return op == UnaryOperator::length || op == UnaryOperator::logical_not ? usual : 1;
}

// A power costs this on top of its instruction, since each fraction bit of the exponent takes a
// square root.
constexpr int of_power(Fixed exponent) {
  const auto fraction = static_cast<uint16_t>(exponent.raw);
  return 16 * (17 - std::countr_zero(fraction));
}

}  // namespace cantrip::script::cost
