#include "devtools/watch/outline.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/concat.h"
#include "devtools/watch/pairing.h"
#include "lang/fingerprint.h"
#include "lang/parser.h"

namespace cantrip::devtools {
namespace {

std::string key_in_label(const lang::Expression& key) {
  const auto* name = key.as<lang::String>();
  return name != nullptr ? name->value : lang::fingerprint(key);
}

}  // namespace

// The program has compiled, so its source parses.
Outline::Outline(script::SharedProgram program)
    : program_(std::move(program)),
      tree_(std::move(*lang::parse_to_play(program_->source, program_->options.revision))),
      index_(tree_) {
  for (const lang::Local* local : locals_declared_in(top_level())) ++top_locals_[local->name];
  find_functions();
  label_functions();
  find_compiled_functions();
}

void Outline::find_functions() {
  for (const lang::Function* function : tree_.every<lang::Function>()) {
    if (function == tree_.main) continue;
    const auto hide_inner_function = [function](const lang::Node& node) {
      const bool is_inner = node.kind == lang::Kind::function && &node != function;
      return is_inner ? std::optional<std::string>("") : std::nullopt;
    };
    functions_.push_back(
        {.node = function, .fingerprint = lang::fingerprint(*function, hide_inner_function)});
  }
}

void Outline::label_functions() {
  const std::vector<NamedValue> all = named_values();
  auto next = all.begin();
  std::vector<const NamedValue*> around;
  for (SourceFunction& function : functions_) {
    const int begin = function.node->span.begin;
    for (; next != all.end() && next->span.begin <= begin; ++next) around.push_back(&*next);
    std::erase_if(around, [begin](const NamedValue* value) { return value->span.end <= begin; });
    for (const NamedValue* value : around) function.label += concat('/', value->name);
  }
}

// The bytecode does not say which node a function came from. So the two are matched by their first
// and last lines and their name, and then by their order.
void Outline::find_compiled_functions() {
  std::multimap<std::tuple<int, int, std::string_view>, const script::Function*> unclaimed;
  for (const script::Function& compiled : std::span(program_->functions).subspan(1)) {
    unclaimed.insert({{compiled.line, compiled.last_line, compiled.name}, &compiled});
  }
  for (SourceFunction& function : functions_) {
    const lang::Function& node = *function.node;
    const std::tuple<int, int, std::string_view> key(node.span.line, node.last_line, node.name);
    const auto first = unclaimed.lower_bound(key);
    if (first == unclaimed.end() || first->first != key) continue;
    function.compiled = first->second;
    unclaimed.erase(first);
  }
  std::erase_if(functions_, [](const SourceFunction& each) { return each.compiled == nullptr; });
}

// The values are in the order of the code, and an outer one comes before those inside it.
std::vector<Outline::NamedValue> Outline::named_values() const {
  std::vector<NamedValue> found;
  const auto add = [&found](const lang::Expression* value, std::string name) {
    using lang::Kind;
    if (value->kind == Kind::function || value->kind == Kind::table || value->kind == Kind::call) {
      found.push_back({value->span, std::move(name)});
    }
  };
  for (const auto* node : tree_.every<lang::Assignment>()) {
    for (size_t index = 0; index < std::min(node->targets.size(), node->values.size()); ++index) {
      add(node->values[index], lang::dotted_name(*node->targets[index]));
    }
  }
  for (const auto* node : tree_.every<lang::Declaration>()) {
    for (size_t index = 0; index < std::min(node->locals.size(), node->values.size()); ++index) {
      add(node->values[index], node->locals[index]->name);
    }
  }
  for (const auto* node : tree_.every<lang::LocalFunction>()) {
    add(node->function, node->local->name);
  }
  for (const auto* node : tree_.every<lang::Table>()) {
    for (const auto& [key, value] : node->fields) {
      if (key != nullptr) add(value, key_in_label(*key));
    }
  }
  for (const auto* node : tree_.every<lang::Call>()) {
    for (const lang::Expression* argument : node->arguments) {
      add(argument, lang::dotted_name(*node->callee));
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const NamedValue& a, const NamedValue& b) {
    return std::pair(a.span.begin, b.span.end) < std::pair(b.span.begin, a.span.end);
  });
  return found;
}

std::span<const SourceFunction> Outline::functions_in(lang::Span span) const {
  const auto first_from = [this](int offset) {
    return std::partition_point(
        functions_.data(), functions_.data() + functions_.size(),
        [offset](const SourceFunction& each) { return each.node->span.begin < offset; });
  };
  return {first_from(span.begin), first_from(span.end)};
}

std::string_view Outline::code(lang::Span span) const {
  return std::string_view(program_->source.text).substr(span.begin, span.end - span.begin);
}

lang::Locals locals_declared_in(const lang::Block& block) {
  lang::Locals locals;
  for (const lang::Statement* statement : block) {
    if (const auto* function = statement->as<lang::LocalFunction>()) {
      locals.push_back(function->local);
    } else if (const auto* declaration = statement->as<lang::Declaration>()) {
      locals.insert(locals.end(), declaration->locals.begin(), declaration->locals.end());
    }
  }
  return locals;
}

// Only functions with the same label can match. Among those, the ones that have neither changed nor
// moved are matched first, then the ones that have only moved, and then the rest in order.
FunctionMatches match_functions(const Outline& old, const Outline& fresh) {
  std::map<std::string_view, Pairing<SourceFunction>> by_label;
  for (const SourceFunction& each : old.functions()) by_label[each.label].old.push_back(&each);
  for (const SourceFunction& each : fresh.functions()) by_label[each.label].fresh.push_back(&each);

  FunctionMatches matches;
  for (auto& [label, group] : by_label) {
    group.pair_by_place(
        [](const auto& was, const auto& now) { return was.fingerprint == now.fingerprint; });
    group.pair_by([](const SourceFunction& each) { return std::tie(each.fingerprint); });
    group.pair_by_place([](const auto& /*was*/, const auto& /*now*/) { return true; });
    for (const auto& [now, was] : group.old_of) matches[was] = now;
  }
  return matches;
}

}  // namespace cantrip::devtools
