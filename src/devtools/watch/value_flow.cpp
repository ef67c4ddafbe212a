#include "devtools/watch/value_flow.h"

#include <algorithm>
#include <unordered_set>

#include "lang/walk.h"

namespace cantrip::devtools {
namespace {

// Whether the expression may be a table or a function. Overloaded operators are not followed.
bool may_be_object(const lang::Expression& expression) {
  using enum lang::Kind;
  if (const auto* operation = expression.as<lang::Binary>()) {
    return operation->op >= lang::BinaryOperator::logical_and;
  }
  const lang::Kind kind = expression.kind;
  return kind == name || kind == index || kind == call || kind == table || kind == function ||
         kind == group;
}

// Returns the `a` of `a.b[c]`.
const lang::Expression& root_of(const lang::Expression& expression) {
  const lang::Expression* root = &expression;
  while (const auto* access = root->as<lang::Index>()) {
    if (lang::is_global_table(*access->object)) break;
    root = access->object;
  }
  return *root;
}

bool has_api(const ValueFlow::Origins& origins, api::Api id) {
  return std::any_of(origins.api.begin(), origins.api.end(),
                     [id](const api::ApiFunction* function) { return function->id == id; });
}

}  // namespace

// A Search follows values back to their origins. It has a list of work in place of recursion, and
// visits each expression and symbol at most once for each Reach.
class ValueFlow::Search {
 public:
  Search(const ValueFlow& flow, Goal goal) : flow_(flow), goal_(goal) {}

  Search& add(const lang::Expression& expression, Reach reach) {
    if (may_be_object(expression) && is_new(&expression, reach)) {
      pending_.emplace_back(&expression, reach);
    }
    return *this;
  }

  Search& add(const lang::Symbol* symbol, Reach reach) {
    if (symbol == nullptr || !is_new(symbol, reach)) return *this;
    found_.symbols.push_back(symbol);
    if (symbol->kind == lang::Symbol::Kind::global) {
      if (const api::ApiFunction* api = api::find_api(symbol->name)) found_.api.push_back(api);
    }
    add_all(flow_.assigned_, symbol, reach);
    if (reach == Reach::contents) add_all(flow_.stored_, symbol, reach);
    return *this;
  }

  Origins run() {
    while (!pending_.empty()) {
      const auto [expression, reach] = pending_.back();
      pending_.pop_back();
      follow(*expression, reach);
    }
    return std::move(found_);
  }

 private:
  bool is_new(const void* item, Reach reach) {
    return (reach == Reach::value ? seen_as_value_ : seen_as_contents_).insert(item).second;
  }

  void add_all(const std::map<const lang::Symbol*, std::set<Value>>& values,
               const lang::Symbol* symbol, Reach reach) {
    const auto found = values.find(symbol);
    if (found == values.end()) return;
    for (const auto& [value, own_reach] : found->second) add(*value, std::max(reach, own_reach));
  }

  void follow(const lang::Expression& expression, Reach reach) {
    if (const auto* function = expression.as<lang::Function>()) {
      found_.functions.push_back(function);
    } else if (const auto* name = expression.as<lang::Name>()) {
      add(flow_.index_.symbol_of(*name), reach);
      if (name->environment != nullptr) follow_environment(*name, reach);
    } else if (const auto* access = expression.as<lang::Index>()) {
      follow_index(*access, reach);
    } else if (const auto* call = expression.as<lang::Call>()) {
      follow_results(*call, reach);
    } else if (const auto* group = expression.as<lang::Group>()) {
      add(*group->inner, reach);
    } else if (const auto* choice = expression.as<lang::Binary>()) {
      add(*choice->left, reach).add(*choice->right, reach);
    } else if (reach == Reach::contents) {
      for (const auto& field : expression.as<lang::Table>()->fields) add(*field.value, reach);
    }
  }

  // Under a local _ENV, a free name may be a field of that table.
  void follow_environment(const lang::Name& name, Reach reach) {
    if (goal_ == Goal::functions) {
      add(flow_.index_.find_field(name.name), reach);
    } else {
      add(flow_.index_.symbol_of(*name.environment), Reach::contents);
    }
  }

  // `a.f()` calls only functions that are assigned to some field `f`. But the table `a.t` has to be
  // traced to `a`, since effects are noted by variable.
  void follow_index(const lang::Index& access, Reach reach) {
    const lang::Symbol* symbol = flow_.index_.symbol_of(access);
    const bool is_variable = symbol != nullptr && symbol->kind != lang::Symbol::Kind::field;
    if (is_variable || (symbol != nullptr && goal_ == Goal::functions)) {
      add(symbol, reach);
      if (is_variable || reach == Reach::value) return;
    }
    add(*access.object, Reach::contents);
  }

  void follow_results(const lang::Call& call, Reach reach) {
    const auto callees = flow_.callees_.find(&call);
    if (callees == flow_.callees_.end()) return;
    for (const lang::Function* function : callees->second.functions) {
      const auto results = flow_.returned_.find(function);
      if (results == flow_.returned_.end()) continue;
      for (const lang::Expression* result : results->second) add(*result, reach);
    }
    for (const api::ApiFunction* api : callees->second.api) {
      for (size_t n = 0; n < call.arguments.size(); ++n) {
        follow_api_argument(*api, n, *call.arguments[n], reach);
      }
    }
  }

  // Only these parts of the API give back a table or a function. Most give something that lies in
  // an argument, as del() and all() do.
  void follow_api_argument(const api::ApiFunction& api, size_t n, const lang::Expression& argument,
                           Reach reach) {
    if (api.id == api::Api::fn_setmetatable) {
      if (n == 0 || reach == Reach::contents) add(argument, reach);
    } else if (api.id == api::Api::fn_add) {
      if (n == 1) add(argument, reach);
    } else if (api.group == api::ApiGroup::core || api.group == api::ApiGroup::table ||
               api.id == api::Api::fn_rnd) {
      add(argument, Reach::contents);
    }
  }

  const ValueFlow& flow_;
  Goal goal_;
  std::vector<Value> pending_;
  std::unordered_set<const void*> seen_as_value_;
  std::unordered_set<const void*> seen_as_contents_;
  Origins found_;
};

// Resolving a call tells what its parameters and its results may be, and that may resolve further
// calls. So the calls are gone over until nothing more is learnt.
ValueFlow::ValueFlow(const lang::Tree& tree, const lang::SymbolIndex& index) : index_(index) {
  add_assignments(tree);
  add_returns(tree);
  const std::vector<const lang::Call*> calls = tree.every<lang::Call>();
  for (bool has_learnt = true; has_learnt;) {
    has_learnt = false;
    for (const lang::Call* call : calls) has_learnt |= resolve(*call);
  }

  Search search(*this, Goal::functions);
  for (const std::string_view name :
       {"__add", "__sub", "__mul", "__div", "__idiv", "__mod", "__pow", "__unm", "__concat", "__eq",
        "__lt", "__le", "__len", "__index", "__newindex", "__tostring", "__pairs"}) {
    search.add(index.find_field(name), Reach::value);
  }
  metamethods_ = search.run().functions;
}

void ValueFlow::add_assignments(const lang::Tree& tree) {
  for (const lang::Reference& reference : index_.references()) {
    if (reference.value == nullptr || !may_be_object(*reference.value)) continue;
    assigned_[reference.symbol].emplace(reference.value, Reach::value);
    if (const lang::Name* name = reference.name(); name && name->environment != nullptr) {
      assigned_[index_.find_field(name->name)].emplace(reference.value, Reach::value);
    }
  }
  for (const auto* assignment : tree.every<lang::Assignment>()) {
    for (size_t n = 0; n < std::min(assignment->targets.size(), assignment->values.size()); ++n) {
      const auto* access = assignment->targets[n]->as<lang::Index>();
      if (access != nullptr) add_store(*access->object, *assignment->values[n]);
    }
  }
  for (const auto* loop : tree.every<lang::GenericFor>()) {
    for (const lang::Local* local : loop->locals) {
      for (const lang::Expression* value : loop->values) {
        assigned_[index_.symbol_of(*local)].emplace(value, Reach::contents);
      }
    }
  }
}

void ValueFlow::add_returns(const lang::Tree& tree) {
  for (const lang::Function* function : tree.every<lang::Function>()) {
    lang::walk(*function, [&](const lang::Node& node) {
      if (const auto* statement = node.as<lang::Return>()) {
        lang::Expressions& results = returned_[function];
        results.insert(results.end(), statement->values.begin(), statement->values.end());
      }
      return &node == function || node.kind >= lang::Kind::declaration;
    });
  }
}

// The table may be known only as a parameter here, so the value counts as stored in each variable
// that it may have come from.
void ValueFlow::add_store(const lang::Expression& table, const lang::Expression& value) {
  if (!may_be_object(value)) return;
  const Origins origins = Search(*this, Goal::tables).add(root_of(table), Reach::value).run();
  for (const lang::Symbol* symbol : origins.symbols) {
    stored_[symbol].emplace(&value, Reach::value);
  }
}

// Returns whether anything new has been learnt.
bool ValueFlow::resolve(const lang::Call& call) {
  Origins callees =
      call.method == nullptr
          ? functions_of(*call.callee)
          : Search(*this, Goal::functions).add(index_.symbol_of(*call.method), Reach::value).run();
  std::vector<Value> arguments;
  if (callees.functions.empty() && callees.api.empty() && call.method == nullptr) {
    callees = Search(*this, Goal::functions).add(index_.find_field("__call"), Reach::value).run();
    arguments.emplace_back(call.callee, Reach::value);
  }
  if (call.method != nullptr) arguments.emplace_back(call.callee, Reach::value);
  for (const lang::Expression* each : call.arguments) arguments.emplace_back(each, Reach::value);

  bool has_learnt = false;
  const auto run_all = [&](const Origins& origins, const std::vector<Value>& passed) {
    std::vector<const lang::Function*>& known = callees_[&call].functions;
    for (const lang::Function* function : origins.functions) {
      if (std::find(known.begin(), known.end(), function) != known.end()) continue;
      known.push_back(function);
      bind(*function, passed);
      has_learnt = true;
    }
  };
  run_all(callees, arguments);
  has_learnt |= callees_[&call].api.size() < callees.api.size();
  if (!callees.api.empty()) callees_[&call].api = callees.api;

  if (has_api(callees, api::Api::fn_coresume) && !arguments.empty()) {
    run_all(functions_of(*arguments[0].first), {arguments.begin() + 1, arguments.end()});
  }
  if (arguments.size() >= 2) {
    if (has_api(callees, api::Api::fn_foreach)) {
      run_all(functions_of(*arguments[1].first), {{arguments[0].first, Reach::contents}});
    }
    if (has_api(callees, api::Api::fn_add)) add_store(*arguments[0].first, *arguments[1].first);
  }
  return has_learnt;
}

void ValueFlow::bind(const lang::Function& function, const std::vector<Value>& arguments) {
  for (size_t n = 0; n < std::min(arguments.size(), function.parameters.size()); ++n) {
    if (!may_be_object(*arguments[n].first)) continue;
    assigned_[index_.symbol_of(*function.parameters[n])].insert(arguments[n]);
  }
}

ValueFlow::Origins ValueFlow::functions_of(const lang::Expression& expression) const {
  return Search(*this, Goal::functions).add(expression, Reach::value).run();
}

const std::vector<const lang::Symbol*>& ValueFlow::holders_of(const lang::Symbol& variable,
                                                              Reach reach) {
  const auto [entry, is_new] = holders_.try_emplace({&variable, reach});
  if (is_new) entry->second = Search(*this, Goal::tables).add(&variable, reach).run().symbols;
  return entry->second;
}

// Most questions are about a few variables, so their answers are shared.
const std::vector<const lang::Symbol*>& ValueFlow::holders_of(const lang::Expression& table,
                                                              Reach reach) {
  const auto* name = root_of(table).as<lang::Name>();
  if (name != nullptr && name->environment == nullptr) {
    return holders_of(*index_.symbol_of(*name), name == &table ? reach : Reach::contents);
  }
  const auto [entry, is_new] = holders_by_expression_.try_emplace({&table, reach});
  if (is_new) entry->second = Search(*this, Goal::tables).add(table, reach).run().symbols;
  return entry->second;
}

}  // namespace cantrip::devtools
