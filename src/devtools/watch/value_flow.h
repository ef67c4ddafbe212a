#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "api/api.h"
#include "lang/index.h"

namespace cantrip {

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
    std::vector<const syntax::Function*> functions;
    std::vector<const ApiFunction*> api;
    std::vector<const syntax::Symbol*> symbols;  // all those that the value may have passed through
  };

  // The tree and its index must outlive this.
  ValueFlow(const syntax::Tree& tree, const syntax::SymbolIndex& index);

  // Returns what a call may run. For foreach() and coresume() that includes their argument.
  const Origins& callees(const syntax::Call& call) const { return callees_.at(&call); }
  Origins functions_of(const syntax::Expression& expression) const;
  // Returns the variables that may hold the table, or hold a table that it lies in.
  const std::vector<const syntax::Symbol*>& holders_of(const syntax::Expression& table,
                                                       Reach reach);
  const std::vector<const syntax::Symbol*>& holders_of(const syntax::Symbol& variable, Reach reach);
  // Returns the functions that stand in for operators and for missing fields.
  const std::vector<const syntax::Function*>& metamethods() const { return metamethods_; }

 private:
  enum class Goal { functions, tables };
  using Value = std::pair<const syntax::Expression*, Reach>;
  class Search;

  void add_assignments(const syntax::Tree& tree);
  void add_returns(const syntax::Tree& tree);
  bool resolve(const syntax::Call& call);
  void bind(const syntax::Function& function, const std::vector<Value>& arguments);
  void add_store(const syntax::Expression& table, const syntax::Expression& value);

  const syntax::SymbolIndex& index_;
  std::map<const syntax::Symbol*, std::set<Value>> assigned_;
  std::map<const syntax::Symbol*, std::set<Value>> stored_;  // what is put into a variable's table
  std::map<const syntax::Function*, syntax::Expressions> returned_;
  std::map<const syntax::Call*, Origins> callees_;
  std::vector<const syntax::Function*> metamethods_;
  std::map<std::pair<const syntax::Symbol*, Reach>, std::vector<const syntax::Symbol*>> holders_;
  std::map<Value, std::vector<const syntax::Symbol*>> holders_by_expression_;
};

}  // namespace cantrip
