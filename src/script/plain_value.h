#pragma once

#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "base/fixed.h"

namespace cantrip::script {

// A Lua value outside the heap: nil, a boolean, a number or a P8SCII string.
using PlainValue = std::variant<std::monostate, bool, Fixed, std::string>;
using PlainValues = std::vector<PlainValue>;

// Makes a list of Lua values, in which each integer becomes a number.
template <typename... Values>
PlainValues plain_values(Values... values) {
  const auto convert = []<typename T>(T value) -> PlainValue {
    if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      return Fixed::from_int(static_cast<int64_t>(value));
    } else {
      return value;
    }
  };
  return {convert(std::move(values))...};
}

}  // namespace cantrip::script
