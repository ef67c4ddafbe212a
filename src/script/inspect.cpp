#include "script/inspect.h"

#include <algorithm>
#include <utility>

#include "script/errors/variable_names.h"
#include "script/vm.h"

namespace cantrip::script {

const Program& StackFrame::program() const { return *routine_of(frame_).module->program; }
const Function& StackFrame::function() const { return *routine_of(frame_).function; }

int StackFrame::position() const {
  const bool is_before = info(thread_).is_interrupted && frame_ == thread_->ci;
  return std::max(next_position(frame_) - (is_before ? 0 : 1), 0);
}

int StackFrame::height() const {
  const Routine& routine = routine_of(frame_);
  const int skipped = routine.is_vararg ? 1 + routine.parameter_count + frame_->u.l.nextraargs : 0;
  return static_cast<int>(registers(frame_) - 1 - skipped - stack_begin(thread_));
}

std::optional<StackFrame> StackFrame::caller() const {
  if (!is_bottom(frame_->previous)) return StackFrame{thread_, frame_->previous};
  Thread* resumer = info(thread_).resumer;
  if (resumer == nullptr) return std::nullopt;
  return StackFrame{resumer, resumer->ci};
}

std::vector<Variable> StackFrame::variables() const {
  std::vector<Variable> variables = upvalue_variables(closure_of(frame_));
  for (const LocalSlot& local : locals_at(frame_, position())) {
    std::erase_if(variables, [&](const Variable& outer) { return outer.name == local.name; });
    variables.push_back({std::string(local.name), local.slot});
  }
  return variables;
}

std::vector<Variable> StackFrame::capturable_variables() const {
  std::vector<Variable> variables = upvalue_variables(closure_of(frame_));
  for (const LocalSlot& local : locals_at(frame_, scope_position(thread_, frame_))) {
    if (local.captured) variables.push_back({std::string(local.name), local.slot});
  }
  return variables;
}

bool StackFrame::unwind_to_here(Thread* innermost) const {
  const Instruction& call = instruction();
  if (!call.is_call() || call.wanted != 0 || innermost->ci == frame_) return false;
  for (Thread* thread = innermost; thread != thread_;) {
    info(thread).status = ThreadStatus::dead;
    thread = std::exchange(info(thread).resumer, nullptr);
  }
  Value* callee = registers(frame_) + call.function_register();
  close_upvalues(thread_, callee);
  thread_->ci = const_cast<Frame*>(frame_);
  set_top(thread_, callee);
  info(thread_).status = ThreadStatus::running;
  return true;
}

std::vector<StackFrame> call_stack(Thread* thread, size_t most) {
  // A cart can pile up thousands of the prelude's frames, and then ask for one frame very often.
  constexpr size_t most_hidden_per_frame = 32;
  size_t hidden = 0;
  std::vector<StackFrame> frames;
  if (thread == nullptr || is_bottom(thread->ci)) return frames;
  for (std::optional<StackFrame> frame({thread, thread->ci}); frame; frame = frame->caller()) {
    if (frame->is_hidden()) {
      ++hidden;
    } else {
      frames.push_back(*frame);
    }
    if (frames.size() == most || hidden / most_hidden_per_frame == most) break;
  }
  return frames;
}

std::vector<StackFrame> outermost_frames(Thread* thread, size_t most) {
  std::vector<StackFrame> frames;
  for (const Frame* frame = &thread->base_ci; frames.size() < most && frame != thread->ci;) {
    frame = frame->next;
    frames.emplace_back(thread, frame);
  }
  return frames;
}

int depth_of(Thread* thread) { return info(thread).depth; }

std::vector<Thread*> suspended_threads(const Vm& vm) {
  std::vector<Thread*> threads;
  for (Object* object = vm.heap.objects(); object != nullptr; object = object->next) {
    const Value value = object;
    if (!value.is(Tag::thread)) continue;
    if (info(value.thread()).status == ThreadStatus::suspended) threads.push_back(value.thread());
  }
  return threads;
}

Value find_object(const Vm& vm, uint32_t serial) {
  for (Object* object = vm.heap.objects(); object != nullptr; object = object->next) {
    const Value value = object;
    const bool is_numbered = value.is_table() || value.is(Tag::closure) || value.is(Tag::thread);
    if (is_numbered && serial_of(value) == serial) return value;
  }
  return {};
}

std::vector<Variable> upvalue_variables(Value closure) {
  std::vector<Variable> variables;
  if (const Function* function = function_of(closure)) {
    for (size_t index = 0; index < function->upvalues.size(); ++index) {
      Upvalue* upvalue = upvalues_of(closure.closure())[index];
      variables.push_back({function->upvalues[index].name, &variable_of(upvalue), upvalue});
    }
  }
  return variables;
}

const Function* function_of(Value value) {
  return value.is(Tag::closure) ? routine_of(value.closure()).function : nullptr;
}

Value metatable_of(Value value) {
  if (!value.is_table() || value.table()->metatable == nullptr) return {};
  return value.table()->metatable;
}

std::vector<Field> fields_of(Value table, size_t most) {
  std::vector<Field> fields;
  if (!table.is_table()) return fields;
  for (int at = next_filled_position(table.table(), 0); at != no_position && fields.size() < most;
       at = next_filled_position(table.table(), at + 1)) {
    const Entry entry = entry_in_position(table.table(), at);
    fields.push_back({entry.key, entry.value});
  }
  return fields;
}

Value raw_field(Value table, Value key) {
  return table.is_table() && !key.is_nil() ? get(table.table(), key) : Value{};
}

// This searches every node, since making a string to look the name up with would allocate.
Value raw_field(Value table, std::string_view name) {
  if (!table.is_table()) return {};
  for (const Entry& entry : entries_of(table.table())) {
    if (!entry.value.is_nil() && entry.key.is_string() && entry.key.text() == name) {
      return entry.value;
    }
  }
  return {};
}

}  // namespace cantrip::script
