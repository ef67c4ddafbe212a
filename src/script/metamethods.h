#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "script/operators.h"

namespace cantrip::script {

// The operators' events come first, in the order of BinaryOperator and UnaryOperator.
inline constexpr auto event_names = std::to_array<std::string_view>({
    "__add",  "__sub", "__mul",  "__div",   "__idiv",     "__mod",   "__pow",    "__and",
    "__or",   "__xor", "__shl",  "__shr",   "__lshr",     "__rotl",  "__rotr",   "__concat",
    "__unm",  "__not", "__peek", "__peek2", "__peek4",    "__len",   "__index",  "__newindex",
    "__call", "__eq",  "__lt",   "__le",    "__tostring", "__pairs", "__ipairs", "__metatable",
});

enum class Event : uint8_t {
  concat = static_cast<uint8_t>(BinaryOperator::concat),
  first_unary,
  length = first_unary + static_cast<uint8_t>(UnaryOperator::length),
  index,
  new_index,
  call,
  equal,
  less,
  less_equal,
  tostring,
  pairs,
  ipairs,
  metatable,
};
static_assert(static_cast<size_t>(Event::metatable) + 1 == event_names.size());

constexpr Event event_of(BinaryOperator op) { return static_cast<Event>(op); }
constexpr Event event_of(UnaryOperator op) {
  return static_cast<Event>(static_cast<int>(Event::first_unary) + static_cast<int>(op));
}

}  // namespace cantrip::script
