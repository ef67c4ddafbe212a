#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "api/api.h"
#include "lang/index.h"

namespace cantrip::devtools {

// ValueFlow is a points-to analysis. It answers two questions about an expression without running
// anything: which functions may it be, and which variables may hold the same table?
//
// It follows values backwards, from a name to all that is assigned to it, from a parameter to the
// arguments of every call, and from a call to what its function returns. Given
//
//   function push(list, v) add(list, v) end   stars = {}   push(stars, twinkle)
//
// `list` leads to the variable `stars`, and `stars[1]` to the function `twinkle`. The order of the
// code is ignored, and so is which call a parameter came from, so an answer may hold too much. It
// holds too little only for a name that is computed at run time, as in `_ENV[name]`.
class ValueFlow {
 public:
  // Whether a question is about a value itself, or also about all that can be reached through it.
  enum class Reach { value, contents };

  struct Origins {
    std::vector<const lang::Function*> functions;
    std::vector<const api::ApiFunction*> api;
    std::vector<const lang::Symbol*> symbols;  // all those that the value may have passed through
  };

  // The tree and its index must outlive this.
  ValueFlow(const lang::Tree& tree, const lang::SymbolIndex& index);

  // Returns what a call may run. For foreach() and coresume() that includes their argument.
  const Origins& callees(const lang::Call& call) const { return callees_.at(&call); }
  Origins functions_of(const lang::Expression& expression) const;
  // Returns the variables that may hold the table, or hold a table that it lies in.
  const std::vector<const lang::Symbol*>& holders_of(const lang::Expression& table, Reach reach);
  const std::vector<const lang::Symbol*>& holders_of(const lang::Symbol& variable, Reach reach);
  // Returns the functions that stand in for operators and for missing fields.
  const std::vector<const lang::Function*>& metamethods() const { return metamethods_; }

 private:
  enum class Goal { functions, tables };
  using Value = std::pair<const lang::Expression*, Reach>;
  class Search;

  void add_assignments(const lang::Tree& tree);
  void add_returns(const lang::Tree& tree);
  bool resolve(const lang::Call& call);
  void bind(const lang::Function& function, const std::vector<Value>& arguments);
  void add_store(const lang::Expression& table, const lang::Expression& value);

  const lang::SymbolIndex& index_;
  std::map<const lang::Symbol*, std::set<Value>> assigned_;
  std::map<const lang::Symbol*, std::set<Value>> stored_;  // what is put into a variable's table
  std::map<const lang::Function*, lang::Expressions> returned_;
  std::map<const lang::Call*, Origins> callees_;
  std::vector<const lang::Function*> metamethods_;
  std::map<std::pair<const lang::Symbol*, Reach>, std::vector<const lang::Symbol*>> holders_;
  std::map<Value, std::vector<const lang::Symbol*>> holders_by_expression_;
};

}  // namespace cantrip::devtools
