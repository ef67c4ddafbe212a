#pragma once

#include <optional>

#include "api/api.h"
#include "devtools/debug/detector.h"

// What an instruction is about to do.
namespace cantrip::devtools::debug {

// Returns whether it is a poke(), poke2() or poke4() that was compiled like an operator.
inline bool is_poke(const script::Instruction& instruction) {
  const auto function = static_cast<api::Api>(instruction.variant);
  return instruction.opcode == script::Opcode::primitive &&
         (function == api::Api::fn_poke || function == api::Api::fn_poke2 ||
          function == api::Api::fn_poke4);
}

inline bool may_write_memory(const script::Instruction& instruction) {
  return instruction.is_call() || is_poke(instruction);
}

// Returns the native that it calls, under whatever name, if it calls one.
inline std::optional<api::Api> api_called(const Site& site, const Upcoming& next) {
  const script::Instruction& instruction = next.instruction;
  if (instruction.opcode == script::Opcode::primitive) {
    return static_cast<api::Api>(instruction.variant);
  }
  if (!instruction.is_call()) return std::nullopt;
  const lua::Value callee = instruction.opcode == script::Opcode::call_predeclared
                                ? site.inspector.predeclared(instruction.x)
                                : next.frame.register_value(instruction.a);
  if (!callee.is(lua::Tag::native)) return std::nullopt;
  return static_cast<api::Api>(callee.native_number());
}

// Returns an argument of a call. One that is missing may be any value.
inline lua::Value argument(const Upcoming& next, int index) {
  return next.frame.register_value(next.instruction.a + 1 + index);
}

}  // namespace cantrip::devtools::debug
