#pragma once

#include <initializer_list>
#include <span>

#include "script/vm.h"

// Calls, returns and coroutines, in every case. Each acts on vm.thread, whose frames must be up to
// date, and may change the thread, move its stack or set vm.stop.
namespace cantrip::script {

// A stack of this many slots would fill PICO-8's memory by itself.
inline constexpr int max_stack_slots = pico8_memory_limit / virtual_size::slot;
inline constexpr int max_coroutine_depth = 200;

// Grows the stack to hold `count` slots from `first`, which is updated if the stack moves.
[[nodiscard]] bool reserve_stack(Vm& vm, Thread* thread, Value*& first, int count);

// Calls any value, whose arguments follow it on the stack. The frame must be in a call instruction.
void call_value(Vm& vm, Value* function, int count, int wanted);
void tail_call(Vm& vm, Value* function, int count);
// Goes on from the native that vm.call has just run.
void conclude_native(Vm& vm, Outcome outcome, int wanted);
// Calls a metamethod for the current instruction. Its result goes to finish_instruction().
void call_metamethod(Vm& vm, Value function, std::span<const Value> arguments);
inline void call_metamethod(Vm& vm, Value function, std::initializer_list<Value> arguments) {
  call_metamethod(vm, function, {arguments.begin(), arguments.size()});
}
void return_values(Vm& vm, Value* first, int count);

// Gives a fresh thread, which has its function in slot 1, its first frame.
void begin_thread(Vm& vm, Thread* thread, std::span<const Value> arguments);
// Ends the running coroutine; its coresume() gives false and `message`.
void fail_coroutine(Vm& vm, Value message);

// Collects garbage if it is due, and stops if the cycles are spent. The top must be set.
void checkpoint(Vm& vm);

}  // namespace cantrip::script
