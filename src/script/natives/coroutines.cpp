#include <algorithm>

#include "base/concat.h"
#include "script/inspect.h"
#include "script/interpreter/calls.h"

namespace cantrip::natives {

Outcome api_cocreate(Call& call) {
  if (!call[0].is_function()) call.warn_of_type(0, "function");
  Thread* coroutine = call.heap.new_thread();
  stack_begin(coroutine)[1] =
      call[0].is_function() ? call[0] : native_value(Internal::end_iteration);
  set_top(coroutine, stack_begin(coroutine) + 2);
  return call.results(coroutine);
}

Outcome api_coresume(Call& call) {
  if (!call[0].is(Tag::thread)) {
    call.warn_of_type(0, "coroutine");
    return call.results(false, "corolib: cannot resume dead coroutine");
  }
  switch (info(call[0].thread()).status) {
    case ThreadStatus::fresh:
    case ThreadStatus::suspended:
      if (info(call.vm.thread).depth < max_coroutine_depth) return Outcome::resuming;
      return call.results(false, "C stack overflow");
    case ThreadStatus::dead:
      return call.results(false, "corolib: cannot resume dead coroutine");
    default:
      return call.results(false, "corolib: cannot resume non-suspended coroutine");
  }
}

Outcome api_costatus(Call& call) {
  if (!call[0].is(Tag::thread)) {
    call.warn_of_type(0, "coroutine");
    return call.results("dead");
  }
  switch (info(call[0].thread()).status) {
    case ThreadStatus::running:
      return call.results("running");
    case ThreadStatus::normal:
      return call.results("normal");
    case ThreadStatus::dead:
      return call.results("dead");
    default:
      return call.results("suspended");
  }
}

// PICO-8 runs the cart itself in a coroutine, so a yield from the outermost level ends the frame.
Outcome api_yield(Call& call) {
  if (info(call.vm.thread).resumer != nullptr) return Outcome::yielding;
  return call.vm.natives[static_cast<size_t>(api::Api::fn_flip)](call);
}

// A trace gives lines of the whole program and no file names, so that the cart runs the same
// wherever it is kept. Its wording is unverified.
Outcome api_trace(Call& call) {
  constexpr size_t most_frames = 22;
  const bool has_thread = call[0].is(Tag::thread);
  const int first = has_thread ? 1 : 0;
  std::string text = call.has(first) ? concat(call.text(first), "\n") : "";
  const std::vector<StackFrame> frames =
      call_stack(has_thread ? call[0].thread() : call.vm.thread, most_frames);
  for (int index = std::max(0, call.integer(first + 1, 1) - 1); index < std::ssize(frames);
       ++index) {
    const std::string& name = frames[index].function().name;
    text += concat(name.empty() ? "at" : "in ", name, " line ", frames[index].line(), "\n");
  }
  call.spend_work(work::word_error);
  call.spend_work(work::scan_byte, std::ssize(text));
  return call.results(text);
}

Outcome api___trace(Call& call) { return api_trace(call); }

}  // namespace cantrip::natives
