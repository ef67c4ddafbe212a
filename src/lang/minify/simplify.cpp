// Rewrites single expressions and assignments in forms that take fewer tokens.

#include <algorithm>

#include "lang/minify/effects.h"
#include "lang/minify/literals.h"
#include "lang/minify/negation.h"
#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

bool is_sum(const Term& term) {
  return term.is(BinaryOperator::add) || term.is(BinaryOperator::subtract);
}
bool is_product(const Term& term) {
  return term.is(Form::binary) && term.op >= BinaryOperator::multiply &&
         term.op <= BinaryOperator::modulo;
}
bool is_number(const Term& term, int value) {
  return term.is(Form::number) && term.number == Fixed::from_int(value);
}
// Returns the operator that `b` gets when the brackets are taken from `x outer (a inner b)`.
BinaryOperator combined_sign(BinaryOperator outer, BinaryOperator inner) {
  return outer == inner ? BinaryOperator::add : BinaryOperator::subtract;
}

// Returns the number that a literal or a glyph such as ❎ stands for.
std::optional<Fixed> known_number(const Term& term) {
  if (term.is(Form::number)) return term.number;
  const Variable* variable = term.variable;
  if (!term.is(Form::name) || variable->is_open || variable->uses.writes > 0) return std::nullopt;
  for (const api::GlyphConstant& glyph : api::glyph_constants) {
    if (variable->name == std::string(1, static_cast<char>(glyph.byte))) return glyph.value;
  }
  return std::nullopt;
}

class Simplifier {
 public:
  explicit Simplifier(Program& program) : program_(program) {}

  bool simplify(Term& term) {
    switch (term.form) {
      case Form::call:
        return simplify_call(term);
      case Form::binary:
        return regroup_logic(term) || (!program_.metamethods.operators &&
                                       (join_numbers(term) || regroup_arithmetic(term)));
      case Form::unary:
        return push_not_inwards(term);
      case Form::assignment:
        return make_compound(term);
      case Form::numeric_for:
        if (term.values().size() < 3 || !is_number(*term.values()[2], 1)) return false;
        term.values().pop_back();
        return true;
      default:
        return false;
    }
  }

  // `flr(a/b)` becomes `a\b`.
  bool simplify_floor(Term& call) const {
    if (program_.metamethods.operators || !calls_api(call, {"flr"}) || call.parts.size() != 2 ||
        !call.parts[1]->is(BinaryOperator::divide)) {
      return false;
    }
    call = Term(*call.parts[1]);
    call.op = BinaryOperator::floor_divide;
    return true;
  }

 private:
  bool runs_code(const Term& term) const { return effects_of(program_, term).runs_code; }
  bool can_swap(const Term& a, const Term& b) const {
    return commute(program_, effects_of(program_, a), effects_of(program_, b));
  }

  bool simplify_call(Term& call) {
    if (call.parts.size() == 1) return false;
    if (calls_api(call, {"print"})) call.is_shorthand = true;
    if (calls_api(call, {"abs", "flr", "ceil", "min", "max", "mid", "sin", "cos", "sgn", "sqrt",
                         "atan2", "rnd", "mget", "pget", "sget"})) {
      call.results = Results::either;
    }
    return quote_number(call) || make_method_call(call);
  }

  // `sfx(3)` becomes `sfx"3"`, for the functions that read a numeric string as its number.
  // stat() is left out, since tests and launchers replace it with code that compares its argument.
  static bool quote_number(Term& call) {
    if (call.parts.size() != 2 || !calls_api(call, {"btn", "btnp", "sfx", "music", "rnd", "cls",
                                                    "color", "dget", "peek", "srand"})) {
      return false;
    }
    const std::optional<Fixed> value = known_number(*call.parts[1]);
    if (!value || value->raw == INT32_MIN) return false;
    *call.parts[1] = {.form = Form::string, .text = signed_numeral(*value)};
    return true;
  }

  // `a.f(a,b)` becomes `a:f(b)`.
  bool make_method_call(Term& call) const {
    const Term& callee = *call.parts[0];
    if (call.is_method || !callee.is(Form::index) || !callee.parts[1]->is(Form::key) ||
        !is_same(*callee.parts[0], *call.parts[1]) || !is_repeatable(callee)) {
      return false;
    }
    call.parts.erase(call.parts.begin() + 1);
    call.is_method = true;
    return true;
  }

  // Whether evaluating the term twice in a row is the same as doing it once.
  bool is_repeatable(const Term& term) const {
    return !runs_code(term) && !contains(term, [](const Term& part) {
      return part.is(Form::call) || part.is(Form::table) || part.is(Form::function);
    });
  }

  // `a and (b and c)` becomes `a and b and c`.
  bool regroup_logic(Term& term) {
    const Term& right = *term.parts[1];
    if (term.op < BinaryOperator::logical_and || !right.is(term.op)) return false;
    term.parts = {program_.binary(term.op, term.parts[0], right.parts[0]), right.parts[1]};
    regroup_logic(*term.parts[0]);
    return true;
  }

  // `a+1-3` becomes `a-2`, and `1+a-3` becomes `-2+a`. Sums wrap, so their order does not matter.
  static bool join_numbers(Term& term) {
    if (!is_sum(term) || !is_sum(*term.parts[0]) || !term.parts[1]->is(Form::number)) return false;
    const Term& inner = *term.parts[0];
    const bool is_last = inner.parts[1]->is(Form::number);
    Term& number = *inner.parts[is_last ? 1 : 0];
    if (!number.is(Form::number)) return false;
    const BinaryOperator sign = is_last ? combined_sign(inner.op, term.op) : term.op;
    const Fixed other = term.parts[1]->number;
    number.number = sign == BinaryOperator::add ? number.number + other : number.number - other;
    number.spelling = {};
    term = Term(inner);
    return true;
  }

  // `a-(b+c)` becomes `a-b-c`, and `a*(b/c)` becomes `b/c*a`. Products round, so they cannot be
  // regrouped.
  bool regroup_arithmetic(Term& term) {
    Term& left = *term.parts[0];
    Term& right = *term.parts[1];
    if (is_sum(term) && is_sum(right) && !runs_code(right)) {
      term.parts = {program_.binary(term.op, &left, right.parts[0]), right.parts[1]};
      term.op = combined_sign(term.op, right.op);
      return true;
    }
    if (term.is(BinaryOperator::multiply) && is_product(right) && !left.is(Form::binary) &&
        can_swap(left, right)) {
      term.parts = {&right, &left};
      return true;
    }
    return false;
  }

  // `not (a==b)` becomes `a~=b`.
  bool push_not_inwards(Term& term) {
    Term& operand = *term.parts[0];
    if (!term.is(UnaryOperator::logical_not) || !operand.is(Form::binary) ||
        negation_cost(program_, operand) > 0 || contains(operand, is_not)) {
      return false;
    }
    negate(program_, operand);
    term = Term(operand);
    return true;
  }
  static bool is_not(const Term& term) { return term.is(UnaryOperator::logical_not); }

  // `a=a*b` becomes `a*=b`, `a=b+a` becomes `a+=b`, and `a=a-b+c` becomes `a-=b-c`.
  bool make_compound(Term& statement) {
    if (statement.targets().size() != 1 || statement.values().size() != 1) return false;
    Term& target = *statement.targets()[0];
    Term& value = *statement.values()[0];
    if (!value.is(Form::binary) || value.op > BinaryOperator::concat) return false;
    if (target.is(Form::index) &&
        !(is_repeatable(*target.parts[0]) && is_repeatable(*target.parts[1]))) {
      return false;
    }
    const auto become = [&](BinaryOperator op, Term* operand) {
      statement.form = Form::compound_assignment;
      statement.op = op;
      statement.parts = {&target, operand};
      return true;
    };
    if (is_same(target, *value.parts[0])) return become(value.op, value.parts[1]);
    if (program_.metamethods.operators || runs_code(value)) return false;
    const bool is_symmetric = value.is(BinaryOperator::add) || value.is(BinaryOperator::multiply);
    if (is_symmetric && is_same(target, *value.parts[1]) && can_swap(target, *value.parts[0])) {
      return become(value.op, value.parts[0]);
    }

    Terms sums;
    for (Term* sum = &value; is_sum(*sum); sum = sum->parts[0]) sums.push_back(sum);
    if (sums.empty() || !is_same(target, *sums.back()->parts[0])) return false;
    const BinaryOperator op = sums.back()->op;
    for (Term* sum : sums) sum->op = combined_sign(op, sum->op);
    *sums.back() = Term(*sums.back()->parts[1]);
    return become(op, &value);
  }

  Program& program_;
};

}  // namespace

bool simplify_expressions(Program& program) {
  Simplifier simplifier(program);
  bool has_changed = false;
  visit_up(*program.main, [&](Term& term) {
    // The parts of a block are statements, and a call there has to stay a call.
    if (!term.is(Form::block)) {
      for (Term* part : term.parts) has_changed |= simplifier.simplify_floor(*part);
    }
    has_changed |= simplifier.simplify(term);
  });
  return has_changed;
}

}  // namespace cantrip::lang::minifier
