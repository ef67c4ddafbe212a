#include "script/interpreter/calls.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "script/errors/failure.h"
#include "script/interpreter/execute.h"
#include "script/interpreter/iterators.h"
#include "script/memory.h"

namespace cantrip::script {
namespace {

// Pads or cuts `count` results that are already in place.
void fit_results(Thread* thread, Value* first, int count, int wanted) {
  for (; count < wanted; ++count) first[count] = {};
  set_top(thread, first + (wanted == all_values ? count : wanted));
}

// A vararg function's extra arguments stay where they are, and its frame starts above them.
bool push_frame(Vm& vm, Thread* thread, Value* function, int count, int wanted) {
  const Routine& routine = routine_of(function->closure());
  const int fixed = routine.parameter_count;
  const int given = std::max(count, fixed);
  const int skipped = routine.is_vararg ? 1 + given : 0;
  if (!reserve_stack(vm, thread, function, skipped + 1 + routine.frame_size)) return false;
  std::fill(function + 1 + count, function + 1 + given, Value{});
  if (routine.is_vararg) {
    std::copy_n(function, 1 + fixed, function + skipped);
    function += skipped;
  }

  add_frame(thread, function, routine, wanted)->u.l.nextraargs = given - fixed;
  set_top(thread, function + 1 + fixed);
  return true;
}

// Pops the innermost frame, and returns the slot in which its function was called.
Value* pop_frame(Thread* thread) {
  const Frame* frame = thread->ci;
  const Routine& routine = routine_of(frame);
  Value* function = registers(frame) - 1;
  if (thread->openupval != nullptr) close_upvalues(thread, function);
  thread->ci = frame->previous;
  return routine.is_vararg ? function - (1 + routine.parameter_count + frame->u.l.nextraargs)
                           : function;
}

void enter(Vm& vm, Value* function, int count, int wanted) {
  if (!push_frame(vm, vm.thread, function, count, wanted)) return fail_out_of_memory(vm);
  checkpoint(vm);
}

// Writes a function and its arguments at `slot`, and returns the count of arguments, or -1 if the
// stack is full. A native is wrapped in Helper::apply, since it needs a Lua frame to be called
// from. `arguments` must not be on this thread's stack.
int lay_out_call(Vm& vm, Thread* thread, Value*& slot, Value function,
                 std::span<const Value> arguments) {
  if (!reserve_stack(vm, thread, slot, static_cast<int>(arguments.size()) + 2)) return -1;
  Value* next = slot;
  if (!function.is(Tag::closure)) *next++ = vm.helper(Helper::apply);
  *next++ = function;
  return static_cast<int>(std::copy(arguments.begin(), arguments.end(), next) - slot) - 1;
}

// Completes the coresume() or yield() that `thread` is in, whose function was at `slot`.
void switch_to(Vm& vm, Thread* thread, Value* slot, std::optional<bool> success,
               std::span<const Value> values) {
  vm.thread = thread;
  info(thread).status = ThreadStatus::running;
  const int count = static_cast<int>(values.size()) + (success ? 1 : 0);
  if (!reserve_stack(vm, thread, slot, count)) return fail_out_of_memory(vm);
  Value* next = slot;
  if (success) *next++ = Value::boolean(*success);
  for (const Value value : values) *next++ = value;
  vm.meter.spend_work(work::visit_slot, count);
  fit_results(thread, slot, count, next_op(thread->ci)[-1].wanted);
  checkpoint(vm);
}

void leave_coroutine(Vm& vm, ThreadStatus status, bool success, std::span<const Value> values) {
  ThreadInfo& own = info(vm.thread);
  own.status = status;
  Thread* resumer = std::exchange(own.resumer, nullptr);
  switch_to(vm, resumer, top(resumer) - 2, success, values);
}

void resume(Vm& vm) {
  Thread* coroutine = vm.call[0].thread();
  const std::span<const Value> values = vm.call.arguments().subspan(1);
  set_top(vm.thread, vm.call.function() + 2);
  info(vm.thread).status = ThreadStatus::normal;
  ThreadInfo& resumed = info(coroutine);
  resumed.resumer = vm.thread;
  resumed.depth = static_cast<uint8_t>(info(vm.thread).depth + 1);
  if (resumed.status != ThreadStatus::fresh) {
    return switch_to(vm, coroutine, top(coroutine), std::nullopt, values);
  }
  vm.thread = coroutine;
  begin_thread(vm, coroutine, values);
  if (resumed.status != ThreadStatus::running) return fail_out_of_memory(vm);
  checkpoint(vm);
}

void end_thread(Vm& vm, std::span<const Value> results) {
  Thread* thread = vm.thread;
  if (info(thread).resumer != nullptr) {
    set_top(thread, stack_begin(thread) + 1);
    return leave_coroutine(vm, ThreadStatus::dead, true, results);
  }
  set_top(thread, std::copy(results.begin(), results.end(), stack_begin(thread) + 1));
  info(thread).status = ThreadStatus::dead;
  vm.stop = Stop::returned;
}

}  // namespace

bool reserve_stack(Vm& vm, Thread* thread, Value*& first, int count) {
  if (stack_end(thread) - first >= count) return true;
  const int offset = static_cast<int>(first - stack_begin(thread));
  if (offset + count > max_stack_slots) return false;
  vm.heap.resize_stack(thread, std::clamp(2 * stacksize(thread), offset + count, max_stack_slots));
  first = stack_begin(thread) + offset;
  return true;
}

void call_value(Vm& vm, Value* function, int count, int wanted) {
  if (!function->is_function()) {
    const Value handler = vm.metamethod(*function, Event::call);
    if (!handler.is_function()) return fail_call(vm, *function);
    if (!reserve_stack(vm, vm.thread, function, count + 2)) return fail_out_of_memory(vm);
    std::copy_backward(function, function + 1 + count, function + 2 + count);
    *function = handler;
    ++count;
  }
  if (function->is(Tag::closure)) return enter(vm, function, count, wanted);
  vm.call.set_arguments(function, count);
  conclude_native(vm,
                  function->is(Tag::native)
                      ? vm.natives[function->native_number()](vm.call)
                      : vm.call.results(next_element(function->iterator(), vm.meter)),
                  wanted);
}

void tail_call(Vm& vm, Value* function, int count) {
  if (!function->is(Tag::closure)) return call_value(vm, function, count, all_values);
  const int wanted = vm.thread->ci->nresults;
  Value* slot = pop_frame(vm.thread);
  for (int index = 0; index <= count; ++index) slot[index] = function[index];
  enter(vm, slot, count, wanted);
}

void conclude_native(Vm& vm, Outcome outcome, int wanted) {
  Value* function = vm.call.function();
  switch (outcome) {
    case Outcome::failed:
      return;
    case Outcome::handed_over:
      return enter(vm, function, vm.call.count(), wanted);
    case Outcome::waiting:
      vm.stop = Stop::waiting;
      return fit_results(vm.thread, function, 0, wanted);
    case Outcome::resuming:
      return resume(vm);
    case Outcome::yielding:
      set_top(vm.thread, function);
      return leave_coroutine(vm, ThreadStatus::suspended, true, vm.call.arguments());
  }
  fit_results(vm.thread, function, static_cast<int>(outcome), wanted);
  checkpoint(vm);
}

void call_metamethod(Vm& vm, Value function, std::span<const Value> arguments) {
  Value* slot = frame_end(vm.thread->ci);
  const int count = lay_out_call(vm, vm.thread, slot, function, arguments);
  if (count < 0) return fail_out_of_memory(vm);
  enter(vm, slot, count, for_metamethod);
}

void return_values(Vm& vm, Value* first, int count) {
  Thread* thread = vm.thread;
  // The interpreter does not stop at a return, so a deep recursion unwinds all in one frame.
  constexpr int64_t largest_debt = int64_t{1} << 25;
  if (vm.meter.cycles_left < -largest_debt) return fail_too_slow(vm);
  const int wanted = thread->ci->nresults;
  Value* slot = pop_frame(thread);
  if (wanted == for_resumer) return end_thread(vm, {first, static_cast<size_t>(count)});
  if (wanted == for_metamethod) return finish_instruction(vm, count > 0 ? *first : Value{});
  for (int index = 0; index < count; ++index) slot[index] = first[index];
  if (count > 1) vm.meter.spend_work(work::visit_slot, count);
  fit_results(thread, slot, count, wanted);
}

void begin_thread(Vm& vm, Thread* thread, std::span<const Value> arguments) {
  Value* slot = stack_begin(thread) + 1;
  const int count = lay_out_call(vm, thread, slot, *slot, arguments);
  const bool fits = count >= 0 && push_frame(vm, thread, slot, count, for_resumer);
  info(thread).status = fits ? ThreadStatus::running : ThreadStatus::dead;
}

void fail_coroutine(Vm& vm, Value message) {
  leave_coroutine(vm, ThreadStatus::dead, false, {&message, 1});
}

void checkpoint(Vm& vm) {
  collect_if_due(vm);
  if (vm.meter.cycles_left < 0 && vm.stop == Stop::none) vm.stop = Stop::out_of_cycles;
}

}  // namespace cantrip::script
