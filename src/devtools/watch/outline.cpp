#include "devtools/watch/outline.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/concat.h"
#include "devtools/watch/pairing.h"
#include "lang/parser.h"

namespace cantrip {

Outline::Outline(SharedProgram program) : program_(std::move(program)) {
  read_source();
  find_top_locals();
  find_functions();
  label_functions();
  find_compiled_functions();
}

void Outline::read_source() {
  const Source& source = program_->source;
  tree_ = std::move(*parse_to_play(source, program_->options.revision));
  tokens_ = syntax::lex(source.text, tree_.lex_options).list;
}

void Outline::find_top_locals() {
  for (const syntax::Statement* statement : top_level()) {
    if (const auto* function = statement->as<syntax::LocalFunction>()) {
      ++top_locals_[function->local->name];
    } else if (const auto* declaration = statement->as<syntax::Declaration>()) {
      for (const syntax::Local* local : declaration->locals) ++top_locals_[local->name];
    }
  }
}

void Outline::find_functions() {
  std::map<int, const syntax::Function*> in_order;
  for (const syntax::Function* node : tree_.every<syntax::Function>()) {
    if (node == tree_.main) continue;
    in_order[node->span.begin] = node;
    function_ends_[node->span.begin] = node->span.end;
  }
  for (const auto& [begin, node] : in_order) {
    functions_.push_back({.node = node, .phrase = phrase({begin + 1, node->span.end})});
  }
}

void Outline::label_functions() {
  const std::vector<Naming> all = namings();
  auto next = all.begin();
  std::vector<const Naming*> around;
  for (WrittenFunction& function : functions_) {
    const int begin = function.node->span.begin;
    for (; next != all.end() && next->span.begin <= begin; ++next) around.push_back(&*next);
    std::erase_if(around, [begin](const Naming* naming) { return naming->span.end <= begin; });
    for (const Naming* naming : around) function.label += concat('/', naming->name);
  }
}

// The compiler leaves no trace of a function's place but its lines, its name and its order.
void Outline::find_compiled_functions() {
  std::multimap<std::tuple<int, int, std::string_view>, const Function*> unclaimed;
  for (const Function& compiled : std::span(program_->functions).subspan(1)) {
    unclaimed.insert({{compiled.line, compiled.last_line, compiled.name}, &compiled});
  }
  for (WrittenFunction& function : functions_) {
    const syntax::Function& node = *function.node;
    const std::tuple<int, int, std::string_view> key(node.span.line, node.last_line, node.name);
    const auto first = unclaimed.lower_bound(key);
    if (first == unclaimed.end() || first->first != key) continue;
    function.compiled = first->second;
    unclaimed.erase(first);
  }
  std::erase_if(functions_, [](const WrittenFunction& each) { return each.compiled == nullptr; });
}

// Outermost first.
std::vector<Outline::Naming> Outline::namings() const {
  std::vector<Naming> found;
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
      if (key != nullptr) add(value, spelt(phrase(key->span)));
    }
  }
  for (const auto* node : tree_.every<syntax::Call>()) {
    for (const syntax::Expression* argument : node->arguments) {
      add(argument, syntax::dotted_name(*node->callee));
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const Naming& a, const Naming& b) {
    return std::pair(a.span.begin, b.span.end) < std::pair(b.span.begin, a.span.end);
  });
  return found;
}

std::span<const WrittenFunction> Outline::functions_in(syntax::Span span) const {
  const auto first_from = [this](int offset) {
    return std::partition_point(
        functions_.begin(), functions_.end(),
        [offset](const WrittenFunction& each) { return each.node->span.begin < offset; });
  };
  return {first_from(span.begin), first_from(span.end)};
}

std::string_view Outline::code(syntax::Span span) const {
  return std::string_view(program_->source.text).substr(span.begin, span.end - span.begin);
}

std::vector<syntax::Token>::const_iterator Outline::token_at(int offset) const {
  return std::partition_point(tokens_.begin(), std::prev(tokens_.end()),
                              [offset](const syntax::Token& each) { return each.begin < offset; });
}

Phrase Outline::phrase(syntax::Span span) const {
  Phrase found;
  for (auto token = token_at(span.begin), end = token_at(span.end); token < end;) {
    found.push_back(token->text(program_->source.text));
    const bool opens_function = token->kind == syntax::TokenKind::kw_function;
    token = opens_function ? token_at(function_ends_.at(token->begin)) : std::next(token);
  }
  return found;
}

int Outline::line_of(syntax::Span span) const { return token_at(span.begin)->line; }

// Only functions with the same label can match. Among those: first the ones that have neither
// changed nor moved, then the ones that have only moved, and then the rest in order.
FunctionMatches match_functions(const Outline& old, const Outline& fresh) {
  std::map<std::string_view, Pairing<WrittenFunction>> by_label;
  for (const WrittenFunction& each : old.functions()) by_label[each.label].old.push_back(&each);
  for (const WrittenFunction& each : fresh.functions()) by_label[each.label].fresh.push_back(&each);

  FunctionMatches matches;
  for (auto& [label, group] : by_label) {
    group.pair_by_place([](const auto& was, const auto& now) { return was.phrase == now.phrase; });
    group.pair_by([](const WrittenFunction& each) { return std::tie(each.phrase); });
    group.pair_by_place([](const auto& /*was*/, const auto& /*now*/) { return true; });
    for (const auto& [now, was] : group.old_of) matches[was] = now;
  }
  return matches;
}

}  // namespace cantrip
