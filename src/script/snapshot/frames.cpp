#include "script/snapshot/frames.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "script/interpreter/calls.h"
#include "script/snapshot/safepoints.h"

namespace cantrip::script {
namespace {

using SafepointsByFunction = std::unordered_map<const Function*, Safepoints>;

const Safepoints& safepoints_of(const Frame* frame, SafepointsByFunction& known) {
  const Function* function = routine_of(frame).function;
  return known.try_emplace(function, *function).first->second;
}

bool can_call_metamethod(const Instruction& instruction) {
  switch (instruction.opcode) {
    case Opcode::get_global:
    case Opcode::set_global:
    case Opcode::get_index:
    case Opcode::set_index:
    case Opcode::get_method:
    case Opcode::binary:
    case Opcode::unary:
    case Opcode::concat:
    case Opcode::jump_if_equal:
    case Opcode::jump_if_less:
    case Opcode::jump_if_less_equal:
      return true;
    default:
      return false;
  }
}

// Rebuilds the frame of the function that was called in `slot`, and returns false if it does not
// fit.
bool push_saved_frame(Thread* thread, Value* slot, int wanted, const SavedFrame& saved) {
  if (slot >= stack_end(thread)) return false;
  // A vararg function lies on the stack twice, and the copy at `slot` tells where to look for the
  // other.
  if (!slot->is(Tag::closure)) return false;
  Routine& routine = routine_of(slot->closure());
  const int64_t skipped =
      routine.is_vararg ? int64_t{1} + routine.parameter_count + saved.extra_arguments : 0;
  if (skipped + 1 + routine.frame_size > stack_end(thread) - slot || slot[skipped] != *slot ||
      saved.position > routine.code.size()) {
    return false;
  }
  Frame* frame = add_frame(thread, slot + skipped, routine, wanted);
  frame->u.l.nextraargs = static_cast<int>(saved.extra_arguments);
  set_next_op(frame, routine.code.data() + saved.position);
  return true;
}

bool has_fitting_top(Thread* thread, SafepointsByFunction& known) {
  const Frame* frame = thread->ci;
  const ThreadStatus status = info(thread).status;
  if (is_bottom(frame)) {
    return status == ThreadStatus::dead ||
           (status == ThreadStatus::fresh && top(thread) == stack_begin(thread) + 2);
  }
  if (top(thread) < registers(frame)) return false;
  if (status == ThreadStatus::dead) return true;
  if (info(thread).is_interrupted) return next_position(frame) < std::ssize(routine_of(frame).code);
  if (status == ThreadStatus::running) {
    return safepoints_of(frame, known).is_safepoint(next_position(frame));
  }
  if (next_position(frame) == 0 || !current_instruction(frame).is_call()) return false;
  const Value* function = registers(frame) + current_instruction(frame).function_register();
  if (status == ThreadStatus::suspended) return top(thread) == function;
  return status == ThreadStatus::normal && top(thread) == function + 2 &&
         function[1].is(Tag::thread);
}

// An upvalue on anything but a captured local could overwrite a frame's function, or stay open
// after its frame has gone.
bool has_fitting_upvalues(Thread* thread, SafepointsByFunction& known) {
  const Frame* frame = thread->ci;
  for (const Upvalue* upvalue = thread->openupval; upvalue != nullptr;
       upvalue = upvalue->u.open.next) {
    const Value* slot = &variable_of(upvalue);
    while (!is_bottom(frame) && slot < registers(frame)) frame = frame->previous;
    if (is_bottom(frame)) return false;
    const int reg = static_cast<int>(slot - registers(frame));
    if (!safepoints_of(frame, known).is_captured(reg, scope_position(thread, frame))) return false;
  }
  return true;
}

bool push_saved_frames(const SavedFrames& saved) {
  Thread* thread = saved.thread;
  Value* slot = stack_begin(thread) + 1;
  int wanted = for_resumer;
  for (const SavedFrame& each : saved.frames) {
    if (!push_saved_frame(thread, slot, wanted, each)) return false;
    if (&each == &saved.frames.back()) break;
    if (each.position == 0) return false;
    const Instruction& instruction = current_instruction(thread->ci);
    if (instruction.is_call()) {
      slot = registers(thread->ci) + instruction.function_register();
      wanted = instruction.wanted;
    } else if (can_call_metamethod(instruction)) {
      slot = frame_end(thread->ci);
      wanted = for_metamethod;
    } else {
      return false;
    }
  }
  return true;
}

}  // namespace

bool restore_frames(std::span<const SavedFrames> threads, bool is_interrupted) {
  SafepointsByFunction known;
  return std::all_of(threads.begin(), threads.end(), [&](const SavedFrames& saved) {
    ThreadInfo& own = info(saved.thread);
    own.is_interrupted = is_interrupted && own.status == ThreadStatus::running;
    return push_saved_frames(saved) && has_fitting_top(saved.thread, known) &&
           has_fitting_upvalues(saved.thread, known);
  });
}

bool link_root_threads(std::span<const Value> roots) {
  std::vector<const Thread*> linked;
  for (const Value root : roots) {
    if (!root.is(Tag::thread)) continue;
    Thread* resumer = nullptr;
    for (int depth = 0; resumer == nullptr || info(resumer).status == ThreadStatus::normal;
         ++depth) {
      Thread* thread = resumer == nullptr ? root.thread() : top(resumer)[-1].thread();
      const ThreadStatus status = info(thread).status;
      if (depth > max_coroutine_depth || status == ThreadStatus::fresh ||
          status == ThreadStatus::suspended ||
          std::find(linked.begin(), linked.end(), thread) != linked.end()) {
        return false;
      }
      linked.push_back(thread);
      info(thread).resumer = std::exchange(resumer, thread);
      info(thread).depth = static_cast<uint8_t>(depth);
    }
  }
  return true;
}

}  // namespace cantrip::script
