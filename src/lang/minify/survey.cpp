// Finds what a cart can observe of its own workings. Most carts have no metamethods, no coroutines
// and no _ENV, and far more rewrites are safe in those.

#include <algorithm>

#include "lang/minify/passes.h"

namespace cantrip::lang::minifier {
namespace {

void note_metamethod(std::string_view name, Metamethods& found) {
  const auto is_any = [name](std::initializer_list<std::string_view> names) {
    return std::count(names.begin(), names.end(), name) > 0;
  };
  if (is_any({"add",    "sub",  "mul",  "div",  "idiv",  "mod",  "pow", "unm",
              "concat", "len",  "and",  "or",   "xor",   "not",  "shl", "shr",
              "lshr",   "rotl", "rotr", "peek", "peek2", "peek4"})) {
    found.operators = true;
  }
  found.comparisons |= is_any({"eq", "lt", "le"});
  found.reads |= name == "index";
  found.writes |= name == "newindex";
  found.library |= is_any({"tostring", "pairs", "ipairs"});
  found.garbage |= is_any({"mode", "gc"});
  // The cart may join "__" to any name.
  if (name.empty()) found = {true, true, true, true, true, true};
}

void note_metamethods(std::string_view text, Metamethods& found) {
  for (const std::string_view word : split_into_runs(text, is_name_character)) {
    if (word.starts_with("__")) note_metamethod(word.substr(2), found);
  }
}

bool is_index_key(const Term& term) {
  return term.is(Form::key) && term.variable->name == "__index";
}

// Whether every write of the variable is plainly of a table.
bool is_plainly_table(const Term& value) {
  if (!value.is(Form::name)) return value.is(Form::table);
  const Variable& variable = *value.variable;
  const Term* written = variable.uses.value;
  return variable.is_environment() ||
         (variable.uses.writes == 1 && written != nullptr && written->is(Form::table));
}

// An __index that is a table runs no code. That is the usual kind, as in `class.__index=class`.
Metamethods find_metamethods(Program& program) {
  Metamethods found;
  std::set<const Term*> harmless;
  visit_down(*program.main, [&](const Term& term) {
    if (term.is(Form::pair) && is_index_key(*term.parts[0]) && is_plainly_table(*term.parts[1])) {
      harmless.insert(term.parts[0]);
    }
    if (term.is(Form::assignment) && term.has_value_for_each_target()) {
      for (size_t n = 0; n < term.targets().size(); ++n) {
        const Term& target = *term.targets()[n];
        const Term& value = *term.values()[n];
        if (!target.is(Form::index) || !is_index_key(*target.parts[1])) continue;
        const bool is_itself = value.is(Form::name) && is_same(value, *target.parts[0]);
        if (is_itself || is_plainly_table(value)) harmless.insert(target.parts[1]);
      }
    }
    if (term.is(Form::string)) note_metamethods(term.text, found);
    if (term.variable != nullptr && !harmless.contains(&term)) {
      note_metamethods(term.variable->name, found);
    }
    return true;
  });
  return found;
}

bool has_main_loop(const Program& program) {
  return std::any_of(program.variables.begin(), program.variables.end(), [](const Variable& each) {
    return is_callback(each.name) && each.name != "_init" && each.uses.writes > 0;
  });
}

// Code that only defines things is of no use unless other code includes it.
bool only_defines(Program& program) {
  const Terms& statements = program.statements();
  return !has_main_loop(program) && program.find_global("_init") == nullptr &&
         std::all_of(statements.begin(), statements.end(), [](const Term* each) {
           return each->is(Form::assignment) || each->is(Form::declaration) ||
                  each->is(Form::block);
         });
}

// The cart that includes a library may hand it any object, and call it from a coroutine.
void expect_any_caller(Program& program) {
  program.metamethods = {true, true, true, true, true, program.metamethods.garbage};
  program.catches_errors = program.sees_key_order = true;
}

bool is_used_by_main_loop(std::string_view name) {
  return name == "flip" || (name.starts_with('_') && is_known_to_console(name));
}

}  // namespace

void survey(Program& program, const MinifyOptions& options) {
  count_uses(program);
  // With the table of globals in hand, a cart can reach any function without naming it.
  const auto may_use = [&program](std::string_view name) {
    return program.find_global(name) != nullptr ||
           (program.mentions_environment && contains(*program.main, [name](const Term& term) {
              return term.text.find(name) != std::string::npos;
            }));
  };
  if (may_use("setmetatable")) program.metamethods = find_metamethods(program);
  program.catches_errors = may_use("coresume");
  program.sees_key_order = may_use("pairs") || may_use("next");

  const Variable* environment = program.find_global("_ENV");
  const bool replaces_globals = environment != nullptr && environment->uses.writes > 0;
  const bool are_globals_open =
      replaces_globals || (!options.renames_all && program.mentions_environment);
  const bool is_library = !options.renames_all && (options.is_library || only_defines(program));
  if (is_library) expect_any_caller(program);
  for (Variable& variable : program.variables) {
    if (variable.is_local()) {
      // The main loop, and the code that follows an #include, see the locals of the top level.
      const bool is_seen =
          variable.is_top_level && (is_library || is_used_by_main_loop(variable.name));
      variable.keeps_name = variable.is_open = variable.is_environment() || is_seen;
      if (is_seen) variable.is_hinted_constant = false;
    } else if (variable.kind == Variable::Kind::field) {
      variable.keeps_name |= !options.renames_all;
      variable.is_open |= !options.renames_all;
    } else if (variable.kind == Variable::Kind::global) {
      variable.api = api::find_api(variable.name);
      const bool is_predeclared =
          variable.api != nullptr && variable.api->scope == api::ApiScope::local;
      variable.keeps_name |=
          !options.renames_all || replaces_globals || is_known_to_console(variable.name);
      variable.is_open |= (are_globals_open && !is_predeclared) ||
                          (is_library && !is_known_to_console(variable.name));
      if (is_library) variable.is_hinted_constant = false;
    }
  }
  if (options.renames_all) keep_meaningful_keys(program);
}

bool is_paced_by_cycles(Program& program) {
  if (has_main_loop(program) || program.find_global("flip") != nullptr) return false;
  const Terms& statements = program.statements();
  return has_statement(statements, Form::label) || contains(*program.main, [](const Term& term) {
           const bool is_endless = (term.is(Form::while_loop) && term.parts[0]->is_literal()) ||
                                   (term.is(Form::repeat_loop) && term.parts[1]->is_literal());
           return is_endless && !contains_directly(term, [](const Term& inner) {
                    return inner.is(Form::break_statement) || inner.is(Form::return_statement);
                  });
         });
}

}  // namespace cantrip::lang::minifier
