#include "lang/minify/table_flow.h"

#include "lang/minify/effects.h"

namespace cantrip::lang::minifier {
namespace {

constexpr int deepest_element = 3;

// Returns the variable or the field that an expression names, or null.
const Variable* holder_of(const Term& term) {
  if (term.is(Form::index) && term.parts[1]->is(Form::key)) return term.parts[1]->variable;
  return term.is(Form::name) || term.is(Form::key) ? term.variable : nullptr;
}

}  // namespace

// The calls come second, because they need to know which functions a name may hold.
TableFlow::TableFlow(Program& program) {
  visit_up(*program.main, [this](const Term& term) { note(term); });
  visit_up(*program.main, [this](const Term& term) {
    if (term.is(Form::call)) note_call(term);
  });
}

void TableFlow::note(const Term& term) {
  if (term.is(Form::pair) && term.parts[0]->is(Form::key)) {
    note_assignment(*term.parts[0], {term.parts[1], 0});
  }
  if (term.is(Form::generic_for)) note_loop(term);
  if (!term.is(Form::assignment) && !term.is(Form::declaration)) return;
  for (size_t n = 0; n < term.targets().size() && n < term.values().size(); ++n) {
    note_assignment(*term.targets()[n], {term.values()[n], 0});
  }
}

void TableFlow::note_assignment(const Term& target, Source source) {
  const Variable* holder = holder_of(target);
  if (holder != nullptr) sources_[holder].push_back(source);
  if (!target.is(Form::index)) return;
  if (holder == nullptr) {
    note_assignment_inside(*target.parts[0], source);
  } else if (const Variable* table = holder_of(*target.parts[0])) {
    assigned_keys_[table].insert(target.parts[1]->variable);
  }
}

void TableFlow::note_assignment_inside(const Term& table, Source source) {
  --source.second;
  if (const Variable* holder = holder_of(table)) {
    sources_[holder].push_back(source);
  } else if (table.is(Form::index)) {
    note_assignment_inside(*table.parts[0], source);
  }
}

void TableFlow::note_loop(const Term& loop) {
  const Term& iterator = *loop.values()[0];
  if (calls_api(iterator, {"all", "pairs", "ipairs"}) && iterator.parts.size() > 1) {
    const size_t element = calls_api(iterator, {"all"}) ? 0 : 1;
    if (element < loop.targets().size()) {
      note_assignment(*loop.targets()[element], {iterator.parts[1], 1});
    }
  }
}

void TableFlow::note_call(const Term& call) {
  if (calls_api(call, {"add"}) && call.parts.size() > 2) {
    note_assignment_inside(*call.parts[1], {call.parts[2], 0});
  }
  Terms arguments(call.parts.begin() + 1, call.parts.end());
  if (call.is_method) arguments.insert(arguments.begin(), call.parts[0]->parts[0]);
  for (const Term* function : functions_called_by(call)) {
    for (size_t n = 0; n < arguments.size() && n < function->targets().size(); ++n) {
      note_assignment(*function->targets()[n], {arguments[n], 0});
    }
  }
}

std::vector<const Term*> TableFlow::functions_called_by(const Term& call) const {
  std::vector<const Term*> functions;
  if (const auto found = sources_.find(holder_of(*call.parts[0])); found != sources_.end()) {
    for (const auto& [term, depth] : found->second) {
      if (term->is(Form::function) && depth == 0) functions.push_back(term);
    }
  }
  return functions;
}

// Returns the sources one step back from an expression that is not a variable or a field.
std::vector<TableFlow::Source> TableFlow::sources_of(const Term& term, int depth) const {
  std::vector<Source> found;
  if (term.is(Form::index)) found.emplace_back(term.parts[0], depth + 1);
  if (term.is(Form::binary) && term.op >= BinaryOperator::logical_and) {
    found = {{term.parts[0], depth}, {term.parts[1], depth}};
  }
  if (term.is(Form::table) && depth > 0) {
    for (const Term* field : term.parts) {
      found.emplace_back(field->is(Form::pair) ? field->parts[1] : field, depth - 1);
    }
  }
  if (!term.is(Form::call)) return found;
  if (calls_api(term, {"setmetatable", "rnd", "deli"}) && term.parts.size() > 1) {
    found.emplace_back(term.parts[1], calls_api(term, {"setmetatable"}) ? depth : depth + 1);
  }
  for (const Term* function : functions_called_by(term)) {
    contains_directly(*function, [&](const Term& inner) {
      if (inner.is(Form::return_statement) && !inner.parts.empty()) {
        found.emplace_back(inner.parts[0], depth);
      }
      return false;
    });
  }
  return found;
}

std::set<Variable*> TableFlow::keys_of(const Term& value) const {
  std::set<Variable*> keys;
  std::set<std::pair<const void*, int>> seen;
  for (std::vector<Source> pending{{&value, 0}}; !pending.empty();) {
    const auto [term, depth] = pending.back();
    pending.pop_back();
    const Variable* holder = holder_of(*term);
    const void* identity = holder != nullptr ? static_cast<const void*>(holder) : term;
    if (depth < 0 || depth > deepest_element || !seen.emplace(identity, depth).second) continue;

    if (term->is(Form::table) && depth == 0) {
      for (const Term* field : term->parts) {
        const bool is_named = field->is(Form::pair) && field->parts[0]->is(Form::key);
        if (is_named) keys.insert(field->parts[0]->variable);
      }
    }
    if (const auto own = assigned_keys_.find(holder); own != assigned_keys_.end() && depth == 0) {
      keys.insert(own->second.begin(), own->second.end());
    }
    if (holder == nullptr) {
      for (const Source& source : sources_of(*term, depth)) pending.push_back(source);
    } else if (const auto found = sources_.find(holder); found != sources_.end()) {
      for (const auto& [source, offset] : found->second) {
        pending.emplace_back(source, depth + offset);
      }
    }
  }
  return keys;
}

}  // namespace cantrip::lang::minifier
