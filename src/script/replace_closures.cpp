#include "script/replace_closures.h"

#include <unordered_map>

namespace cantrip::script {
namespace {

template <typename Visit>
void for_each_object(const Vm& vm, Visit visit) {
  for (Object* object = vm.heap.objects(); object != nullptr; object = object->next) visit(object);
}

class Replacer {
 public:
  void add(Closure* old, Closure* successor) {
    // The successor takes the old serial number, so that it hashes alike as a key.
    serial_of(successor) = serial_of(old);
    successors_[old] = successor;
  }

  void replace(Value& value) const {
    if (!value.is(Tag::closure)) return;
    const auto found = successors_.find(value.closure());
    if (found != successors_.end()) value = found->second;
  }

  void replace_each(std::span<Value> values) const {
    for (Value& value : values) replace(value);
  }

  void replace_within(Value object) const {
    if (object.is_table()) {
      replace_each(array_of(object.table()));
      for (Entry& entry : entries_of(object.table())) {
        replace(entry.key);
        replace(entry.value);
      }
    } else if (object.is(Tag::upvalue)) {
      if (!upisopen(object.upvalue())) replace(variable_of(object.upvalue()));
    } else if (object.is(Tag::iterator)) {
      replace(state_of(object.iterator()).last);
    } else if (object.is(Tag::thread)) {
      replace_on_stack(object.thread());
    }
  }

 private:
  // A vararg function lies on the stack twice: where it was called, and below its registers.
  void replace_on_stack(Thread* thread) const {
    Value* end = stack_end(thread) + stack_slack;
    for (const Frame* frame = thread->ci; !is_bottom(frame); frame = frame->previous) {
      const Routine& routine = routine_of(frame);
      replace_each({registers(frame), end});
      end = registers(frame) - 1;
      if (!routine.is_vararg) continue;
      Value* arguments = end - (routine.parameter_count + frame->u.l.nextraargs);
      replace_each({arguments, end});
      end = arguments - 1;
    }
    replace_each({stack_begin(thread), end});
  }

  std::unordered_map<const Closure*, Closure*> successors_;
};

}  // namespace

std::vector<Closure*> all_closures(const Vm& vm) {
  std::vector<Closure*> closures;
  for_each_object(vm, [&](Value object) {
    if (object.is(Tag::closure)) closures.push_back(object.closure());
  });
  return closures;
}

std::vector<Closure*> running_closures(const Vm& vm) {
  std::vector<Closure*> closures;
  for_each_object(vm, [&](Value object) {
    if (!object.is(Tag::thread) || info(object.thread()).status == ThreadStatus::dead) return;
    for (const Frame* frame = object.thread()->ci; !is_bottom(frame); frame = frame->previous) {
      closures.push_back(closure_of(frame));
    }
  });
  return closures;
}

void replace_closures(Vm& vm, const std::function<Closure*(Closure*)>& successor) {
  Replacer replacer;
  for (Closure* old : all_closures(vm)) {
    if (Closure* fresh = successor(old)) replacer.add(old, fresh);
  }
  for_each_object(vm, [&](Value object) { replacer.replace_within(object); });
  replacer.replace_each(vm.predeclared);
  replacer.replace_each(vm.roots);
}

}  // namespace cantrip::script
