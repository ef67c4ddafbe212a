// Removes variables that nothing reads, with the functions and values that are assigned to them. An
// expression that could fail or has an effect stays.

#include <algorithm>

#include "lang/minify/effects.h"
#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

class UnusedCodeRemover {
 public:
  explicit UnusedCodeRemover(Program& program) : program_(program) {}

  bool run() {
    visit_up(*program_.main, [this](Term& term) { trim(term); });
    return has_changed_;
  }

 private:
  void trim(Term& term) {
    if (term.is(Form::block)) {
      for (Term* statement : term.parts) {
        if (statement->is(Form::assignment) || statement->is(Form::declaration)) {
          trim_assignment(*statement);
        }
      }
    }
    if (term.is(Form::function) && !term.is_vararg) trim_names(term.targets(), 0);
    if (term.is(Form::generic_for)) trim_names(term.targets(), 1);
    if (term.is(Form::call)) trim_arguments(term);
    if (term.is(Form::table)) trim_fields(term);
  }

  bool is_removable(const Term& value) const { return effects_of(program_, value).is_removable(); }

  static bool is_unread(const Variable& variable) {
    const Variable::Uses& uses = variable.uses;
    const bool is_hinted_away = variable.is_hinted_constant && uses.is_constant;
    return uses.reads == uses.recursions && (!variable.is_open || is_hinted_away) &&
           !variable.is_environment() &&
           (variable.is_local() || !is_known_to_console(variable.name));
  }

  bool is_unread_field(const Term& key) const {
    return key.is(Form::key) && !key.variable->is_open && key.variable->uses.reads == 0 &&
           program_.only_copies_keys;
  }

  bool is_needless_target(Term& target, bool is_declared) const {
    if (!target.is(Form::name) || target.is_in_environment) return false;
    const Variable& variable = *target.variable;
    if (!is_unread(variable) || effects_of_storing(program_, {&target}).runs_code) {
      return false;
    }
    // A declaration has to outlast the assignments to its local.
    return !is_declared || variable.uses.writes == 1;
  }

  void trim_names(Terms& names, size_t least) {
    while (names.size() > least && names.back()->variable->uses.reads == 0 &&
           is_needless_target(*names.back(), true)) {
      names.pop_back();
      has_changed_ = true;
    }
  }

  // A global is nil to begin with, and false is as good as nil if it is only ever tested.
  static bool is_needless_first_value(const Term& statement) {
    const Variable* variable = statement.targets()[0]->variable;
    if (variable == nullptr || variable->uses.first_write != &statement ||
        is_known_to_console(variable->name)) {
      return false;
    }
    const Term& value = *statement.values()[0];
    const bool is_false = value.is(Form::boolean) && !value.truth;
    return value.is(Form::nil) || (is_false && variable->uses.tests == variable->uses.reads);
  }

  // A statement that is not needed at all becomes an empty block.
  void trim_assignment(Term& statement) {
    Terms& targets = statement.targets();
    Terms& values = statement.values();
    const bool is_declaration = statement.is(Form::declaration);
    if (!statement.has_value_for_each_target()) {
      if (is_declaration && values.size() < targets.size()) trim_names(targets, values.size());
      if (statement.has_value_for_each_target()) values.back()->results = Results::first;
      return;
    }
    const bool is_unused_method = defines_function(statement) && targets[0]->is(Form::index) &&
                                  is_unread_field(*targets[0]->parts[1]) &&
                                  !effects_of(program_, statement).runs_code;
    const bool is_needless = is_unused_method || is_needless_first_value(statement);
    for (size_t n = targets.size(); n-- > 0;) {
      if (!is_needless && !is_needless_target(*targets[n], is_declaration)) continue;
      if (is_removable(*values[n])) {
        targets.erase(targets.begin() + static_cast<ptrdiff_t>(n));
        values.erase(values.begin() + static_cast<ptrdiff_t>(n));
        has_changed_ = true;
      } else if (targets.size() == 1 && values[0]->is(Form::call)) {
        statement = Term(*values[0]);
        has_changed_ = true;
        return;
      }
    }
    if (targets.empty()) statement = {Form::block};
  }

  // A function of the cart's own cannot tell a last nil from no argument, and ignores extra ones.
  void trim_arguments(Term& call) {
    const Variable* callee = call.parts[0]->is(Form::name) ? call.parts[0]->variable : nullptr;
    const Term* function =
        callee != nullptr && callee->uses.is_settled ? callee->uses.value : nullptr;
    if (function == nullptr || !function->is(Form::function) || function->is_vararg) return;
    Terms& parts = call.parts;
    const size_t parameters = function->targets().size();
    while (parts.size() > 1 && (parts.back()->is(Form::nil) ||
                                (parts.size() - 1 > parameters && is_removable(*parts.back())))) {
      parts.pop_back();
      has_changed_ = true;
    }
    if (parts.size() > 1 && parts.size() - 1 >= parameters) parts.back()->results = Results::either;
  }

  void trim_fields(Term& table) {
    has_changed_ |= std::erase_if(table.parts, [this](const Term* field) {
                      return field->is(Form::pair) && is_unread_field(*field->parts[0]) &&
                             is_removable(*field->parts[1]);
                    }) > 0;
  }

  Program& program_;
  bool has_changed_ = false;
};

}  // namespace

bool remove_unused(Program& program) {
  return !program.metamethods.garbage && UnusedCodeRemover(program).run();
}

}  // namespace cantrip::lang::minifier
