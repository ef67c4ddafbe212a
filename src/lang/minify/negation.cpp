#include "lang/minify/negation.h"

#include <algorithm>
#include <optional>

namespace cantrip::lang::minifier {
namespace {

constexpr int cost_of_not_and_brackets = 2;

// There is no NaN, so `not (a<b)` is `a>=b` unless a metamethod says otherwise.
std::optional<BinaryOperator> opposite_comparison(const Program& program, const Term& term) {
  using enum BinaryOperator;
  if (term.is(equal)) return not_equal;
  if (term.is(not_equal)) return equal;
  if (program.metamethods.comparisons) return std::nullopt;
  if (term.is(less)) return greater_equal;
  if (term.is(less_equal)) return greater;
  if (term.is(greater)) return less_equal;
  if (term.is(greater_equal)) return less;
  return std::nullopt;
}

// Returns the cost of negating each side of an `and` or an `or` instead of the whole.
int cost_by_de_morgan(const Program& program, const Term& term) {
  if (!term.is(Form::binary) || term.op < BinaryOperator::logical_and) {
    return cost_of_not_and_brackets;
  }
  int cost = 0;
  for (const Term* side : term.parts) {
    const bool gains_brackets =
        term.is(BinaryOperator::logical_or) && side->is(BinaryOperator::logical_and);
    cost += negation_cost(program, *side) + (gains_brackets ? 1 : 0);
  }
  return cost;
}

}  // namespace

int negation_cost(const Program& program, const Term& condition) {
  if (condition.is(UnaryOperator::logical_not)) return -1;
  if (!condition.is(Form::binary)) return 1;
  if (opposite_comparison(program, condition)) return 0;
  return std::min(cost_of_not_and_brackets, cost_by_de_morgan(program, condition));
}

void negate(Program& program, Term& condition) {
  if (condition.is(UnaryOperator::logical_not)) {
    condition = Term(*condition.parts[0]);
  } else if (const std::optional<BinaryOperator> op = opposite_comparison(program, condition)) {
    condition.op = *op;
  } else if (cost_by_de_morgan(program, condition) < cost_of_not_and_brackets) {
    const bool is_or = condition.is(BinaryOperator::logical_or);
    condition.op = is_or ? BinaryOperator::logical_and : BinaryOperator::logical_or;
    for (Term* side : condition.parts) negate(program, *side);
  } else {
    condition = {.form = Form::unary,
                 .parts = {program.make(condition)},
                 .unary_op = UnaryOperator::logical_not};
  }
}

}  // namespace cantrip::lang::minifier
