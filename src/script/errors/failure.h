#pragma once

#include <string>
#include <string_view>

#include "script/vm.h"

// Runtime errors, worded as Lua 5.2 words them. In a coroutine, one makes coresume() return false;
// anywhere else it stops the interpreter.
namespace cantrip::script {

void fail(Vm& vm, std::string message);
// Raises an error that no coroutine can catch.
void fail_fatally(Vm& vm, std::string message);
// This error is fatal, since a cart that caught it could go on growing for ever.
void fail_out_of_memory(Vm& vm);
// Raises the fatal error of a cart that has overdrawn its work budget in code that cannot be
// paused.
void fail_too_slow(Vm& vm);

// Warns of something that would be an error in Lua, where nothing shows that it is one in PICO-8.
// The cart goes on.
void warn_of_guess(Vm& vm, const std::string& message);

// `value` came from `operand` of the current instruction, which may tell its name.
void fail_operand(Vm& vm, std::string_view action, Value value, Operand operand);
void fail_with_nil_hint(Vm& vm, std::string message, Value value, Operand operand);
void fail_call(Vm& vm, Value function);
void fail_comparison(Vm& vm, Value left, Value right);

}  // namespace cantrip::script
