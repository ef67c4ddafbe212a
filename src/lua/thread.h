#pragma once

#include <cstdint>

#include "lua/value.h"

// A thread's stack and frames.
namespace cantrip::lua {

using Frame = ::CallInfo;

enum class ThreadStatus : uint8_t {
  fresh,      // made by cocreate(), and not yet resumed
  suspended,  // in yield()
  running,    // the innermost of its chain, whether or not the interpreter is running just now
  normal,     // in coresume(); the thread that it resumed is on top of its stack
  dead,
};

struct ThreadInfo {
  Thread* resumer;
  uint32_t serial;
  ThreadStatus status;
  uint8_t depth;        // threads between this one and its root
  bool is_interrupted;  // by an observer, so its innermost frame has not begun its next instruction
};
static_assert(sizeof(ThreadInfo) <= LUA_EXTRASPACE);

inline ThreadInfo& info(Thread* thread) {
  return *static_cast<ThreadInfo*>(lua_getextraspace(thread));
}

inline Value* stack_begin(const Thread* thread) { return as_values(thread->stack.p); }
// There are `stack_slack` more slots after the end.
inline Value* stack_end(const Thread* thread) { return as_values(thread->stack_last.p); }
inline constexpr int stack_slack = EXTRA_STACK;

// The top is the end of the values in use. Inside the dispatch loop it is up to date only after an
// instruction that gives any number of values.
inline Value* top(const Thread* thread) { return as_values(thread->top.p); }
inline void set_top(Thread* thread, Value* end) { thread->top.p = as_slot(end); }

// A frame's function is just below its register 0.
inline Value* registers(const Frame* frame) { return as_values(frame->func.p) + 1; }
inline Closure* closure_of(const Frame* frame) { return registers(frame)[-1].closure(); }
inline Value* frame_end(const Frame* frame) { return as_values(frame->top.p); }
// Every thread has one frame at the bottom that runs nothing.
inline bool is_bottom(const Frame* frame) { return frame->previous == nullptr; }

// Follows a thread through the coroutines that it is resuming, to the one whose code runs next.
inline Thread* innermost_thread(Thread* thread) {
  while (info(thread).status == ThreadStatus::normal) thread = top(thread)[-1].thread();
  return thread;
}

inline void close_upvalues(Thread* thread, Value* from) { luaF_closeupval(thread, as_slot(from)); }

}  // namespace cantrip::lua
