#include "lang/walk.h"

namespace cantrip::lang {
namespace {

// Flattens the members of a node into one list, and leaves out those that are null.
struct ChildList {
  template <typename... Members>
  explicit ChildList(const Members&... members) {
    (add(members), ...);
  }

  void add(const Node* node) {
    if (node != nullptr) nodes.push_back(node);
  }
  void add(const Table::Field& field) {
    add(field.key);
    add(field.value);
  }
  void add(const If::Clause& clause) {
    add(clause.condition);
    add(clause.body);
  }
  template <typename T>
  void add(const std::vector<T>& items) {
    for (const T& item : items) add(item);
  }

  std::vector<const Node*> nodes;
};

ChildList child_list(const Node& node) {
  if (const auto* n = node.as<Function>()) return ChildList(n->body);
  if (const auto* n = node.as<Table>()) return ChildList(n->fields);
  if (const auto* n = node.as<Binary>()) return ChildList(n->left, n->right);
  if (const auto* n = node.as<Unary>()) return ChildList(n->operand);
  if (const auto* n = node.as<Group>()) return ChildList(n->inner);
  if (const auto* n = node.as<Index>()) return ChildList(n->object, n->key);
  if (const auto* n = node.as<Call>()) return ChildList(n->callee, n->method, n->arguments);
  if (const auto* n = node.as<Declaration>()) return ChildList(n->values);
  if (const auto* n = node.as<LocalFunction>()) return ChildList(n->function);
  if (const auto* n = node.as<Assignment>()) return ChildList(n->targets, n->values);
  if (const auto* n = node.as<CompoundAssignment>()) return ChildList(n->target, n->value);
  if (const auto* n = node.as<CallStatement>()) return ChildList(n->call);
  if (const auto* n = node.as<Do>()) return ChildList(n->body);
  if (const auto* n = node.as<While>()) return ChildList(n->condition, n->body);
  if (const auto* n = node.as<Repeat>()) return ChildList(n->body, n->condition);
  if (const auto* n = node.as<If>()) return ChildList(n->clauses);
  if (const auto* n = node.as<NumericFor>()) return ChildList(n->start, n->limit, n->step, n->body);
  if (const auto* n = node.as<GenericFor>()) return ChildList(n->values, n->body);
  if (const auto* n = node.as<Return>()) return ChildList(n->values);
  if (const auto* n = node.as<ErrorStatement>()) return ChildList(n->expression);
  return ChildList();
}

}  // namespace

std::vector<const Node*> children(const Node& node) { return child_list(node).nodes; }

void walk(const Node& root, const std::function<bool(const Node&)>& visit) {
  for (std::vector<const Node*> pending{&root}; !pending.empty();) {
    const Node& node = *pending.back();
    pending.pop_back();
    if (!visit(node)) continue;
    const std::vector<const Node*> inside = children(node);
    pending.insert(pending.end(), inside.rbegin(), inside.rend());
  }
}

}  // namespace cantrip::lang
