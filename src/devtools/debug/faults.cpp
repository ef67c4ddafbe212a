#include "devtools/debug/faults.h"

#include <cmath>

#include "base/concat.h"
#include "base/fixed_text.h"
#include "base/p8scii.h"
#include "script/operators.h"

namespace cantrip::devtools::debug {
namespace {

using lang::BinaryOperator;

// Returns the sign of an operation that can overflow, and otherwise 0.
char sign_of(const script::Instruction& instruction) {
  if (instruction.opcode == script::Opcode::unary) {
    const auto op = static_cast<lang::UnaryOperator>(instruction.variant);
    return op == lang::UnaryOperator::negate ? '-' : '\0';
  }
  if (instruction.opcode != script::Opcode::binary) return 0;
  switch (static_cast<BinaryOperator>(instruction.variant)) {
    case BinaryOperator::add:
      return '+';
    case BinaryOperator::subtract:
      return '-';
    case BinaryOperator::multiply:
      return '*';
    case BinaryOperator::divide:
      return '/';
    case BinaryOperator::floor_divide:
      return '\\';
    case BinaryOperator::power:
      return '^';
    default:
      return 0;
  }
}

bool overflows(BinaryOperator op, Fixed a, Fixed b) {
  const auto is_too_large = [](int64_t raw) { return raw < INT32_MIN || raw > INT32_MAX; };
  switch (op) {
    case BinaryOperator::add:
      return is_too_large(int64_t{a.raw} + b.raw);
    case BinaryOperator::subtract:
      return is_too_large(int64_t{a.raw} - b.raw);
    case BinaryOperator::multiply:
      return is_too_large(int64_t{a.raw} * b.raw >> 16);
    case BinaryOperator::power: {
      constexpr double one = Fixed::one;
      const double raw = std::pow(a.raw / one, b.raw / one) * one;
      return a.raw != 0 && (raw < INT32_MIN || raw > INT32_MAX);
    }
    default:
      return b.raw != 0 && is_too_large(int64_t{a.raw} * Fixed::one / b.raw);
  }
}

std::optional<Fixed> number_in(const script::StackFrame& frame, script::Operand operand) {
  if (operand.is_number()) return Fixed{operand.value};
  if (!operand.is_register()) return std::nullopt;
  const lua::Value value = frame.register_value(operand.value);
  if (value.is_string()) return parse_number(value.text());
  return value.is_number() ? std::optional(value.number()) : std::nullopt;
}

}  // namespace

bool FaultDetector::watches(const ProgramMap& map, const script::Function& function, int position) {
  if (!filters.overflows || sign_of(function.code[position]) == 0) return false;
  if (map.program().options.kind == script::ProgramKind::prelude) return false;
  if (allowed_.empty()) return true;
  const Location location = map.locate(function, position);
  return !allowed_.contains({code_.real_path(location.file), location.line});
}

void FaultDetector::executing(const Site& site, const Upcoming& next) {
  const script::Instruction& instruction = next.instruction;
  const std::optional<Fixed> left = number_in(next.frame, instruction.b);
  if (!left) return;
  if (instruction.opcode == script::Opcode::unary) {
    if (left->raw == INT32_MIN) {
      site.report(Stop::Reason::overflow, "-(-32768) overflows to -32768");
    }
    return;
  }
  const std::optional<Fixed> right = number_in(next.frame, instruction.c);
  const auto op = static_cast<BinaryOperator>(instruction.variant);
  if (!right || !overflows(op, *left, *right)) return;
  site.report(Stop::Reason::overflow,
              concat(to_string(*left), ' ', sign_of(instruction), ' ', to_string(*right),
                     " overflows to ", to_string(script::calculate(op, *left, *right))));
}

void FaultDetector::caught(const Site& site, std::string_view message) {
  if (!filters.caught_errors) return;
  site.report(Stop::Reason::caught_error, p8scii_to_utf8(message.substr(0, message.find('\n'))));
}

}  // namespace cantrip::devtools::debug
