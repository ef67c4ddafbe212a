#include "console/evaluation.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "console/system.h"
#include "lang/index.h"
#include "lang/parser.h"

namespace cantrip::console {
namespace {

// The code reaches the globals that a local _ENV hides through a variable of this name.
constexpr std::string_view globals_variable = "_globals";

// Returns whether a table has a field, or inherits it from another table.
bool has_field(lua::Value table, std::string_view name) {
  constexpr int most_ancestors = 16;
  for (int depth = 0; table.is_table() && depth < most_ancestors; ++depth) {
    if (!script::raw_field(table, name).is_nil()) return true;
    table = script::raw_field(script::metatable_of(table), "__index");
  }
  return false;
}

// Rewrites each name that is a global, but is missing from the frame's _ENV, as a field of the
// globals: `score+=x` becomes `_globals.score+=x`. `locals` is sorted.
std::string reveal_globals(std::string code, lua::Value environment, lua::Value globals,
                           const std::vector<std::string>& locals) {
  const Source source = Source::from_file("", code);
  const Result<lang::Tree> tree = lang::parse_to_play(source);
  if (!tree) return code;
  const lang::SymbolIndex index(*tree);
  const std::span<const lang::Reference> references = index.references();
  for (auto each = references.rbegin(); each != references.rend(); ++each) {
    const lang::Name* name = each->name();
    if (name == nullptr || name->local != nullptr || name->environment != nullptr) continue;
    const api::ApiFunction* function = api::find_api(name->name);
    const bool is_local = (function != nullptr && function->scope == api::ApiScope::local) ||
                          std::binary_search(locals.begin(), locals.end(), name->name);
    if (!is_local && !has_field(environment, name->name) && has_field(globals, name->name)) {
      code.insert(each->span.begin, concat(globals_variable, '.'));
    }
  }
  return code;
}

}  // namespace

std::vector<script::Variable> Evaluation::variables_at(Console& console, Level level,
                                                       lua::Thread* thread) {
  if (!level) return {};
  const std::vector<script::StackFrame> frames =
      script::call_stack(thread != nullptr ? thread : Inspector(console).thread(), *level + 1);
  return *level < frames.size() ? frames.back().variables() : std::vector<script::Variable>{};
}

Result<script::SharedProgram> Evaluation::compile(Console& console, Level level, std::string code,
                                                  lua::Thread* thread) {
  std::vector<std::string> names;
  for (const script::Variable& local : Inspector(console).top_locals()) {
    if (local.name != "_ENV") names.push_back(local.name);
  }
  std::optional<lua::Value> environment;
  for (const script::Variable& local : variables_at(console, level, thread)) {
    names.push_back(local.name);
    if (local.name == "_ENV") environment = local.get();
  }
  if (environment) names.emplace_back(globals_variable);
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  if (environment) {
    code = reveal_globals(std::move(code), *environment, Inspector(console).globals(), names);
  }
  return cantrip::script::compile(Source::from_file("", std::move(code)),
                                  {script::ProgramKind::snippet, std::move(names)});
}

Evaluation::Evaluation(Console& console, Level level, const script::SharedProgram& program,
                       lua::Thread* thread)
    : console_(console),
      level_(level),
      thread_(thread),
      run_number_(Inspector(console).run_number()),
      script_(console, {&program, 1},
              [this](const std::string& name) { return variable_for(name); }) {}

lua::Upvalue* Evaluation::variable_for(const std::string& name) {
  for (const script::Variable& local : variables_at(console_, level_, thread_)) {
    if (local.name != name) continue;
    if (local.upvalue != nullptr) return local.upvalue;
    copies_.push_back({name, console_.system().vm->heap.new_upvalue(local.get()), local.get()});
    return copies_.back().upvalue;
  }
  if (name != globals_variable) return nullptr;
  return console_.system().vm->heap.new_upvalue(Inspector(console_).globals());
}

ToolScript::State Evaluation::run(int64_t& cycles) {
  const ToolScript::State state = script_.run(cycles);
  if (!has_restarted_cart()) store_copies();
  return state;
}

void Evaluation::store_copies() {
  for (const script::Variable& local : variables_at(console_, level_, thread_)) {
    for (const Copy& copy : copies_) {
      const lua::Value value = lua::variable_of(copy.upvalue);
      if (copy.name == local.name && value != copy.original) local.set(value);
    }
  }
}

}  // namespace cantrip::console
