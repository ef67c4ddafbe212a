#pragma once

#include "base/fixed.h"
#include "base/fixed_math.h"
#include "lang/syntax.h"

namespace cantrip::script {

using lang::BinaryOperator;
using lang::UnaryOperator;

constexpr bool is_arithmetic(BinaryOperator op) { return op <= BinaryOperator::rotate_right; }

// `op` must be arithmetic.
inline Fixed calculate(BinaryOperator op, Fixed a, Fixed b) {
  switch (op) {
    case BinaryOperator::add:
      return a + b;
    case BinaryOperator::subtract:
      return a - b;
    case BinaryOperator::multiply:
      return a * b;
    case BinaryOperator::divide:
      return a / b;
    case BinaryOperator::floor_divide:
      return floor_divide(a, b);
    case BinaryOperator::modulo:
      return a % b;
    case BinaryOperator::power:
      return power(a, b);
    case BinaryOperator::bit_and:
      return a & b;
    case BinaryOperator::bit_or:
      return a | b;
    case BinaryOperator::bit_xor:
      return a ^ b;
    case BinaryOperator::shift_left:
      return shift_left(a, b);
    case BinaryOperator::shift_right:
      return shift_right(a, b);
    case BinaryOperator::shift_right_logical:
      return shift_right_logical(a, b);
    case BinaryOperator::rotate_left:
      return rotate_left(a, b);
    default:
      return rotate_right(a, b);
  }
}

}  // namespace cantrip::script
