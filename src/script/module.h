#pragma once

#include <vector>

#include "lua/heap.h"
#include "lua/thread.h"
#include "script/compiler.h"
#include "script/interpreter/fast_code.h"
#include "script/lua_names.h"

// A program as one heap runs it, and the frames that run it.
namespace cantrip::script {

class Observer;
struct Module;

struct Routine {
  std::vector<Op> code;
  int parameter_count = 0;
  int frame_size = 0;
  bool is_vararg = false;
  const Function* function = nullptr;
  Module* module = nullptr;
  // Lua 5.2 hands out the last closure again if it has the same upvalues. This pointer does not
  // keep it alive.
  Closure* last_closure = nullptr;
  // Each Op that an observer watches has the kind `observe`. These are the kinds that they had.
  std::vector<OpKind> observed_kinds;
};

struct Module {
  Module(Heap& heap, SharedProgram source);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  // Marks the instructions that the observer watches, or none for null.
  void set_observer(const Observer* observer);
  int index_of(const Routine& routine) const {
    return static_cast<int>(&routine - routines.data());
  }

  SharedProgram program;
  std::vector<Value> strings;
  std::vector<Routine> routines;  // one for each function
  // A collection uses these two flags, which save it searching the modules for each closure.
  bool is_counted = false;
  bool is_in_use = false;
};

inline Routine& routine_of(const Closure* closure) {
  return *static_cast<Routine*>(closure->routine);
}
inline Routine& routine_of(const Frame* frame) { return routine_of(closure_of(frame)); }

// Returns the Op at which a frame goes on. The dispatch loop keeps this up to date only when it
// calls out.
inline Op* next_op(const Frame* frame) {
  return reinterpret_cast<Op*>(const_cast<::Instruction*>(frame->u.l.savedpc));
}
inline void set_next_op(Frame* frame, const Op* op) {
  frame->u.l.savedpc = reinterpret_cast<const ::Instruction*>(op);
}
inline int next_position(const Frame* frame) {
  return static_cast<int>(next_op(frame) - routine_of(frame).code.data());
}
// Returns the instruction that a frame is in the middle of.
inline const Instruction& current_instruction(const Frame* frame) {
  return routine_of(frame).function->code[next_position(frame) - 1];
}
// Returns the position that says which of a frame's locals are in scope. Only the innermost frame
// of a running thread is between two instructions.
inline int scope_position(Thread* thread, const Frame* frame) {
  const bool is_between = frame == thread->ci && info(thread).status == ThreadStatus::running;
  return next_position(frame) - (is_between ? 0 : 1);
}

// Besides a count or all_values, a frame's `nresults` may say where else its results go.
inline constexpr int for_metamethod = -2;  // into the instruction that the caller is in
inline constexpr int for_resumer = -3;     // out of the thread

// Pushes a frame for `function`. The stack must already have room for its registers.
inline Frame* add_frame(Thread* thread, Value* function, const Routine& routine, int wanted) {
  Frame* frame = thread->ci->next != nullptr ? thread->ci->next : luaE_extendCI(thread);
  frame->func.p = as_slot(function);
  frame->top.p = as_slot(function + 1 + routine.frame_size);
  frame->nresults = static_cast<int16_t>(wanted);
  frame->callstatus = CIST_C;  // keeps Lua from treating the frame as its own
  set_next_op(frame, routine.code.data());
  thread->ci = frame;
  return frame;
}

}  // namespace cantrip::script
