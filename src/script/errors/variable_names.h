#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "script/vm.h"

// What the cart's writer calls the values in a frame.
namespace cantrip::script {

struct VariableName {
  std::string_view kind;  // "global", "local", "upvalue", "field" or "method"
  std::string name;       // "?" for a field whose key is computed, as in Lua
};

// A field whose key is computed.
struct ComputedField {
  std::string code;        // such as "enemies[i+1]"
  std::string key_values;  // such as "i is 3", or empty
};

// Returns the variable that an operand of the frame's current instruction came from, if that can be
// told.
std::optional<VariableName> name_of(const Frame* frame, Operand operand);

// Returns the field that an operand came from, if it came from one whose key is computed.
std::optional<ComputedField> computed_field_of(const Vm& vm, const Frame* frame, Operand operand);

// Returns a name that the cart does use, for which `nil`, a name that it never sets, may be a typo.
std::optional<std::string> intended_name(const Vm& vm, const Frame* frame, const VariableName& nil);

struct LocalSlot {
  std::string_view name;
  Value* slot;
  bool captured;  // so an upvalue may be opened on it
};

// Returns the locals in scope at a position of the frame's function, outermost first.
std::vector<LocalSlot> locals_at(const Frame* frame, int position);

}  // namespace cantrip::script
