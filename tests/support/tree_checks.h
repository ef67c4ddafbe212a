#pragma once

#include <string_view>

#include "lang/index.h"
#include "lang/lint.h"
#include "lang/parser.h"
#include "lang/source_map.h"
#include "lang/walk.h"

namespace cantrip::testing {

// Parses any text with recovery, and uses the tree as an editor would. Returns the first promise
// that does not hold, or null.
inline const char* broken_promise_of_recovery(const Source& source) {
  using namespace lang;
  const Tree tree = parse_with_recovery(source);
  const Result<Tree> strict = parse_to_play(source);
  if (tree.errors.empty() != static_cast<bool>(strict)) return "both parsers accept the same code";
  if (!strict && to_error(source, tree.errors.front()).describe() != strict.error().describe()) {
    return "the first error is the compiler's";
  }

  const auto is_within = [](const Span& inner, const Span& outer) {
    return outer.begin <= inner.begin && inner.begin <= inner.end && inner.end <= outer.end;
  };
  const Span whole{0, static_cast<int>(source.text.size())};
  for (const SyntaxError& error : tree.errors) {
    if (!is_within(error.span, whole)) return "an error lies within the code";
  }
  std::ptrdiff_t reached = 0;
  bool is_nested = is_within(tree.main->span, whole);
  walk(*tree.main, [&](const Node& node) {
    ++reached;
    for (const Node* child : children(node)) is_nested &= is_within(child->span, node.span);
    return true;
  });
  if (!is_nested) return "a node lies within its parent";
  if (reached != tree.nodes.end() - tree.nodes.begin()) return "every node is in the tree";

  const SymbolIndex index(tree);
  const SourceMap map(source);
  for (const Reference& reference : index.references()) {
    const int offset = reference.span.begin;
    if (map.offset_of(map.position_of(offset)) != offset) return "a position leads to its offset";
  }
  for (const int cursor : {0, whole.end / 2, whole.end}) {
    const auto site = index.call_at(cursor);
    if (site && site->argument > site->call->arguments.size()) return "a cursor is in an argument";
  }
  lint(source, tree);
  return nullptr;
}

}  // namespace cantrip::testing
