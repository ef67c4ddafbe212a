#include "lang/index.h"

#include <algorithm>

namespace cantrip::lang {
namespace {

template <typename Map, typename Key>
const Symbol* symbol_in(const Map& symbols, const Key& key) {
  const auto found = symbols.find(key);
  return found == symbols.end() ? nullptr : found->second;
}

// Returns the expression that gives the nth target of an assignment its value. A call or `...` at
// the end of the list gives all that remain.
const Expression* nth_value(const Expressions& values, size_t n) {
  if (n < values.size()) return values[n];
  const bool gives_many =
      !values.empty() && (values.back()->kind == Kind::call || values.back()->kind == Kind::vararg);
  return gives_many ? values.back() : nullptr;
}

}  // namespace

// The builder goes over the tree's flat list of nodes, and so needs no recursion. A name cannot
// tell how it is used, so a first pass lets each assignment and call note that for its children.
class SymbolIndex::Builder {
 public:
  explicit Builder(SymbolIndex& index) : index_(index), tree_(index.tree_) {}

  void run() {
    // About half of the nodes are names or fields. Growing the tables would cost more than filling
    // them.
    const auto expected = static_cast<size_t>(tree_.nodes.end() - tree_.nodes.begin()) / 2;
    index_.references_.reserve(expected + tree_.locals.size());
    index_.nodes_.reserve(expected);
    index_.locals_.reserve(tree_.locals.size());
    uses_.reserve(expected / 2);
    for (const Node* node : tree_.nodes) note_uses(*node);
    for (const auto& local : tree_.locals) {
      if (local->name.empty()) continue;
      add(symbol_for(*local), local->span,
          {.access = Access::declaration, .value = initial_values_[local.get()]});
    }
    for (const Node* node : tree_.nodes) add_mention(*node);
    std::stable_sort(
        index_.references_.begin(), index_.references_.end(),
        [](const Reference& a, const Reference& b) { return a.span.begin < b.span.begin; });
    link_references();
  }

 private:
  void note_uses(const Node& node) {
    if (const auto* assignment = node.as<Assignment>()) {
      for (size_t n = 0; n < assignment->targets.size(); ++n) {
        uses_[assignment->targets[n]] = {.access = Access::write,
                                         .value = nth_value(assignment->values, n)};
      }
    } else if (const auto* compound = node.as<CompoundAssignment>()) {
      uses_[compound->target] = {.access = Access::update};
    } else if (const auto* call = node.as<Call>(); call != nullptr && call->method == nullptr) {
      uses_[call->callee] = {.access = Access::call, .call = call};
    } else if (const auto* declaration = node.as<Declaration>()) {
      for (size_t n = 0; n < declaration->locals.size(); ++n) {
        initial_values_[declaration->locals[n]] = nth_value(declaration->values, n);
      }
    } else if (const auto* function = node.as<LocalFunction>()) {
      initial_values_[function->local] = function->function;
    }
  }

  void add_mention(const Node& node) {
    if (const auto* name = node.as<Name>()) {
      add(name->local != nullptr ? symbol_for(*name->local) : global(name->name), name->span,
          use_of(*name));
    } else if (const auto* access = node.as<Index>()) {
      add_field(access->key, *access->object, use_of(*access));
    } else if (const auto* call = node.as<Call>()) {
      add_field(call->method, *call->callee,
                {.access = Access::call, .node = call->method, .call = call});
    } else if (const auto* table = node.as<Table>()) {
      for (const auto& [key, value] : table->fields) {
        add_field(key, *table, {.access = Access::write, .node = key, .value = value});
      }
    }
  }

  Reference use_of(const Expression& node) const {
    const auto noted = uses_.find(&node);
    Reference use = noted != uses_.end() ? noted->second : Reference{};
    use.node = &node;
    return use;
  }

  // A key that is computed at run time names no symbol.
  void add_field(const Expression* key, const Expression& object, Reference use) {
    const String* name = key != nullptr ? key->as<String>() : nullptr;
    if (name == nullptr) return;
    use.object = &object;
    add(is_global_table(object) ? global(name->value) : field(name->value), name->span, use);
  }

  void add(Symbol& symbol, Span span, Reference use) {
    use.symbol = &symbol;
    use.span = span;
    index_.references_.push_back(use);
    if (use.node != nullptr) index_.nodes_[use.node] = &symbol;
  }

  Symbol& global(std::string_view name) {
    return intern(index_.globals_[name], {Symbol::Kind::global, name});
  }
  Symbol& field(std::string_view name) {
    return intern(index_.fields_[name], {Symbol::Kind::field, name});
  }
  Symbol& symbol_for(const Local& local) {
    return intern(index_.locals_[&local], {Symbol::Kind::local, local.name, &local});
  }
  Symbol& intern(Symbol*& entry, Symbol symbol) {
    if (entry == nullptr) entry = &index_.symbols_.emplace_back(std::move(symbol));
    return *entry;
  }

  // Gives each reference to its symbol, and finds the function around it. The functions are listed
  // in the order of the code, as the references are, so one sweep with a stack does that.
  void link_references() {
    const std::vector<const Function*> functions = tree_.every<Function>();
    auto next = functions.begin();
    std::vector<const Function*> open;
    for (Reference& reference : index_.references_) {
      const int offset = reference.span.begin;
      for (; next != functions.end() && (*next)->parameters_begin <= offset; ++next) {
        open.push_back(*next);
      }
      while (open.size() > 1 && open.back()->span.end < reference.span.end) open.pop_back();
      reference.function = open.back();
      // The builder owns the symbols, which are const only to the users of the index.
      const_cast<Symbol*>(reference.symbol)->references.push_back(&reference);
    }
  }

  SymbolIndex& index_;
  const Tree& tree_;
  std::unordered_map<const Expression*, Reference> uses_;  // of the nodes that are not just read
  std::unordered_map<const Local*, const Expression*> initial_values_;
};

const Reference* Symbol::definition() const {
  const Reference* first_write = nullptr;
  for (const Reference* reference : references) {
    if (reference->access == Access::declaration) return reference;
    if (reference->access != Access::write) continue;
    if (reference->value != nullptr && reference->value->as<Function>() != nullptr) {
      return reference;
    }
    if (first_write == nullptr) first_write = reference;
  }
  return first_write;
}

SymbolIndex::SymbolIndex(const Tree& tree) : tree_(tree) { Builder(*this).run(); }

const Symbol* SymbolIndex::find_global(std::string_view name) const {
  return symbol_in(globals_, name);
}
const Symbol* SymbolIndex::find_field(std::string_view name) const {
  return symbol_in(fields_, name);
}
const Symbol* SymbolIndex::symbol_of(const Local& local) const {
  return symbol_in(locals_, &local);
}
const Symbol* SymbolIndex::symbol_of(const Expression& node) const {
  return symbol_in(nodes_, &node);
}

std::span<const Reference> SymbolIndex::references_in(Span span) const {
  const auto first_from = [this](int offset) {
    return std::partition_point(
        references_.data(), references_.data() + references_.size(),
        [offset](const Reference& each) { return each.span.begin < offset; });
  };
  return {first_from(span.begin), first_from(span.end)};
}

const Reference* SymbolIndex::reference_at(int cursor) const {
  const std::span<const Reference> before = references_in({0, cursor + 1});
  for (auto last = before.rbegin(); last != before.rend() && last->span.end >= cursor; ++last) {
    // The declaration of a method's `self` has no text to point at.
    const bool is_implicit = last->node == nullptr && last->span.begin == last->span.end;
    if (!is_implicit) return &*last;
  }
  return nullptr;
}

std::optional<SymbolIndex::CallSite> SymbolIndex::call_at(int cursor) const {
  const Call* innermost = nullptr;
  for (const Call* call : tree_.every<Call>()) {
    const Span& span = call->arguments_span;
    // A method call that has no brackets yet has an empty span at 0.
    if (span.end == 0 || cursor < span.begin || cursor > span.end) continue;
    if (innermost == nullptr || span.begin > innermost->arguments_span.begin) innermost = call;
  }
  if (innermost == nullptr) return std::nullopt;
  const auto is_passed = [&](const Expression* argument) {
    const Token& after = tree_.token_from(argument->span.end);
    return after.kind == TokenKind::comma && after.end <= cursor;
  };
  const Expressions& arguments = innermost->arguments;
  const auto passed = std::count_if(arguments.begin(), arguments.end(), is_passed);
  return CallSite{innermost, static_cast<size_t>(passed)};
}

Locals SymbolIndex::locals_at(int cursor) const {
  // A scope that is open at the end of the code also covers a cursor there.
  const bool is_at_end = cursor == tree_.main->span.end;
  Locals visible;
  for (const auto& local : tree_.locals) {
    const bool is_in_scope = is_at_end ? local->scope.end == cursor : local->scope.contains(cursor);
    if (is_in_scope && !local->name.empty()) visible.push_back(local.get());
  }
  return visible;
}

bool is_global_table(const Expression& expression) {
  const Name* name = expression.as<Name>();
  return name != nullptr && name->local == nullptr && name->name == "_ENV";
}

}  // namespace cantrip::lang
