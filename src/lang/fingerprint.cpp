#include "lang/fingerprint.h"

#include "base/concat.h"
#include "lang/walk.h"

namespace cantrip::lang {
namespace {

std::string joined_names(const Locals& locals) {
  std::string names;
  for (const Local* local : locals) names += concat(local->name, ',');
  return names;
}

// Returns all that a node says beyond its kind and the list of its children.
std::string attributes(const Node& node) {
  if (const auto* n = node.as<Name>()) return n->name;
  if (const auto* n = node.as<String>()) return n->value;
  if (const auto* n = node.as<Number>()) return concat(n->value.raw);
  if (const auto* n = node.as<Boolean>()) return concat(n->value);
  if (const auto* n = node.as<Binary>()) return concat(static_cast<int>(n->op));
  if (const auto* n = node.as<Unary>()) return concat(static_cast<int>(n->op));
  if (const auto* n = node.as<Call>()) return concat(n->method != nullptr);
  if (const auto* n = node.as<Function>()) return concat(joined_names(n->parameters), n->is_vararg);
  if (const auto* n = node.as<Declaration>()) return joined_names(n->locals);
  if (const auto* n = node.as<LocalFunction>()) return n->local->name;
  if (const auto* n = node.as<Assignment>()) return concat(n->targets.size());
  if (const auto* n = node.as<CompoundAssignment>()) return concat(static_cast<int>(n->op));
  if (const auto* n = node.as<NumericFor>()) return n->counter->name;
  if (const auto* n = node.as<GenericFor>()) return joined_names(n->locals);
  if (const auto* n = node.as<Goto>()) return n->name;
  if (const auto* n = node.as<Label>()) return n->name;
  std::string shape;
  if (const auto* n = node.as<Table>()) {
    for (const Table::Field& field : n->fields) shape += field.key != nullptr ? 'k' : 'v';
  } else if (const auto* chain = node.as<If>()) {
    for (const If::Clause& clause : chain->clauses) shape += concat(clause.body.size(), ',');
  }
  return shape;
}

}  // namespace

// Each node gives its kind, its number of children, and its attributes after their length. With
// those counts, the nodes in the order of the walk can be read back in only one way.
std::string fingerprint(const Node& root, const Substitute& substitute) {
  std::string text;
  walk(root, [&](const Node& node) {
    const std::optional<std::string> given = substitute ? substitute(node) : std::nullopt;
    const std::string own = given ? *given : attributes(node);
    text += concat(static_cast<char>('A' + static_cast<int>(node.kind)),
                   given ? 0 : children(node).size(), ' ', own.size(), ' ', own);
    return !given;
  });
  return text;
}

}  // namespace cantrip::lang
