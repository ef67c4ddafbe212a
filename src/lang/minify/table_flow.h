#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "lang/minify/program.h"

namespace cantrip::lang::minifier {

// Traces a value back to the tables that it may be, through variables, fields, arguments, results
// and the elements of lists. It follows names and not values, so it can miss a table that travels
// by a function with no name, and it can find one too many.
class TableFlow {
 public:
  explicit TableFlow(Program& program);

  // Returns the fields that the value's tables may have.
  std::set<Variable*> keys_of(const Term& value) const;

 private:
  // A value, or with a depth of 1 its elements, with 2 their elements, and so on. As the source of
  // a variable, a depth of -1 says that the value is one of the variable's elements.
  using Source = std::pair<const Term*, int>;

  void note(const Term& term);
  void note_assignment(const Term& target, Source source);
  void note_assignment_inside(const Term& table, Source source);
  void note_call(const Term& call);
  void note_loop(const Term& loop);
  std::vector<const Term*> functions_called_by(const Term& call) const;
  std::vector<Source> sources_of(const Term& term, int depth) const;

  std::map<const Variable*, std::vector<Source>> sources_;
  std::map<const Variable*, std::set<Variable*>> assigned_keys_;  // `b` for the `a` of `a.b=1`
};

}  // namespace cantrip::lang::minifier
