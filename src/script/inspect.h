#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lua/thread.h"
#include "lua/value.h"
#include "script/bytecode.h"
#include "script/lua_names.h"

// How tools see into a cart, as Lua's debug interface does: its threads, frames, variables and
// tables. Nothing here runs cart code or allocates in the cart's heap. A handle is good only until
// code next runs, since stacks move and objects are collected. console/inspector.h gives the first
// handles, and console/evaluation.h runs code in a frame.
namespace cantrip::script {

struct Vm;

struct Variable {
  std::string name;
  Value* slot = nullptr;
  Upvalue* upvalue = nullptr;  // null for a local of the frame itself

  Value get() const { return *slot; }
  void set(Value value) const { *slot = value; }
};

// One call in progress.
class StackFrame {
 public:
  StackFrame(Thread* thread, const Frame* frame) : thread_(thread), frame_(frame) {}

  Thread* thread() const { return thread_; }
  // Returns a key that tells frames apart for as long as their calls last.
  const void* id() const { return frame_; }

  const Program& program() const;
  const Function& function() const;
  bool is_top_level() const { return &function() == &program().functions.front(); }
  // Returns whether the code is the prelude's or the compiler's own, which no user has written.
  bool is_hidden() const { return program().options.kind == ProgramKind::prelude || line() == 0; }

  // These give the instruction that the frame is in or was interrupted before, and where that came
  // from.
  int position() const;
  const Instruction& instruction() const { return function().code[position()]; }
  SourceSpan statement() const { return function().statements[position()]; }
  int line() const { return instruction().line; }
  Place place() const { return program().source.place(line()); }

  // Returns the frame that called this one, or that resumed its coroutine.
  std::optional<StackFrame> caller() const;
  // Returns the frame's upvalues and then its locals, outermost first. One that another hides is
  // left out.
  std::vector<Variable> variables() const;
  // Returns the variables that a new closure could share: the upvalues, and the locals that the
  // frame will close.
  std::vector<Variable> capturable_variables() const;
  Value register_value(int index) const { return registers(frame_)[index]; }
  Value* register_slot(int index) const { return registers(frame_) + index; }
  Closure* closure() const { return closure_of(frame_); }
  // Returns the slot of its thread's stack in which the function was called. A callee is higher
  // than its caller, and a tail call keeps the height. Unlike a count of frames, it takes no
  // search.
  int height() const;

  // Drops every frame above this one, as if the call that it is in had returned nothing. Coroutines
  // on the way die. `innermost` is the thread that ran last. Returns false, and changes nothing, if
  // the frame is not in a call statement.
  bool unwind_to_here(Thread* innermost) const;

 private:
  Thread* thread_;
  const Frame* frame_;
};

// Returns the frames that are not hidden, innermost first, on through the threads that resumed this
// one.
std::vector<StackFrame> call_stack(Thread* thread, size_t most = SIZE_MAX);
// Returns the first frames of one thread, outermost first, hidden or not.
std::vector<StackFrame> outermost_frames(Thread* thread, size_t most);
// Returns how many threads stand between this one and its root.
int depth_of(Thread* thread);
// Returns the coroutines that wait in yield(). Garbage is among them until it is next collected.
std::vector<Thread*> suspended_threads(const Vm& vm);

// Returns the table, closure or thread with this serial number, or nil. It searches the whole heap.
Value find_object(const Vm& vm, uint32_t serial);

// Returns the upvalues of a closure. Any other value has none.
std::vector<Variable> upvalue_variables(Value closure);
// Returns the code of a function that is written in Lua, or null for any other value.
const Function* function_of(Value value);
// Returns a table's metatable, or nil if it has none.
Value metatable_of(Value value);

struct Field {
  Value key;
  Value value;
};

// Returns a table's fields in the order of pairs(), with no metamethods. Any other value has none.
std::vector<Field> fields_of(Value table, size_t most = SIZE_MAX);
Value raw_field(Value table, Value key);
Value raw_field(Value table, std::string_view name);

}  // namespace cantrip::script
