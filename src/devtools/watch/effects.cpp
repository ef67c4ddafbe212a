#include "devtools/watch/effects.h"

#include <algorithm>

#include "base/concat.h"
#include "base/p8scii.h"
#include "lang/walk.h"

namespace cantrip::devtools {
namespace {

constexpr Location memory_location{"memory", Location::Kind::machine};
constexpr Location seed_location{"random seed", Location::Kind::machine};

// Both are under the same variable.
bool may_be_same_place(const Location& a, const Location& b) {
  using enum Location::Kind;
  if (a.kind == b.kind) return a.key == b.key && a.index == b.index;
  const auto [narrow, wide] = std::minmax(a.kind, b.kind);
  return (wide == any_field && narrow != variable) || (wide == sequence && narrow == element);
}

// The location still lacks its variable.
Location location_of_key(const lang::Expression& key) {
  if (const auto* name = key.as<lang::String>()) return {{}, Location::Kind::field, name->value};
  if (const auto* number = key.as<lang::Number>()) {
    return {{}, Location::Kind::element, {}, number->value.raw};
  }
  return {{}, Location::Kind::any_field};
}

bool is_metamethod(const Location& location) { return location.key.starts_with("__"); }

bool is_among(api::Api id, std::initializer_list<api::Api> ids) {
  return std::find(ids.begin(), ids.end(), id) != ids.end();
}

}  // namespace

std::string Location::describe() const {
  if (kind == Kind::machine) return std::string(variable);
  const std::string path = kind == Kind::field ? concat(variable, '.', key) : std::string(variable);
  return concat('\'', p8scii_to_utf8(path), '\'');
}

const Location* first_overlap(const Locations& writes, const Locations& others) {
  for (const Location& write : writes) {
    for (auto other = others.lower_bound({write.variable});
         other != others.end() && other->variable == write.variable; ++other) {
      if (may_be_same_place(write, *other)) return &write;
    }
  }
  return nullptr;
}

void Effects::merge(const Effects& other) {
  reads.insert(other.reads.begin(), other.reads.end());
  writes.insert(other.writes.begin(), other.writes.end());
  calls.insert(other.calls.begin(), other.calls.end());
  field_names_read.insert(other.field_names_read.begin(), other.field_names_read.end());
  flips |= other.flips;
}

// A Collector gathers the effects of some code itself. It lists the functions that the code calls,
// but does not look inside them, nor inside those that the code merely defines.
class EffectFinder::Collector {
 public:
  Collector(EffectFinder& finder, bool is_in_function)
      : finder_(finder), index_(finder.outline_.index()), is_in_function_(is_in_function) {}

  void add_code(const lang::Node& root, const lang::Node* skipped = nullptr) {
    lang::walk(root, [&](const lang::Node& node) {
      if (&node == skipped || node.kind == lang::Kind::function) return false;
      visit(node);
      return true;
    });
  }

  // The target is then not counted as read when the walk comes to it.
  void add_assignment(const lang::Expression& target) {
    overwritten_.insert(&target);
    access(target, Use::write);
  }

  Effects effects;

 private:
  enum class Use { read, write };

  void visit(const lang::Node& node) {
    if (const auto* assignment = node.as<lang::Assignment>()) {
      for (const lang::Expression* target : assignment->targets) add_assignment(*target);
    } else if (const auto* compound = node.as<lang::CompoundAssignment>()) {
      access(*compound->target, Use::write);
      may_call_metamethods();
    } else if (const auto* call = node.as<lang::Call>()) {
      visit_call(*call);
    } else if (const auto* unary = node.as<lang::Unary>()) {
      visit_unary(*unary);
    } else if (const auto* binary = node.as<lang::Binary>()) {
      const bool has_literal_operands = lang::children(*binary->left).empty() &&
                                        binary->left->kind != lang::Kind::name &&
                                        binary->right->kind == binary->left->kind;
      if (!has_literal_operands) may_call_metamethods();
    } else if (node.kind == lang::Kind::name || node.kind == lang::Kind::index) {
      const auto& place = static_cast<const lang::Expression&>(node);
      if (!overwritten_.contains(&place)) access(place, Use::read);
    }
  }

  void visit_unary(const lang::Unary& unary) {
    using enum lang::UnaryOperator;
    if (unary.op == peek || unary.op == peek2 || unary.op == peek4) {
      effects.reads.insert(memory_location);
    } else if (unary.operand->kind != lang::Kind::number) {
      may_call_metamethods();
    }
    if (unary.op == length) access_table(*unary.operand, {{}, Location::Kind::sequence}, Use::read);
  }

  void visit_call(const lang::Call& call) {
    if (call.method != nullptr) {
      access_table(*call.callee, location_of_key(*call.method), Use::read);
    }
    const ValueFlow::Origins& callees = finder_.flow_.callees(call);
    effects.calls.insert(callees.functions.begin(), callees.functions.end());
    for (const api::ApiFunction* api : callees.api) {
      use_machine(api->id);
      if (!call.arguments.empty()) use_table(api->id, *call.arguments.front());
    }
  }

  // Sprites, map and flags lie in memory too, and which address a call means is not worked out.
  void use_machine(api::Api id) {
    using enum api::Api;
    if (is_among(id,
                 {fn_peek, fn_peek2, fn_peek4, fn_memcpy, fn_mget, fn_sget, fn_fget, fn_dget})) {
      effects.reads.insert(memory_location);
    }
    if (is_among(id, {fn_poke, fn_poke2, fn_poke4, fn_memcpy, fn_memset, fn_reload, fn_mset,
                      fn_sset, fn_fset, fn_dset, fn_cartdata})) {
      effects.writes.insert(memory_location);
    }
    if (id == fn_rnd) effects.reads.insert(seed_location);
    if (id == fn_srand) effects.writes.insert(seed_location);
    effects.flips |= id == fn_flip;
  }

  void use_table(api::Api id, const lang::Expression& table) {
    using enum api::Api;
    const Location sequence{{}, Location::Kind::sequence};
    const Location any_field{{}, Location::Kind::any_field};
    if (is_among(id, {fn_all, fn_foreach, fn_count, fn_unpack, fn_ipairs, fn_inext, fn_rawlen,
                      fn_rnd, fn_del, fn_deli})) {
      access_table(table, sequence, Use::read);
    }
    if (is_among(id, {fn_add, fn_del, fn_deli})) access_table(table, sequence, Use::write);
    if (is_among(id, {fn_pairs, fn_next, fn_rawget})) access_table(table, any_field, Use::read);
    if (is_among(id, {fn_rawset, fn_setmetatable})) access_table(table, any_field, Use::write);
  }

  void may_call_metamethods() {
    const std::vector<const lang::Function*>& functions = finder_.flow_.metamethods();
    effects.calls.insert(functions.begin(), functions.end());
  }

  // The place is a Name or an Index.
  void access(const lang::Expression& place, Use use) {
    const lang::Symbol* symbol = index_.symbol_of(place);
    if (symbol == nullptr || symbol->kind == lang::Symbol::Kind::field) {
      const lang::Index& field = *place.as<lang::Index>();
      access_table(*field.object, location_of_key(*field.key), use);
      return may_call_metamethods();
    }
    // Under a local _ENV, a free name is a field of that table, which may fall back on the globals.
    if (const auto* name = place.as<lang::Name>(); name && name->environment != nullptr) {
      access_table(*index_.symbol_of(*name->environment), {{}, Location::Kind::field, name->name},
                   use);
      if (use == Use::write) return;
    }
    if (finder_.outlasts_statement(*symbol)) locations(use).insert({symbol->name});
  }

  // A read may be answered by a metatable, and so counts for every table that is reachable.
  template <typename Table>
  void access_table(const Table& table, Location part, Use use) {
    if (use == Use::read && part.kind == Location::Kind::field) {
      effects.field_names_read.insert(part.key);
    }
    // A new metamethod may change any field. But constructors say `self.__index=self` on each call,
    // which changes nothing.
    if (use == Use::write && is_metamethod(part)) {
      if (is_in_function_) return;
      part = {{}, Location::Kind::any_field};
    }
    const auto reach = use == Use::read ? ValueFlow::Reach::contents : ValueFlow::Reach::value;
    for (const lang::Symbol* holder : finder_.flow_.holders_of(table, reach)) {
      part.variable = holder->name;
      if (finder_.outlasts_statement(*holder)) locations(use).insert(part);
    }
  }

  Locations& locations(Use use) { return use == Use::read ? effects.reads : effects.writes; }

  EffectFinder& finder_;
  const lang::SymbolIndex& index_;
  bool is_in_function_;
  std::set<const lang::Expression*> overwritten_;
};

EffectFinder::EffectFinder(const Outline& outline, const lang::Function* init)
    : outline_(outline), init_(init), flow_(outline.tree(), outline.index()) {
  for (const lang::Function* function : {outline.tree().main, init}) {
    if (function == nullptr) continue;
    const lang::Locals locals = locals_declared_in(function->body);
    start_up_locals_.insert(locals.begin(), locals.end());
  }
}

// A local of an inner block lasts too if a function keeps it, as in `do local n function f()...`.
bool EffectFinder::outlasts_statement(const lang::Symbol& symbol) const {
  if (symbol.kind != lang::Symbol::Kind::local) {
    return symbol.kind == lang::Symbol::Kind::global;
  }
  if (start_up_locals_.contains(symbol.local)) return true;
  const lang::Function* owner = symbol.references.front()->function;
  return symbol.local->captured && (owner == outline_.tree().main || owner == init_);
}

Effects EffectFinder::with_callees(Effects effects) {
  std::vector<const lang::Function*> pending(effects.calls.begin(), effects.calls.end());
  while (!pending.empty()) {
    const lang::Function* function = pending.back();
    pending.pop_back();
    const auto [own, is_new] = own_effects_.try_emplace(function);
    if (is_new) {
      Collector collector(*this, true);
      for (const lang::Statement* statement : function->body) collector.add_code(*statement);
      own->second = std::move(collector.effects);
    }
    for (const lang::Function* callee : own->second.calls) {
      if (!effects.calls.contains(callee)) pending.push_back(callee);
    }
    effects.merge(own->second);
  }
  return effects;
}

Effects EffectFinder::of_code(const lang::Node& node, const lang::Node* skipped) {
  Collector collector(*this, false);
  collector.add_code(node, skipped);
  return with_callees(std::move(collector.effects));
}

Effects EffectFinder::of_calling(const lang::Expression& function) {
  const std::vector<const lang::Function*> callees = flow_.functions_of(function).functions;
  return with_callees({.calls = {callees.begin(), callees.end()}});
}

// A __newindex is left out, or every `function a.b()` would depend on every metamethod.
Effects EffectFinder::of_assigning(const lang::Expression& target) {
  Collector collector(*this, false);
  collector.add_assignment(target);
  collector.add_code(target);
  collector.effects.calls.clear();
  return std::move(collector.effects);
}

Effects EffectFinder::of_assigning(std::string_view variable, const lang::Expression& key) {
  Location field = location_of_key(key);
  if (is_metamethod(field)) field = {{}, Location::Kind::any_field};
  field.variable = variable;
  Effects effects = of_code(key);
  effects.reads.insert({variable});
  effects.writes.insert(field);
  return effects;
}

}  // namespace cantrip::devtools
