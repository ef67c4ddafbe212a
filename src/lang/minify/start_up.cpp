// Follows the top level and then _init, statement by statement, to find the globals that get their
// only value before anything can read them:
//
//   function speed() return gravity*2 end   -- This is not run until `speed` is mentioned.
//   early=speed()                           -- So `gravity` may be read from here on,
//   gravity=1 friction=2                    -- and only `friction` is a constant.

#include <map>

#include "lang/minify/effects.h"
#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

class StartUp {
 public:
  explicit StartUp(Program& program) : program_(program), is_touched_(program.variables.size()) {}

  void run() {
    follow(program_.statements(), true);
    for (const Variable& variable : program_.variables) {
      if (variable.is_local() && variable.is_open && variable.name == "_init") return;
    }
    if (Variable* init = program_.find_global("_init")) follow_call(*init, init->uses.reads == 0);
  }

 private:
  void follow(const Terms& statements, bool runs_once) {
    bool is_certain = true;
    for (Term* statement : statements) {
      is_certain = is_certain && !contains_directly(*statement, [](const Term& term) {
                     return term.is(Form::return_statement) || term.is(Form::goto_statement) ||
                            term.is(Form::label);
                   });
      if (is_certain && statement->is(Form::block)) {
        follow(statement->parts, runs_once);
      } else if (is_certain && statement->is(Form::assignment)) {
        follow_assignment(*statement, runs_once);
      } else if (!is_certain || !is_plain_call(*statement) ||
                 !follow_call(*statement->parts[0]->variable, false)) {
        evaluate(*statement);
      }
    }
  }

  static bool is_plain_call(const Term& term) {
    return term.is(Form::call) && term.parts.size() == 1 && term.parts[0]->is(Form::name) &&
           !term.parts[0]->is_in_environment;
  }

  // Returns false if it is not known which function this is, or if it may have run before.
  bool follow_call(const Variable& callee, bool runs_once) {
    const auto found = unmentioned_.find(&callee);
    if (found == unmentioned_.end() || callee.uses.writes != 1 || depth_ == max_nesting) {
      return false;
    }
    const Term& function = *found->second;
    unmentioned_.erase(found);
    is_touched_[callee.number] = true;
    ++depth_;
    follow(function.parts[1]->parts, runs_once);
    --depth_;
    return true;
  }

  bool is_fresh_global(const Term& target) const {
    const Variable* variable = target.variable;
    return target.is(Form::name) && variable->kind == Variable::Kind::global &&
           !variable->is_open && !variable->uses.is_aliased && variable->api == nullptr &&
           !is_touched_[variable->number] && !unmentioned_.contains(variable);
  }

  void follow_assignment(Term& statement, bool runs_once) {
    const Terms& targets = statement.targets();
    if (defines_function(statement) && is_fresh_global(*targets[0])) {
      Variable& variable = *targets[0]->variable;
      variable.uses.is_settled = runs_once && variable.uses.writes == 1;
      unmentioned_[&variable] = statement.values()[0];
      return;
    }
    evaluate(*statement.parts[1]);
    for (Term* target : targets) {
      if (target->is(Form::index)) evaluate(*target);
    }
    for (Term* target : targets) {
      if (!is_fresh_global(*target)) continue;
      Variable::Uses& uses = target->variable->uses;
      uses.is_settled = runs_once && uses.writes == 1;
      uses.is_constant = uses.writes == 1 && uses.value != nullptr && uses.value->is_literal();
      if (runs_once && targets.size() == 1) uses.first_write = &statement;
    }
    touch(*statement.parts[0]);
    if (effects_of_storing(program_, targets).runs_code) run_waiting_functions();
  }

  void evaluate(Term& term) {
    touch(term);
    if (effects_of(program_, term).runs_code) run_waiting_functions();
  }

  // Once a function is within the cart's reach, any call may lead to it.
  void run_waiting_functions() {
    while (!waiting_.empty()) {
      Term& body = *waiting_.back()->parts[1];
      waiting_.pop_back();
      touch(body);
    }
  }

  void touch(Term& root) {
    visit_down(root, [this](Term& term) {
      if (term.is(Form::function)) waiting_.push_back(&term);
      if (term.variable != nullptr) {
        is_touched_[term.variable->number] = true;
        if (auto entry = unmentioned_.extract(term.variable)) waiting_.push_back(entry.mapped());
      }
      return !term.is(Form::function);
    });
  }

  Program& program_;
  std::vector<bool> is_touched_;                  // by Variable::number
  std::map<const Variable*, Term*> unmentioned_;  // functions that only their global leads to
  Terms waiting_;                                 // functions that the next call may run
  int depth_ = 0;
};

}  // namespace

void follow_start_up(Program& program) { StartUp(program).run(); }

}  // namespace cantrip::lang::minifier
