#include "devtools/watch/outline.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/concat.h"
#include "devtools/watch/pairing.h"
#include "lang/fingerprint.h"
#include "lang/parser.h"

namespace cantrip {
namespace {

std::string key_in_label(const syntax::Expression& key) {
  const auto* name = key.as<syntax::String>();
  return name != nullptr ? name->value : syntax::fingerprint(key);
}

}  // namespace

// The program has compiled, so its source parses.
Outline::Outline(SharedProgram program)
    : program_(std::move(program)),
      tree_(std::move(*parse_to_play(program_->source, program_->options.revision))),
      index_(tree_) {
  for (const syntax::Local* local : locals_declared_in(top_level())) ++top_locals_[local->name];
  find_functions();
  label_functions();
  find_compiled_functions();
}

void Outline::find_functions() {
  for (const syntax::Function* function : tree_.every<syntax::Function>()) {
    if (function == tree_.main) continue;
    const auto hide_inner_function = [function](const syntax::Node& node) {
      const bool is_inner = node.kind == syntax::Kind::function && &node != function;
      return is_inner ? std::optional<std::string>("") : std::nullopt;
    };
    functions_.push_back(
        {.node = function, .fingerprint = syntax::fingerprint(*function, hide_inner_function)});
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
  std::multimap<std::tuple<int, int, std::string_view>, const Function*> unclaimed;
  for (const Function& compiled : std::span(program_->functions).subspan(1)) {
    unclaimed.insert({{compiled.line, compiled.last_line, compiled.name}, &compiled});
  }
  for (SourceFunction& function : functions_) {
    const syntax::Function& node = *function.node;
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
  const auto add = [&found](const syntax::Expression* value, std::string name) {
    using syntax::Kind;
    if (value->kind == Kind::function || value->kind == Kind::table || value->kind == Kind::call) {
      found.push_back({value->span, std::move(name)});
    }
  };
  for (const auto* node : tree_.every<syntax::Assignment>()) {
    for (size_t index = 0; index < std::min(node->targets.size(), node->values.size()); ++index) {
      add(node->values[index], syntax::dotted_name(*node->targets[index]));
    }
  }
  for (const auto* node : tree_.every<syntax::Declaration>()) {
    for (size_t index = 0; index < std::min(node->locals.size(), node->values.size()); ++index) {
      add(node->values[index], node->locals[index]->name);
    }
  }
  for (const auto* node : tree_.every<syntax::LocalFunction>()) {
    add(node->function, node->local->name);
  }
  for (const auto* node : tree_.every<syntax::Table>()) {
    for (const auto& [key, value] : node->fields) {
      if (key != nullptr) add(value, key_in_label(*key));
    }
  }
  for (const auto* node : tree_.every<syntax::Call>()) {
    for (const syntax::Expression* argument : node->arguments) {
      add(argument, syntax::dotted_name(*node->callee));
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const NamedValue& a, const NamedValue& b) {
    return std::pair(a.span.begin, b.span.end) < std::pair(b.span.begin, a.span.end);
  });
  return found;
}

std::span<const SourceFunction> Outline::functions_in(syntax::Span span) const {
  const auto first_from = [this](int offset) {
    return std::partition_point(
        functions_.begin(), functions_.end(),
        [offset](const SourceFunction& each) { return each.node->span.begin < offset; });
  };
  return {first_from(span.begin), first_from(span.end)};
}

std::string_view Outline::code(syntax::Span span) const {
  return std::string_view(program_->source.text).substr(span.begin, span.end - span.begin);
}

syntax::Locals locals_declared_in(const syntax::Block& block) {
  syntax::Locals locals;
  for (const syntax::Statement* statement : block) {
    if (const auto* function = statement->as<syntax::LocalFunction>()) {
      locals.push_back(function->local);
    } else if (const auto* declaration = statement->as<syntax::Declaration>()) {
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

}  // namespace cantrip
