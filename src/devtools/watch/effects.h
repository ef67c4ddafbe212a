#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "devtools/watch/outline.h"
#include "devtools/watch/value_flow.h"

namespace cantrip::devtools {

// Something that code can read or write, and that outlasts a statement of start-up.
//
// A location has names in place of symbols, so that two versions of a program can be compared. A
// field is known by its last key and by a variable that leads to its table: `a.b.x` is the field
// `x` somewhere under `a`.
struct Location {
  enum class Kind : uint8_t {
    variable,
    field,      // the one named `key`
    element,    // the one at the number `index`
    sequence,   // any at a number, as for add() and `#`
    any_field,  // as for pairs() and a computed key
    machine,    // the console's state that `variable` describes
  };

  std::string_view variable;
  Kind kind = Kind::variable;
  std::string_view key;
  int32_t index = 0;

  bool operator<(const Location& other) const {
    return std::tie(variable, kind, key, index) <
           std::tie(other.variable, other.kind, other.key, other.index);
  }
  // Returns its name for a message, such as "'player.x'" or "memory".
  std::string describe() const;
};
using Locations = std::set<Location>;

// Returns the first of `writes` that may be the same place as one of `others`, or null.
const Location* first_overlap(const Locations& writes, const Locations& others);

// All that running a piece of code may do, with what the functions that it calls may do.
struct Effects {
  Locations reads;
  Locations writes;
  std::set<const lang::Function*> calls;
  std::set<std::string_view> field_names_read;  // from any table, even one that no variable holds
  bool flips = false;

  void merge(const Effects& other);
};

// The finder works out the effects of the code of one program. Drawing and sound are left out, and
// so are the locals of a function, which are gone when it returns.
class EffectFinder {
 public:
  // The outline must outlive the finder and its results. `init` may be null.
  EffectFinder(const Outline& outline, const lang::Function* init);

  // Returns the effects of evaluating or running a node. All that is inside `skipped` is left out.
  Effects of_code(const lang::Node& node, const lang::Node* skipped = nullptr);
  Effects of_calling(const lang::Expression& function);
  Effects of_assigning(const lang::Expression& target);
  // Returns the effects of setting a field of the table that a variable leads to.
  Effects of_assigning(std::string_view variable, const lang::Expression& key);

 private:
  class Collector;

  bool outlasts_statement(const lang::Symbol& symbol) const;
  Effects with_callees(Effects effects);

  const Outline& outline_;
  const lang::Function* init_;
  ValueFlow flow_;
  std::set<const lang::Local*> start_up_locals_;
  std::map<const lang::Function*, Effects> own_effects_;  // without those of their callees
};

}  // namespace cantrip::devtools
