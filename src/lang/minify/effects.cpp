#include "lang/minify/effects.h"

#include <algorithm>

namespace cantrip::lang::minifier {
namespace {

class EffectFinder {
 public:
  explicit EffectFinder(const Program& program)
      : program_(program), metamethods_(program.metamethods) {}

  Effects result() { return std::move(found_); }

  void run(const Term& term) {
    switch (term.form) {
      case Form::name:
        return read(*term.variable);
      case Form::function:
        return capture(term);
      case Form::declaration:
      case Form::assignment:
        for (const Term* target : term.targets()) {
          locate(*target);
          store(*target);
        }
        return run(*term.parts[1]);
      case Form::compound_assignment:
        store(*term.parts[0]);
        [[fallthrough]];
      case Form::binary:
        operate(term);
        break;
      case Form::unary:
        operate_on_one(term);
        break;
      case Form::index:
        read_key(*term.parts[1]);
        break;
      case Form::pair:
        found_.may_fail |= !term.parts[0]->is(Form::key) && !is_truthy(program_, *term.parts[0]);
        break;
      case Form::call:
        call(term);
        break;
      case Form::generic_for:
        found_.runs_code = true;
        break;
      case Form::numeric_for:
        found_.may_fail = true;
        break;
      case Form::while_loop:  // It may never end.
      case Form::repeat_loop:
      case Form::return_statement:
      case Form::break_statement:
      case Form::goto_statement:
      case Form::label:
        found_.is_barrier = true;
        break;
      default:
        break;
    }
    for (const Term* part : term.parts) run(*part);
  }

  void locate(const Term& target) {
    for (const Term* part : target.parts) run(*part);
  }

  void store(const Term& target) {
    const Variable* variable = (target.is(Form::index) ? *target.parts[1] : target).variable;
    const bool is_named = target.is(Form::name) || target.parts[1]->is(Form::key);
    if (is_named) found_.writes.insert(variable);
    // A local that cannot be renamed would hide a name in code that moved into its scope.
    found_.is_barrier |=
        is_named && (variable->is_environment() || (variable->is_local() && variable->keeps_name));
    if (target.is(Form::index) || is_in_table(*variable)) {
      found_.writes_shared = found_.writes_tables = true;
      // A new metamethod changes what all other code does.
      found_.writes_any_key |= !is_named || variable->name.starts_with("__");
      found_.may_fail |= target.is(Form::index) || target.is_in_environment;
      found_.runs_code |= metamethods_.writes;
    } else {
      found_.writes_shared |= is_shared(*variable);
    }
  }

 private:
  static bool is_shared(const Variable& variable) {
    return !variable.is_local() || variable.uses.is_captured || variable.is_open;
  }
  bool is_in_table(const Variable& variable) const {
    const bool is_predeclared =
        variable.api != nullptr && variable.api->scope == api::ApiScope::local;
    return program_.mentions_environment && !variable.is_local() && !is_predeclared;
  }

  void read(const Variable& variable) {
    found_.reads.insert(&variable);
    const bool is_unchanged_api =
        variable.api != nullptr && variable.uses.writes == 0 && !variable.is_open;
    found_.reads_shared |= is_shared(variable) && !variable.uses.is_settled && !is_unchanged_api;
    if (is_in_table(variable)) {
      found_.reads_tables = true;
      found_.runs_code |= metamethods_.reads;
    }
  }

  void read_key(const Term& key) {
    if (key.is(Form::key)) found_.reads.insert(key.variable);
    found_.reads_any_key |= !key.is(Form::key);
    found_.reads_shared = found_.reads_tables = found_.may_fail = true;
    found_.runs_code |= metamethods_.reads;
  }
  void read_any_key() { found_.reads_shared = found_.reads_tables = found_.reads_any_key = true; }

  // Making a closure runs nothing, but it cannot be done before its locals are declared.
  void capture(const Term& function) {
    contains(function, [this](const Term& term) {
      const bool is_captured = term.is(Form::name) && term.variable->uses.is_captured;
      if (is_captured) found_.reads.insert(term.variable);
      return false;
    });
  }

  void operate(const Term& term) {
    using enum BinaryOperator;
    if (term.op == logical_and || term.op == logical_or) return;
    const bool has_literal = term.parts[0]->is_literal() || term.parts[1]->is_literal();
    if (term.op == equal || term.op == not_equal) {
      found_.runs_code |= metamethods_.comparisons && !has_literal;
    } else if (!term.parts[0]->is(Form::number) || !term.parts[1]->is(Form::number)) {
      found_.may_fail = true;
      found_.runs_code |= term.op > concat ? metamethods_.comparisons : metamethods_.operators;
    }
  }

  void operate_on_one(const Term& term) {
    using enum UnaryOperator;
    if (term.unary_op == logical_not) return;
    found_.may_fail = true;
    found_.runs_code |= metamethods_.operators;
    if (term.unary_op == length) read_any_key();
    found_.uses_machine |= term.unary_op >= peek && term.unary_op <= peek4;
  }

  void call(const Term& term) {
    using enum api::ApiGroup;
    const api::ApiFunction* called = api_called_by(term);
    found_.may_fail = true;
    if (called == nullptr || calls_api(term, {"foreach", "flip", "print"})) {
      // Some of print's control codes wait for a frame, during which a menu item may run.
      found_.runs_code = true;
    } else if (calls_api(term, {"rnd", "srand", "t", "time", "stat", "btn", "btnp", "peek", "peek2",
                                "peek4", "pget", "sget", "mget", "fget", "dget"})) {
      found_.uses_machine = true;
      if (called->name == "rnd") {
        read_any_key();
        found_.runs_code |= metamethods_.reads || metamethods_.operators;
      }
    } else if (called->group == drawing || called->group == memory || called->group == sound) {
      found_.uses_machine = found_.is_visible = true;
      read_any_key();
    } else if (called->group == table || called->name == "setmetatable") {
      read_any_key();
      found_.writes_shared = found_.writes_tables = found_.writes_any_key = true;
      found_.runs_code |= metamethods_.any();
    } else if (called->group == string) {
      found_.runs_code |= metamethods_.library;
    } else if (called->group != maths) {
      found_.runs_code = true;
    }
  }

  const Program& program_;
  const Metamethods& metamethods_;
  Effects found_;
};

bool disturbs(const Program& program, const Effects& a, const Effects& b) {
  if (a.is_barrier) return true;
  if (a.runs_code &&
      (b.runs_code || b.reads_shared || b.writes_shared || b.uses_machine || b.may_fail)) {
    return true;
  }
  if (a.uses_machine && b.uses_machine) return true;
  // An error outside a coroutine ends the cart, and then nothing can read its variables.
  if (a.may_fail &&
      (b.is_visible || (program.catches_errors && (b.writes_shared || b.uses_machine)))) {
    return true;
  }
  if (a.writes_any_key && (b.reads_tables || b.writes_tables)) return true;
  if (a.writes_any_key && program.metamethods.any() && b.may_fail) return true;
  // The order in which keys are added decides the order in which pairs() gives them.
  if (a.writes_tables && (b.reads_any_key || (program.sees_key_order && b.writes_tables))) {
    return true;
  }
  return std::any_of(a.writes.begin(), a.writes.end(), [&b](const Variable* variable) {
    return b.reads.contains(variable) || b.writes.contains(variable);
  });
}

}  // namespace

void Effects::add(const Effects& other) {
  reads.insert(other.reads.begin(), other.reads.end());
  writes.insert(other.writes.begin(), other.writes.end());
  for (bool Effects::*flag :
       {&Effects::reads_shared, &Effects::writes_shared, &Effects::reads_tables,
        &Effects::writes_tables, &Effects::reads_any_key, &Effects::writes_any_key,
        &Effects::uses_machine, &Effects::is_visible, &Effects::runs_code, &Effects::may_fail,
        &Effects::is_barrier}) {
    this->*flag |= other.*flag;
  }
}

Effects effects_of(const Program& program, const Term& term) {
  EffectFinder finder(program);
  finder.run(term);
  return finder.result();
}

Effects effects_of_locating(const Program& program, const Terms& targets) {
  EffectFinder finder(program);
  for (const Term* target : targets) finder.locate(*target);
  return finder.result();
}

Effects effects_of_storing(const Program& program, const Terms& targets) {
  EffectFinder finder(program);
  for (const Term* target : targets) finder.store(*target);
  return finder.result();
}

bool commute(const Program& program, const Effects& a, const Effects& b) {
  return !disturbs(program, a, b) && !disturbs(program, b, a);
}

const api::ApiFunction* api_called_by(const Term& term) {
  if (!term.is(Form::call) || !term.parts[0]->is(Form::name)) return nullptr;
  const Variable& callee = *term.parts[0]->variable;
  return callee.uses.writes == 0 && !callee.is_open ? callee.api : nullptr;
}

bool calls_api(const Term& term, std::initializer_list<std::string_view> names) {
  const api::ApiFunction* called = api_called_by(term);
  return called != nullptr && std::count(names.begin(), names.end(), called->name) > 0;
}

bool is_truthy(const Program& program, const Term& term) {
  switch (term.form) {
    case Form::boolean:
      return term.truth;
    case Form::number:
    case Form::string:
    case Form::keyed_string:
    case Form::table:
    case Form::function:
      return true;
    case Form::binary:
      if (term.op == BinaryOperator::logical_or) return is_truthy(program, *term.parts[1]);
      return term.op <= BinaryOperator::concat && !program.metamethods.operators;
    case Form::unary:
      return term.unary_op != UnaryOperator::logical_not && !program.metamethods.operators;
    default:
      return term.parts.size() > 1 &&
             calls_api(term, {"abs", "flr", "ceil", "min", "max", "mid", "sin", "cos", "sgn"});
  }
}

bool is_boolean(const Term& term) {
  if (term.is(BinaryOperator::logical_and) || term.is(BinaryOperator::logical_or)) {
    return is_boolean(*term.parts[0]) && is_boolean(*term.parts[1]);
  }
  return term.is(Form::boolean) || term.is(UnaryOperator::logical_not) ||
         (term.is(Form::binary) && term.op > BinaryOperator::concat);
}

}  // namespace cantrip::lang::minifier
