// Puts constants in place of their names, and works out operations on them. A case that is not
// known for sure to give the same in PICO-8, such as a division that overflows, is left alone.

#include <algorithm>
#include <optional>

#include "base/fixed_math.h"
#include "base/fixed_text.h"
#include "lang/minify/effects.h"
#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

Term number_term(Fixed value) { return {.form = Form::number, .number = value}; }
Term boolean_term(bool value) { return {.form = Form::boolean, .truth = value}; }
bool is_true(const Term& literal) {
  return literal.is(Form::boolean) ? literal.truth : !literal.is(Form::nil);
}

std::optional<Term> fold_numbers(BinaryOperator op, Fixed a, Fixed b) {
  using enum BinaryOperator;
  const bool is_small_count = b == floor(b) && b.raw >= 0 && b.to_int() < 32;
  const bool divides = b.raw != 0 && abs(a / b).raw != Fixed::largest;
  const auto when = [](bool is_sure, Fixed value) {
    return is_sure ? std::optional(number_term(value)) : std::nullopt;
  };
  // clang-format off
  switch (op) {
    case add: return number_term(a + b);
    case subtract: return number_term(a - b);
    case multiply: return number_term(a * b);
    case divide: return when(divides, a / b);
    case floor_divide: return when(divides, floor(a / b));
    case modulo: return when(b.raw > 0, a % b);
    case power: return when(is_small_count, cantrip::power(a, b));
    case bit_and: return number_term(a & b);
    case bit_or: return number_term(a | b);
    case bit_xor: return number_term(a ^ b);
    case shift_left: return when(is_small_count, cantrip::shift_left(a, b));
    case shift_right: return when(is_small_count, cantrip::shift_right(a, b));
    case shift_right_logical: return when(is_small_count, cantrip::shift_right_logical(a, b));
    case rotate_left: return when(is_small_count, cantrip::rotate_left(a, b));
    case rotate_right: return when(is_small_count, cantrip::rotate_right(a, b));
    case less: return boolean_term(a < b);
    case less_equal: return boolean_term(a <= b);
    case greater: return boolean_term(a > b);
    case greater_equal: return boolean_term(a >= b);
    default: return std::nullopt;
  }
  // clang-format on
}

std::optional<std::string> text_to_join(const Term& term) {
  if (term.is(Form::string)) return term.text;
  if (term.is(Form::number) && term.number == floor(term.number)) return to_string(term.number);
  return std::nullopt;
}

// In `(true and a)+f()` the local is read before the call, but in `a+f()` it is read after it.
bool may_change_in_call(const Term& term) {
  if (!term.is(Form::name) || !term.variable->is_local()) return false;
  const Variable::Uses& uses = term.variable->uses;
  return !uses.is_settled && (uses.is_captured || term.variable->is_open);
}

std::optional<Term> fold_binary(const Term& term) {
  using enum BinaryOperator;
  const Term& left = *term.parts[0];
  const Term& right = *term.parts[1];
  if (!left.is_literal()) return std::nullopt;
  if (term.op == logical_and || term.op == logical_or) {
    if (is_true(left) == (term.op == logical_or)) return left;
    return may_change_in_call(right) ? std::nullopt : std::optional(right);
  }
  if (!right.is_literal()) return std::nullopt;
  if (term.op == equal || term.op == not_equal) {
    return boolean_term(is_same(left, right) == (term.op == equal));
  }
  if (term.op == concat) {
    const std::optional<std::string> first = text_to_join(left);
    const std::optional<std::string> second = text_to_join(right);
    if (first && second) return Term{.form = Form::string, .text = *first + *second};
  }
  if (!left.is(Form::number) || !right.is(Form::number)) return std::nullopt;
  return fold_numbers(term.op, left.number, right.number);
}

std::optional<Term> fold_unary(const Term& term) {
  using enum UnaryOperator;
  const Term& operand = *term.parts[0];
  if (operand.is_literal() && term.is(logical_not)) return boolean_term(!is_true(operand));
  if (operand.is(Form::number) && term.is(negate)) return number_term(-operand.number);
  if (operand.is(Form::number) && term.is(bit_not)) return number_term(~operand.number);
  if (operand.is(Form::string) && term.is(length) && operand.text.size() <= INT16_MAX) {
    return number_term(Fixed::from_int(std::ssize(operand.text)));
  }
  return std::nullopt;
}

std::optional<Term> fold_call(const Term& term) {
  const api::ApiFunction* called = api_called_by(term);
  if (called == nullptr) return std::nullopt;
  std::vector<Fixed> x;
  for (size_t n = 1; n < term.parts.size(); ++n) {
    if (!term.parts[n]->is(Form::number)) return std::nullopt;
    x.push_back(term.parts[n]->number);
  }
  const auto is = [&](std::string_view name, size_t count) {
    return called->name == name && x.size() == count;
  };
  if (is("flr", 1)) return number_term(floor(x[0]));
  if (is("ceil", 1) && x[0].to_int() < INT16_MAX) return number_term(ceil(x[0]));
  if (is("abs", 1) && x[0].raw != INT32_MIN) return number_term(abs(x[0]));
  if (is("band", 2)) return number_term(x[0] & x[1]);
  if (is("bor", 2)) return number_term(x[0] | x[1]);
  if (is("shl", 2)) return fold_numbers(BinaryOperator::shift_left, x[0], x[1]);
  if (is("shr", 2)) return fold_numbers(BinaryOperator::shift_right, x[0], x[1]);
  std::sort(x.begin(), x.end());
  if (is("min", 2)) return number_term(x[0]);
  if (is("max", 2) || is("mid", 3)) return number_term(x[1]);
  return std::nullopt;
}

// Returns what a read of the variable can be replaced with, or null.
const Term* replacement_for(const Variable& variable) {
  const Variable::Uses& uses = variable.uses;
  if (variable.is_hinted_variable || uses.value == nullptr) return nullptr;
  if (uses.is_constant && variable.is_hinted_constant) return uses.value;
  // Two closures are equal if they capture the same locals, so one of those must not vanish.
  if (uses.is_captured && !variable.is_top_level) return nullptr;
  if (uses.is_constant) {
    constexpr size_t longest_repeated_string = 12;
    const bool is_short = uses.reads == 1 || uses.value->text.size() <= longest_repeated_string;
    return is_short && uses.prefixes == 0 ? uses.value : nullptr;
  }
  // After `local a=b`, either name will do if neither changes. An upvalue would take more cycles.
  const Variable* other = uses.value->is(Form::name) ? uses.value->variable : nullptr;
  const bool is_copy = variable.is_local() && uses.is_settled && other != nullptr &&
                       other->is_local() && other->uses.is_settled && !other->uses.is_captured;
  return is_copy ? uses.value : nullptr;
}

class ConstantFolder {
 public:
  bool has_changed() const { return has_changed_; }

  void fold(Term& term) {
    const bool has_targets = term.is(Form::assignment) || term.is(Form::declaration);
    for (Term* part : term.parts) {
      if (has_targets && part == term.parts[0]) {
        fold_inside(*part);
      } else if (term.is(Form::block) && part->is(Form::call)) {
        for (Term* inner : part->parts) fold(*inner);
      } else {
        fold(*part);
      }
    }
    replace(term);
  }

 private:
  void fold_inside(const Term& targets) {
    for (Term* target : targets.parts) {
      if (target->is(Form::index)) fold(*target);
    }
  }

  void replace(Term& term) {
    std::optional<Term> folded;
    if (term.is(Form::binary)) folded = fold_binary(term);
    if (term.is(Form::unary)) folded = fold_unary(term);
    if (term.is(Form::call)) folded = fold_call(term);
    if (term.is(Form::name)) {
      if (const Term* value = replacement_for(*term.variable)) folded = *value;
    }
    if (!folded) return;
    term = std::move(*folded);
    has_changed_ = true;
  }

  bool has_changed_ = false;
};

}  // namespace

bool fold_constants(Program& program) {
  ConstantFolder folder;
  folder.fold(*program.main);
  return folder.has_changed();
}

}  // namespace cantrip::lang::minifier
