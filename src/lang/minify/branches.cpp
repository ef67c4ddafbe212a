// Rewrites `if` statements and blocks in forms that take fewer tokens.

#include <algorithm>

#include "lang/minify/effects.h"
#include "lang/minify/negation.h"
#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

// Rewrites add no more levels than this, to stay well inside the parser's limit.
constexpr int deepest_new_branch = 40;

bool has_else(const Term& chain) { return chain.parts.size() % 2 == 1; }
bool is_bare_return(const Term& term) {
  return term.is(Form::return_statement) && term.parts.empty();
}
bool ends_in_jump(const Term& block) {
  if (block.parts.empty()) return false;
  const Term& last = *block.parts.back();
  return last.is(Form::return_statement) || last.is(Form::break_statement) ||
         last.is(Form::goto_statement);
}
Term* only_statement(const Term& block) {
  return block.parts.size() == 1 ? block.parts[0] : nullptr;
}

// Returns the expressions that a simple statement evaluates and then uses as values.
Terms operands_of(const Term& statement) {
  if (statement.is(Form::assignment)) return statement.values();
  if (statement.is(Form::return_statement)) return statement.parts;
  if (statement.is(Form::call) || statement.is(Form::compound_assignment)) {
    return {statement.parts.begin() + 1, statement.parts.end()};
  }
  return {};
}

class BranchSimplifier {
 public:
  explicit BranchSimplifier(Program& program) : program_(program) {}

  bool run() {
    visit(*program_.main, false, 0);
    return has_changed_;
  }

 private:
  // A term is at the tail if its function returns nothing straight after it.
  void visit(Term& term, bool is_tail, int depth) {
    if (term.is(Form::block) && is_tail && depth < deepest_new_branch) absorb_returns(term.parts);
    for (Term* part : term.parts) {
      // A `return` at the top level also skips the main loop.
      const bool is_body = term.is(Form::function) && &term != program_.main;
      const bool ends_term = term.is(Form::if_chain) || part == term.parts.back();
      const bool passes_tail =
          is_tail && ends_term && (term.is(Form::if_chain) || term.is(Form::block));
      visit(*part, is_body || passes_tail, depth + 1);
      const bool ends_scope = !term.is(Form::repeat_loop) && &term != program_.main;
      if (part->is(Form::block)) flatten(part->parts, ends_scope);
    }
    while (term.is(Form::if_chain) && simplify_chain(term)) has_changed_ = true;
  }

  // At the tail, `if a then b() return end c()` becomes `if a then b() else c() end`.
  void absorb_returns(Terms& statements) {
    if (!statements.empty() && is_bare_return(*statements.back())) {
      statements.pop_back();
      has_changed_ = true;
    }
    if (has_statement(statements, Form::label)) return;
    for (auto each = statements.begin(); each != statements.end(); ++each) {
      Term& chain = **each;
      if (!chain.is(Form::if_chain) || chain.parts.size() != 2) continue;
      const Terms& body = chain.parts[1]->parts;
      if (body.empty() || !is_bare_return(*body.back()) || each + 1 == statements.end()) continue;
      chain.parts.push_back(program_.make(Form::block, {each + 1, statements.end()}));
      statements.erase(each + 1, statements.end());
      has_changed_ = true;
      return;
    }
  }

  // Takes away each `do ... end` and `else` that is not needed, and code that cannot be reached.
  // `ends_scope` is false for the body of a `repeat`, whose locals live on in the condition, and
  // for the top level, which the main loop or the rest of an including cart follows.
  void flatten(Terms& statements, bool ends_scope) {
    const bool has_label = has_statement(statements, Form::label);
    Terms flat;
    for (Term* statement : statements) {
      const bool is_last = statement == statements.back();
      const auto can_join = [&](const Terms& inner) {
        const bool must_be_last =
            has_statement(inner, Form::declaration) || has_statement(inner, Form::return_statement);
        return !has_statement(inner, Form::label) && (!must_be_last || (is_last && ends_scope));
      };
      if (statement->is(Form::block) && can_join(statement->parts)) {
        flat.insert(flat.end(), statement->parts.begin(), statement->parts.end());
        has_changed_ = true;
        continue;
      }
      if (join_returns(flat, *statement)) break;
      flat.push_back(statement);
      Terms& parts = statement->parts;
      if (statement->is(Form::if_chain) && parts.size() == 3 && ends_in_jump(*parts[1]) &&
          can_join(parts[2]->parts)) {
        flat.insert(flat.end(), parts[2]->parts.begin(), parts[2]->parts.end());
        parts.pop_back();
        has_changed_ = true;
      }
      if (statement->is(Form::block) && ends_in_jump(*statement) && !is_last && !has_label &&
          ends_scope && !has_statement(parts, Form::label)) {
        has_changed_ = true;
        break;
      }
    }
    statements = std::move(flat);
  }

  // `if a then return 1 end return 2` becomes `return a and 1 or 2`.
  bool join_returns(Terms& earlier, Term& statement) {
    if (!statement.is(Form::return_statement) || earlier.empty()) return false;
    const Term& chain = *earlier.back();
    if (!chain.is(Form::if_chain) || chain.parts.size() != 2) return false;
    Term* first = only_statement(*chain.parts[1]);
    if (first == nullptr || !join_alternatives(*chain.parts[0], *first, statement)) return false;
    earlier.back() = first;
    return has_changed_ = true;
  }

  bool simplify_chain(Term& chain) {
    return drop_known_clause(chain) || drop_empty_clause(chain) || join_else_if(chain) ||
           join_last_clauses(chain) || join_nested_if(chain) || swap_branches(chain) ||
           make_default_value(chain);
  }

  // A chain that is left with no condition is just a block.
  void settle(Term& chain) {
    if (chain.parts.size() < 2) {
      chain = Term(chain.parts.empty() ? *program_.make(Form::block) : *chain.parts[0]);
    }
  }

  bool drop_known_clause(Term& chain) {
    Terms& parts = chain.parts;
    for (auto clause = parts.begin(); parts.end() - clause >= 2; clause += 2) {
      if (!(*clause)->is_literal()) continue;
      if (is_truthy(program_, **clause)) {
        parts.erase(clause + 2, parts.end());
        parts.erase(clause);
      } else {
        parts.erase(clause, clause + 2);
      }
      settle(chain);
      return true;
    }
    return false;
  }

  bool drop_empty_clause(Term& chain) {
    Terms& parts = chain.parts;
    if (!parts.back()->parts.empty()) return false;
    if (!has_else(chain)) {
      if (!effects_of(program_, *parts[parts.size() - 2]).is_removable()) return false;
      parts.pop_back();
    }
    parts.pop_back();
    settle(chain);
    return true;
  }

  // `else if ... end end` becomes `elseif ... end`.
  static bool join_else_if(Term& chain) {
    const Term* inner = has_else(chain) ? only_statement(*chain.parts.back()) : nullptr;
    if (inner == nullptr || !inner->is(Form::if_chain)) return false;
    chain.parts.pop_back();
    chain.parts.insert(chain.parts.end(), inner->parts.begin(), inner->parts.end());
    return true;
  }

  // `if a then if b then ... end end` becomes `if a and b then ... end`.
  bool join_nested_if(Term& chain) {
    const Term* inner = has_else(chain) ? nullptr : only_statement(*chain.parts.back());
    if (inner == nullptr || !inner->is(Form::if_chain) || inner->parts.size() != 2) return false;
    Term*& condition = chain.parts[chain.parts.size() - 2];
    if (condition->is(BinaryOperator::logical_or) &&
        inner->parts[0]->is(BinaryOperator::logical_or)) {
      return false;
    }
    condition = program_.binary(BinaryOperator::logical_and, condition, inner->parts[0]);
    chain.parts.back() = inner->parts[1];
    return true;
  }

  // `if not a then b() else c() end` becomes `if a then c() else b() end`.
  bool swap_branches(Term& chain) {
    if (!has_else(chain)) return false;
    const auto clause = chain.parts.end() - 3;
    const int saving = clause[1]->parts.empty() ? 2 : 0;
    if (negation_cost(program_, *clause[0]) >= saving) return false;
    negate(program_, *clause[0]);
    std::swap(clause[1], clause[2]);
    return true;
  }

  // `if not a then a=1 end` becomes `a=a or 1`.
  bool make_default_value(Term& chain) {
    const Term* inner = chain.parts.size() == 2 ? only_statement(*chain.parts[1]) : nullptr;
    if (inner == nullptr || !chain.parts[0]->is(UnaryOperator::logical_not) ||
        !inner->is(Form::assignment) || inner->values().size() != 1 ||
        inner->targets().size() != 1) {
      return false;
    }
    Term* tested = chain.parts[0]->parts[0];
    if (!tested->is(Form::name) || !is_same(*tested, *inner->targets()[0]) ||
        effects_of_storing(program_, inner->targets()).writes_tables) {
      return false;
    }
    inner->values()[0] = program_.binary(BinaryOperator::logical_or, tested, inner->values()[0]);
    chain = Term(*inner);
    return true;
  }

  bool join_last_clauses(Term& chain) {
    if (!has_else(chain)) return false;
    const auto clause = chain.parts.end() - 3;
    Term* first = only_statement(*clause[1]);
    Term* second = only_statement(*clause[2]);
    if (first == nullptr || second == nullptr || !join_alternatives(*clause[0], *first, *second)) {
      return false;
    }
    chain.parts.pop_back();
    chain.parts.erase(chain.parts.end() - 2);
    settle(chain);
    return true;
  }

  // If two statements differ in one operand, as `f(1,x)` and `f(2,x)` do, this makes the first do
  // for both: `f(condition and 1 or 2,x)`.
  bool join_alternatives(Term& condition, Term& first, const Term& second) {
    const Terms ours = operands_of(first);
    const Terms theirs = operands_of(second);
    if (first.form != second.form || ours.size() != theirs.size() || first.op != second.op ||
        first.is_method != second.is_method) {
      return false;
    }
    const auto alike = [](const Term* a, const Term* b) { return is_same(*a, *b); };
    const auto [a, b] = std::mismatch(ours.begin(), ours.end(), theirs.begin(), alike);
    if (a == ours.end() || !std::equal(a + 1, ours.end(), b + 1, alike)) return false;

    // What comes before that operand will now be evaluated before the condition.
    Effects before;
    if (!first.is(Form::return_statement)) {
      if (!is_same(*first.parts[0], *second.parts[0])) return false;
      before = first.is(Form::assignment) ? effects_of_locating(program_, first.targets())
                                          : effects_of(program_, *first.parts[0]);
    }
    for (auto each = ours.begin(); each != a; ++each) before.add(effects_of(program_, **each));
    return commute(program_, before, effects_of(program_, condition)) &&
           make_choice(condition, **a, **b);
  }

  // Turns `a` into an expression that gives it if the condition holds, and `b` if not.
  bool make_choice(Term& condition, Term& a, Term& b) {
    using enum BinaryOperator;
    if (a.spreads() || b.spreads() || height(b) > deepest_new_branch) return false;
    const bool are_opposites = a.is(Form::boolean) && b.is(Form::boolean);
    if (are_opposites && is_boolean(condition) && a.truth) {
      a = Term(condition);
    } else if (are_opposites && !a.truth) {
      a = {.form = Form::unary, .parts = {&condition}, .unary_op = UnaryOperator::logical_not};
    } else if (is_truthy(program_, a)) {
      a = *program_.binary(logical_or, program_.binary(logical_and, &condition, program_.make(a)),
                           &b);
    } else if (is_truthy(program_, b) && negation_cost(program_, condition) <= 1) {
      negate(program_, condition);
      a = *program_.binary(logical_or, program_.binary(logical_and, &condition, &b),
                           program_.make(a));
    } else {
      return false;
    }
    return true;
  }

  Program& program_;
  bool has_changed_ = false;
};

}  // namespace

bool simplify_branches(Program& program) { return BranchSimplifier(program).run(); }

}  // namespace cantrip::lang::minifier
