// Puts the value of a local that is read once in the place where it is read:
//
//   local d=x*x  return sqrt(d)     becomes     return sqrt(x*x)

#include <algorithm>

#include "lang/minify/effects.h"
#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

constexpr size_t most_statements_to_pass = 8;
constexpr int tallest_moved_value = 12;

// Searches statements, in the order in which they are evaluated, for the read of one local. It
// gives up at anything that the local's value cannot be moved past.
class ReadSearch {
 public:
  ReadSearch(const Program& program, const Variable& local, const Term& value)
      : program_(program), local_(local), moved_(effects_of(program, value)) {}

  // Returns the read if it is in this term, is always evaluated once, and can be reached.
  Term* find(Term& term) {
    if (is_blocked_) return nullptr;
    if (term.is(Form::name) && term.variable == &local_) return &term;
    if (!contains(term, [this](const Term& part) { return part.variable == &local_; })) {
      pass(effects_of(program_, term));
      return nullptr;
    }
    Term* read = find_inside(term);
    is_blocked_ = read == nullptr;
    return read;
  }

  bool is_blocked() const { return is_blocked_; }

 private:
  void pass(const Effects& effects) { is_blocked_ |= !commute(program_, moved_, effects); }

  Term* find_inside(Term& term) {
    switch (term.form) {
      case Form::function:
      case Form::block:
      case Form::while_loop:
      case Form::repeat_loop:
        return nullptr;
      case Form::if_chain:
        return find(*term.parts[0]);
      case Form::declaration:
      case Form::numeric_for:
      case Form::generic_for:
        return find(*term.parts[1]);
      case Form::assignment:
        for (const Term* target : term.targets()) {
          if (Term* read = find_among(target->parts)) return read;
        }
        return find(*term.parts[1]);
      case Form::binary:
        return term.op >= BinaryOperator::logical_and ? find(*term.parts[0])
                                                      : find_among(term.parts);
      default:
        return find_among(term.parts);
    }
  }

  Term* find_among(const Terms& terms) {
    for (Term* term : terms) {
      if (Term* read = find(*term)) return read;
    }
    return nullptr;
  }

  const Program& program_;
  const Variable& local_;
  Effects moved_;
  bool is_blocked_ = false;
};

// Names point to their variables, so `local a,b=b,a` can be split without changing its meaning.
void split_declarations(Program& program, Terms& statements) {
  Terms split;
  for (Term* statement : statements) {
    const bool can_split =
        statement->is(Form::declaration) && statement->targets().size() > 1 &&
        statement->has_value_for_each_target() &&
        std::none_of(statement->targets().begin(), statement->targets().end(),
                     [](const Term* name) { return name->variable->keeps_name; });
    if (!can_split) {
      split.push_back(statement);
      continue;
    }
    for (size_t n = 0; n < statement->targets().size(); ++n) {
      split.push_back(
          program.make(Form::declaration, {program.make(Form::list, {statement->targets()[n]}),
                                           program.make(Form::list, {statement->values()[n]})}));
      split.back()->stays_apart = statement->stays_apart && n == 0;
    }
  }
  statements = std::move(split);
}

bool inline_local(const Program& program, Terms& statements, size_t at) {
  const Term& declaration = *statements[at];
  if (!declaration.is(Form::declaration) || declaration.targets().size() != 1 ||
      declaration.values().size() != 1) {
    return false;
  }
  const Variable& local = *declaration.targets()[0]->variable;
  const Term& value = *declaration.values()[0];
  if (!local.uses.is_settled || local.uses.reads != 1 || local.uses.is_captured ||
      local.is_hinted_variable || height(value) > tallest_moved_value) {
    return false;
  }
  // An operand that is a local is read when its operation runs, which may be after a call has
  // changed it.
  const Variable* copied = value.is(Form::name) ? value.variable : nullptr;
  if (copied != nullptr && copied->is_local() && !copied->uses.is_settled &&
      (copied->uses.is_captured || copied->is_open)) {
    return false;
  }
  ReadSearch search(program, local, value);
  const size_t end = std::min(statements.size(), at + 1 + most_statements_to_pass);
  for (size_t next = at + 1; next < end && !search.is_blocked(); ++next) {
    if (statements[next]->stays_apart) return false;
    if (Term* read = search.find(*statements[next])) {
      *read = value;
      statements.erase(statements.begin() + static_cast<ptrdiff_t>(at));
      return true;
    }
  }
  return false;
}

}  // namespace

bool inline_locals(Program& program) {
  if (program.metamethods.garbage) return false;
  bool has_changed = false;
  visit_up(*program.main, [&](Term& term) {
    if (!term.is(Form::block)) return;
    split_declarations(program, term.parts);
    for (size_t at = term.parts.size(); at-- > 0;) {
      has_changed |= inline_local(program, term.parts, at);
    }
  });
  return has_changed;
}

}  // namespace cantrip::lang::minifier
