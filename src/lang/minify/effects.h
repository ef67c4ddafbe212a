#pragma once

#include <set>
#include <string_view>

#include "lang/minify/program.h"

namespace cantrip::lang::minifier {

// What running a piece of code may depend on and may change. A rewrite that moves code asks whether
// its effects commute with those of the code that it passes.
struct Effects {
  std::set<const Variable*> reads;
  std::set<const Variable*> writes;
  // A variable is shared if a function that is called could reach it.
  bool reads_shared = false;
  bool writes_shared = false;
  bool reads_tables = false;
  bool writes_tables = false;
  bool reads_any_key = false;
  bool writes_any_key = false;
  bool uses_machine = false;  // RAM, the buttons, the clock or the random numbers
  bool is_visible = false;    // the player could notice it
  bool runs_code = false;     // a function or a metamethod, which may do anything
  bool may_fail = false;
  bool is_barrier = false;  // a jump, a label or a change of _ENV, which nothing may pass

  void add(const Effects& other);
  // Whether an expression could be left out if its value were not needed.
  bool is_removable() const { return !runs_code && !uses_machine && !may_fail && !writes_tables; }
};

// Returns the effects of an expression, a statement or a list.
Effects effects_of(const Program& program, const Term& term);
// An assignment first evaluates the tables and keys of its targets, then its values, and then
// stores those. These two give the effects of the first step and of the last.
Effects effects_of_locating(const Program& program, const Terms& targets);
Effects effects_of_storing(const Program& program, const Terms& targets);

// Whether the two give the same result in either order. If both fail, the error may be another.
bool commute(const Program& program, const Effects& a, const Effects& b);

// Returns the API function that a term is sure to call, or null.
const api::ApiFunction* api_called_by(const Term& term);
bool calls_api(const Term& term, std::initializer_list<std::string_view> names);

// These are true only if it is certain.
bool is_truthy(const Program& program, const Term& term);
bool is_boolean(const Term& term);

}  // namespace cantrip::lang::minifier
