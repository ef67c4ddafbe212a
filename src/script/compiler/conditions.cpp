// Comparisons, `and`, `or` and `not`, which compile to jumps.

#include "script/compiler/generator.h"
#include "script/costs.h"
#include "script/operators.h"

namespace cantrip::script {
namespace {

bool is_logical(const lang::Binary* source) {
  return source != nullptr && source->op >= BinaryOperator::logical_and;
}

bool is_comparison(const lang::Binary* source) {
  return source != nullptr && source->op >= BinaryOperator::equal && !is_logical(source);
}

// Returns the truth of the left operand at which `and` or `or` skips the right one.
bool deciding_truth(const lang::Binary& source) { return source.op == BinaryOperator::logical_or; }

bool constant_truth(Operand constant) {
  return constant.kind == Operand::Kind::boolean ? constant.value != 0
                                                 : constant.kind != Operand::Kind::nil;
}

Operand boolean(bool truth) { return {Operand::Kind::boolean, truth ? 1 : 0}; }

}  // namespace

void Generator::jump_if(const Expression& condition, bool truth, Jumps& jumps) {
  const Expression& bare = without_brackets(condition);
  const auto* both = bare.as<lang::Binary>();
  if (is_comparison(both)) return compare(*both, truth, jumps);
  if (is_logical(both)) {
    Jumps skips;
    jump_if(*both->left, deciding_truth(*both), deciding_truth(*both) == truth ? jumps : skips);
    jump_if(*both->right, truth, jumps);
    return code().patch_jumps_here(skips);
  }
  const auto* single = bare.as<lang::Unary>();
  if (single != nullptr && single->op == UnaryOperator::logical_not) {
    return jump_if(*single->operand, !truth, jumps);
  }

  const int mark = code().first_free();
  const Operand value = evaluate(bare);
  code().release_from(mark);
  if (value.is_register()) {
    jumps.push_back(emit(Opcode::jump_if_true, 0, cost::usual, {.variant = truth, .b = value}));
  } else if (constant_truth(value) == truth) {
    jumps.push_back(jump());
  }
}

void Generator::compare(const lang::Binary& source, bool truth, Jumps& jumps) {
  const int mark = code().first_free();
  Operand left = evaluate(*source.left);
  Operand right = evaluate(*source.right);
  Opcode opcode = Opcode::jump_if_equal;
  if (source.op == BinaryOperator::equal || source.op == BinaryOperator::not_equal) {
    if (source.op == BinaryOperator::not_equal) truth = !truth;
    if (!left.is_register()) std::swap(left, right);
    left = in_register(left);
  } else {
    if (source.op >= BinaryOperator::greater) std::swap(left, right);
    const bool is_strict =
        source.op == BinaryOperator::less || source.op == BinaryOperator::greater;
    opcode = is_strict ? Opcode::jump_if_less : Opcode::jump_if_less_equal;
    if (!right.is_number()) right = in_register(right);
    if (!left.is_number() || right.is_number()) left = in_register(left);
  }
  code().release_from(mark);
  code().line = source.span.line;
  jumps.push_back(emit(opcode, 0, cost::usual, {.variant = truth, .b = left, .c = right}));
}

// If the expression has this truth, leaves its value in `reg`, the next register, and exits.
void Generator::leave_value_if(const Expression& expression, bool truth, int reg, Jumps& exits) {
  const Expression& bare = without_brackets(expression);
  const auto* both = bare.as<lang::Binary>();
  if (is_logical(both)) {
    Jumps skips;
    if (deciding_truth(*both) == truth) {
      leave_value_if(*both->left, truth, reg, exits);
    } else {
      jump_if(*both->left, !truth, skips);
    }
    leave_value_if(*both->right, truth, reg, exits);
    return code().patch_jumps_here(skips);
  }

  if (is_comparison(both)) {
    move(code().reserve(), boolean(truth), cost::none);
    compare(*both, truth, exits);
  } else if (const Operand value = evaluate(bare); value.is_register()) {
    move(result_register(reg, anywhere), value, cost::none);
    exits.push_back(
        emit(Opcode::jump_if_true, 0, cost::usual, {.variant = truth, .b = Operand::reg(reg)}));
  } else if (constant_truth(value) == truth) {
    move(code().reserve(), value);
    exits.push_back(jump());
  }
  code().release_from(reg);
}

Operand Generator::logical(const lang::Binary& source) {
  Jumps exits;
  leave_value_if(*source.left, deciding_truth(source), code().first_free(), exits);
  const int reg = push(*source.right);
  code().patch_jumps_here(exits);
  return Operand::reg(reg);
}

Operand Generator::comparison(const lang::Binary& source) {
  Jumps exits;
  const int reg = code().reserve();
  move(reg, boolean(true));
  compare(source, true, exits);
  move(reg, boolean(false), cost::none);
  code().patch_jumps_here(exits);
  return Operand::reg(reg);
}

}  // namespace cantrip::script
