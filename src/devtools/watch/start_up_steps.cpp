#include "devtools/watch/start_up_steps.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "lang/fingerprint.h"
#include "lang/walk.h"

namespace cantrip::devtools {
namespace {

const lang::Expression* last_value_of_init(const Outline& outline) {
  const lang::Expression* value = nullptr;
  for (const lang::Reference& reference : outline.index().references()) {
    const bool is_init =
        reference.symbol->kind != lang::Symbol::Kind::field && reference.symbol->name == "_init";
    if (is_init && reference.function == outline.tree().main && reference.value != nullptr) {
      value = reference.value;
    }
  }
  return value;
}

// Whether a `return` or a `goto` can leave the statement.
bool jumps_out(const lang::Statement& statement) {
  bool jumps = false;
  lang::walk(statement, [&](const lang::Node& node) {
    const auto* jump = node.as<lang::Goto>();
    jumps |= node.kind == lang::Kind::return_statement ||
             (jump != nullptr && !statement.span.contains(jump->target->span.begin));
    return node.kind != lang::Kind::function;
  });
  return jumps;
}

// Returns the constructor in `{...}` or in `class({...})`, or null.
const lang::Table* table_in(const lang::Expression& value) {
  const auto* call = value.as<lang::Call>();
  if (call == nullptr) return value.as<lang::Table>();
  for (const lang::Expression* argument : call->arguments) {
    if (const auto* table = argument->as<lang::Table>()) return table;
  }
  return nullptr;
}

}  // namespace

std::string fingerprint_with_numbers(const lang::Node& node, const FunctionNumbers& numbers) {
  return lang::fingerprint(node, [&](const lang::Node& part) -> std::optional<std::string> {
    const auto found = numbers.find(part.as<lang::Function>());
    return found != numbers.end() ? std::optional(concat(found->second)) : std::nullopt;
  });
}

StartUpReader::StartUpReader(const Outline& outline, const FunctionNumbers& numbers,
                             StartUpPhase phase)
    : outline_(outline),
      numbers_(numbers),
      phase_(phase),
      init_(last_value_of_init(outline)),
      effects_(outline, init_ != nullptr ? init_->as<lang::Function>() : nullptr) {
  for (const lang::Local* local : locals_declared_in(outline.top_level())) {
    if (outline.top_locals().at(local->name) == 1) reachable_locals_.insert(local);
  }
}

StartUpSteps StartUpReader::read() {
  for (const lang::Statement* statement : outline_.top_level()) read_statement(*statement);
  if (init_ == nullptr || phase_ == StartUpPhase::top_level) return std::move(steps_);
  if (const auto* init = init_->as<lang::Function>()) {
    for (const lang::Statement* statement : init->body) read_statement(*statement);
  } else {
    // With `_init=start`, start-up ends with a call that the code does not spell out.
    add({.fingerprint = concat("_init ", fingerprint_with_numbers(*init_, numbers_)),
         .span = init_->span,
         .effects = effects_.of_calling(*init_),
         .can_run_alone = false});
  }
  return std::move(steps_);
}

void StartUpReader::read_statement(const lang::Statement& statement) {
  if (statement.kind == lang::Kind::label) is_after_label_ = true;
  if (const auto* function = statement.as<lang::LocalFunction>()) {
    StartUpStep step = with_value(assignment_to(*function->local), *function->function);
    step.span_has_target = true;
    add(std::move(step));
  } else if (const auto* declaration = statement.as<lang::Declaration>()) {
    read_declaration(*declaration);
  } else if (const auto* assignment = statement.as<lang::Assignment>()) {
    read_assignment(*assignment);
  } else {
    add_action(statement);
  }
}

void StartUpReader::read_declaration(const lang::Declaration& declaration) {
  StartUpSteps targets;
  for (const lang::Local* local : declaration.locals) targets.push_back(assignment_to(*local));
  if (!declaration.values.empty()) add_assignments(std::move(targets), declaration.values);
}

void StartUpReader::read_assignment(const lang::Assignment& assignment) {
  StartUpSteps targets;
  for (const lang::Expression* target : assignment.targets) {
    std::optional<StartUpStep> step = assignment_to(*target);
    if (!step) return add_action(assignment);
    step->span_has_target = assignment.values.front()->span.begin == assignment.span.begin;
    targets.push_back(std::move(*step));
  }
  add_assignments(std::move(targets), assignment.values);
}

// `a,b=1,2` is two steps. `a,b=f()` and `a,b=b,a` cannot be taken apart, so each is one step whose
// target is the whole list.
void StartUpReader::add_assignments(StartUpSteps targets, const lang::Expressions& values) {
  StartUpStep whole{.span = {values.front()->span.begin, values.back()->span.end}};
  bool can_split = targets.size() == values.size();
  StartUpSteps parts;
  std::set<std::vector<std::string>> paths;
  for (size_t n = 0; n < std::max(targets.size(), values.size()); ++n) {
    StartUpStep part = n < targets.size() ? std::move(targets[n]) : StartUpStep{};
    if (n < values.size()) part = with_value(std::move(part), *values[n]);
    can_split &= first_overlap(whole.effects.writes, part.effects.reads) == nullptr &&
                 paths.insert(part.target.path).second;
    if (!part.is_action()) whole.target.code += concat(n > 0 ? "," : "", part.target.code);
    whole.fingerprint += part.fingerprint;
    whole.effects.merge(part.effects);
    whole.has_side_effects |= part.has_side_effects;
    whole.can_run_alone &= part.can_run_alone;
    parts.push_back(std::move(part));
  }
  whole.target.path = {concat(whole.target.code, ',')};
  if (!can_split) return add(std::move(whole));
  for (StartUpStep& part : parts) add(std::move(part));
}

void StartUpReader::add_action(const lang::Statement& statement) {
  add({.fingerprint = fingerprint_with_numbers(statement, numbers_),
       .span = statement.span,
       .effects = effects_.of_code(statement),
       .can_run_alone = !jumps_out(statement) && has_names_in_reach(statement.span)});
}

void StartUpReader::add(StartUpStep step) {
  const bool may_be_game_loop = is_after_label_ || step.effects.flips;
  step.is_game_loop = may_be_game_loop && phase_ != StartUpPhase::over;
  step.can_run_alone &= !may_be_game_loop;
  steps_.push_back(std::move(step));
}

StartUpStep StartUpReader::assignment_to(const lang::Local& local) const {
  return {.target = target_for(*outline_.index().symbol_of(local)),
          .effects = {.writes = {{local.name}}},
          .can_run_alone = reachable_locals_.contains(&local)};
}

// Returns nothing for a target such as `list[#list+1]`, which may be another place each time.
std::optional<StartUpStep> StartUpReader::assignment_to(const lang::Expression& target) {
  lang::Expressions keys;
  const lang::Expression* root = &target;
  while (const auto* field = root->as<lang::Index>()) {
    if (!is_constant(*field->key)) return std::nullopt;
    keys.push_back(field->key);
    root = field->object;
  }
  if (root->kind != lang::Kind::name) return std::nullopt;
  StartUpStep step{.target = target_for(*outline_.index().symbol_of(*root)),
                   .effects = effects_.of_assigning(target),
                   .can_run_alone = has_names_in_reach(target.span)};
  for (auto key = keys.rbegin(); key != keys.rend(); ++key) {
    step.target = field_of(std::move(step.target), **key);
  }
  return step;
}

// A global and a local of the top level have the same path, since a swap moves the value from one
// to the other. A local that is out of reach must not be taken for either.
AssignmentTarget StartUpReader::target_for(const lang::Symbol& variable) const {
  const bool is_out_of_reach =
      variable.local != nullptr && !reachable_locals_.contains(variable.local);
  return {{concat(is_out_of_reach ? "local " : "", variable.name)},
          variable.name,
          std::string(variable.name)};
}

AssignmentTarget StartUpReader::field_of(AssignmentTarget table,
                                         const lang::Expression& key) const {
  const auto* name = key.as<lang::String>();
  table.path.push_back(lang::fingerprint(key));
  table.code += name != nullptr && name->is_name ? concat('.', name->value)
                                                 : concat("[ ", outline_.code(key.span), " ]");
  return table;
}

StartUpStep StartUpReader::with_value(StartUpStep step, const lang::Expression& value) {
  const Effects effects = effects_.of_code(value);
  step.fingerprint = fingerprint_with_numbers(value, numbers_);
  step.span = value.span;
  step.value = &value;
  step.target_effects = step.effects;
  step.effects.merge(effects);
  step.has_side_effects = !effects.writes.empty();
  step.can_run_alone &= has_names_in_reach(value.span);
  return step;
}

// A key is constant if it is made of literals, and of variables that are given a value only once.
bool StartUpReader::is_constant(const lang::Expression& key) const {
  bool is_fixed = true;
  lang::walk(key, [&](const lang::Node& node) {
    const auto* unary = node.as<lang::Unary>();
    is_fixed &= node.kind != lang::Kind::call &&
                (unary == nullptr || unary->op == lang::UnaryOperator::negate);
    return is_fixed;
  });
  for (const lang::Reference& reference : outline_.index().references_in(key.span)) {
    if (reference.name() == nullptr) continue;
    const std::vector<const lang::Reference*>& all = reference.symbol->references;
    is_fixed &= std::count_if(all.begin(), all.end(), [](const lang::Reference* each) {
                  return each->writes() || each->value != nullptr;
                }) <= 1;
  }
  return is_fixed;
}

// A step that runs alone finds the top level's locals by name, and takes any other name for a
// global. So it cannot use a local of _init, a local whose name is declared twice, a local _ENV, or
// a global that a later local hides.
bool StartUpReader::has_names_in_reach(lang::Span span) const {
  const auto is_in_reach = [&](const lang::Reference& reference) {
    const lang::Name* name = reference.name();
    if (name == nullptr) return true;
    if (name->local != nullptr) {
      return span.contains(name->local->span.begin) || reachable_locals_.contains(name->local);
    }
    if (name->environment != nullptr) return span.contains(name->environment->span.begin);
    // A function that the step defines is given its right variables afterwards, by Successors.
    const bool is_in_new_function =
        span.contains(reference.function->span.begin) && reference.function != outline_.tree().main;
    return is_in_new_function || !outline_.top_locals().contains(name->name);
  };
  const std::span<const lang::Reference> references = outline_.index().references_in(span);
  return std::all_of(references.begin(), references.end(), is_in_reach);
}

StartUpSteps StartUpReader::split_table(const StartUpStep& step) {
  const lang::Table* table = step.value == nullptr ? nullptr : table_in(*step.value);
  if (table == nullptr) return {};

  // The first step keeps the whole statement's span, in case it has to run again.
  StartUpSteps steps{step};
  Effects rest = effects_.of_code(*step.value, table);
  StartUpStep call{.fingerprint = concat("call ", step.target.code),
                   .span = step.span,
                   .can_run_alone = false,
                   .is_game_loop = step.is_game_loop};
  std::string list;
  for (const auto& [key, value] : table->fields) {
    if (key == nullptr) {
      list += fingerprint_with_numbers(*value, numbers_);
      rest.merge(effects_.of_code(*value));
      continue;
    }
    if (!is_constant(*key)) return {};
    const StartUpStep field{.target = field_of(step.target, *key),
                            .effects = effects_.of_assigning(step.target.variable, *key),
                            .can_run_alone = step.can_run_alone,
                            .is_game_loop = step.is_game_loop};
    steps.push_back(with_value(field, *value));
    // A function that reads a field by its name may have made something else of it.
    const auto* name = key->as<lang::String>();
    if (name != nullptr && rest.field_names_read.contains(name->value)) {
      call.effects.reads.insert(field.effects.writes.begin(), field.effects.writes.end());
    }
  }
  if (step.value != table) steps.push_back(std::move(call));

  StartUpStep& first = steps.front();
  first.value = nullptr;
  first.fingerprint =
      lang::fingerprint(*step.value, [&](const lang::Node& node) -> std::optional<std::string> {
        if (&node == table) return concat("split ", list);
        if (node.kind == lang::Kind::function) return fingerprint_with_numbers(node, numbers_);
        return std::nullopt;
      });
  first.effects = std::move(rest);
  first.effects.merge(step.target_effects);
  return steps;
}

void count_generations(StartUpSteps& steps) {
  std::map<std::string_view, int> variable_writes;
  std::map<std::vector<std::string>, int> field_writes;
  for (StartUpStep& step : steps) {
    const std::vector<std::string>& path = step.target.path;
    step.generation = path.size() > 1 ? variable_writes[step.target.variable] : 0;
    for (auto end = path.begin() + std::min<ptrdiff_t>(2, std::ssize(path)); end < path.end();
         ++end) {
      step.generation += field_writes[{path.begin(), end}];
    }
    if (path.size() > 1) ++field_writes[path];
    for (const Location& write : step.effects.writes) {
      if (write.kind == Location::Kind::variable) ++variable_writes[write.variable];
    }
  }
}

std::string statement_for(const Outline& outline, const StartUpStep& step) {
  const bool is_whole_statement = step.is_action() || step.span_has_target;
  return concat(is_whole_statement ? "" : step.target.code + '=', outline.code(step.span));
}

}  // namespace cantrip::devtools
