#pragma once

#include "script/vm.h"

namespace cantrip::script {

// Executes the instruction that the running frame is in, whatever its operands are. This is the
// plain statement of what the bytecode means. The dispatch loop has short cuts for the common
// cases, and calls this for the rest.
void execute(Vm& vm);

// The reference interpreter: runs vm.thread by execute() alone, until vm.stop is set.
void interpret(Vm& vm);

// Completes the current instruction with what its metamethod returned.
void finish_instruction(Vm& vm, Value result);

// Returns whether a numeric `for` runs its body with this value of the counter.
constexpr bool within_limit(int64_t counter, Fixed limit, Fixed step) {
  return step.raw > 0 ? counter <= limit.raw : step.raw < 0 && counter >= limit.raw;
}

}  // namespace cantrip::script
