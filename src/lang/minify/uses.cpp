// Counts how each variable is read and written.

#include <algorithm>
#include <utility>

#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

class UseCounter {
 public:
  explicit UseCounter(const Program& program) : owners_(program.variables.size()) {}

  void count(Term& term, bool is_test = false) {
    switch (term.form) {
      case Form::name:
      case Form::key:
        return read(term, is_test);
      case Form::function:
        return count_function(term);
      case Form::pair:
        count(*term.parts[1]);
        return write_key(*term.parts[0], term.parts[1]);
      case Form::declaration:
      case Form::assignment:
        return count_assignment(term);
      case Form::compound_assignment:
        write(*term.parts[0], nullptr);
        break;
      case Form::numeric_for:
      case Form::generic_for:
        for (Term* name : term.targets()) declare(*name, nullptr);
        count(*term.parts[1]);
        return count(*term.parts[2]);
      case Form::call:
      case Form::index:
        if (term.parts[0]->is(Form::name)) ++term.parts[0]->variable->uses.prefixes;
        break;
      default:
        break;
    }
    const bool tests_parts =
        term.is(Form::if_chain) || term.is(Form::while_loop) || term.is(Form::repeat_loop) ||
        term.is(UnaryOperator::logical_not) ||
        (is_test && (term.is(BinaryOperator::logical_and) || term.is(BinaryOperator::logical_or)));
    for (Term* part : term.parts) count(*part, tests_parts);
  }

 private:
  void count_function(Term& term) {
    const Term* outer = std::exchange(function_, &term);
    for (Term* name : term.targets()) declare(*name, nullptr);
    count(*term.parts[1]);
    function_ = outer;
  }

  void count_assignment(Term& term) {
    const Terms& targets = term.targets();
    for (size_t n = 0; n < targets.size(); ++n) {
      Term* value = term.has_value_for_each_target() ? term.values()[n] : nullptr;
      term.is(Form::declaration) ? declare(*targets[n], value) : write(*targets[n], value);
    }
    const bool is_definition = defines_function(term) && targets[0]->is(Form::name);
    if (is_definition) being_defined_.push_back(targets[0]->variable);
    count(*term.parts[1]);
    if (is_definition) being_defined_.pop_back();
  }

  Variable::Uses& note(const Term& mention) {
    Variable& variable = *mention.variable;
    variable.uses.is_captured |= variable.is_local() && owners_[variable.number] != function_;
    variable.uses.is_aliased |= mention.is(Form::key) || mention.is_in_environment;
    return variable.uses;
  }

  void read(const Term& mention, bool is_test) {
    Variable::Uses& uses = note(mention);
    ++uses.reads;
    if (is_test) ++uses.tests;
    if (std::count(being_defined_.begin(), being_defined_.end(), mention.variable) > 0) {
      ++uses.recursions;
    }
  }

  void declare(Term& name, Term* value) {
    owners_[name.variable->number] = function_;
    write(name, value);
  }

  void write(Term& target, Term* value) {
    if (target.is(Form::index)) {
      if (target.parts[0]->is(Form::name)) ++target.parts[0]->variable->uses.prefixes;
      count(*target.parts[0]);
      return write_key(*target.parts[1], value);
    }
    Variable::Uses& uses = note(target);
    ++uses.writes;
    uses.value = value;
  }

  void write_key(Term& key, Term* value) { key.is(Form::key) ? write(key, value) : count(key); }

  std::vector<const Term*> owners_;  // the function that declares each local
  const Term* function_ = nullptr;
  std::vector<const Variable*> being_defined_;
};

}  // namespace

void count_uses(Program& program) {
  for (Variable& variable : program.variables) variable.uses = {};
  UseCounter(program).count(*program.main);
  for (Variable& variable : program.variables) {
    Variable::Uses& uses = variable.uses;
    if (uses.writes != 1) continue;
    uses.is_settled = variable.is_local() && !variable.is_open;
    uses.is_constant = (uses.is_settled || variable.is_hinted_constant) && uses.value != nullptr &&
                       uses.value->is_literal();
  }
}

}  // namespace cantrip::lang::minifier
