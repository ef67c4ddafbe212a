// A state is untrusted. Whatever it holds, the heap that is built from it must be one that the
// interpreter and the collector can work on safely.

#include <algorithm>
#include <bit>
#include <vector>

#include "base/text.h"
#include "script/interpreter/calls.h"
#include "script/snapshot/frames.h"
#include "script/snapshot/snapshot.h"

namespace cantrip::script {
namespace {

using snapshot::Code;
using snapshot::Type;

class SnapshotReader {
 public:
  SnapshotReader(Vm& vm, std::span<Module* const> modules, Reader& in)
      : vm_(vm), heap_(vm.heap), modules_(modules), in_(in) {}

  void read() {
    for (const Module* module : modules_) {
      std::copy_if(module->strings.begin(), module->strings.end(), std::back_inserter(objects_),
                   [](Value text) { return text.is(Tag::long_string); });
    }
    const size_t first = objects_.size();
    const size_t end = first + in_.read_count();
    while (objects_.size() < end && in_.ok()) read_shape();
    for (size_t number = first; number < end && in_.ok(); ++number) read_contents(objects_[number]);

    vm_.globals = read_object(Tag::table).table();
    // Functions that were added after the state was written are as at the start.
    for (const api::ApiFunction& function : api::api_functions()) {
      vm_.predeclared[static_cast<size_t>(function.id)] = native_value(function.id);
    }
    read_values(vm_.predeclared);
    read_values(vm_.roots);
    in_(vm_.meter, heap_.account, vm_.live_bytes, vm_.gc_interval);
    if (in_.version() >= 2) in_(vm_.is_interrupted);
    in_.require(has_sane_counts());
  }

  void check() {
    if (in_.ok()) in_.require(restore_frames(frames_, vm_.is_interrupted));
    for (const Value object : objects_) {
      if (in_.ok() && object.is_table()) in_.require(has_sound_chains(object.table()));
    }
  }

 private:
  bool has_sane_counts() const {
    const auto within = [](int64_t value, int bits) {
      return value > -(int64_t{1} << bits) && value < int64_t{1} << bits;
    };
    return within(vm_.meter.cycles_left, 48) && within(vm_.meter.system_cycles, 60) &&
           within(vm_.meter.work_left, 48) && within(vm_.live_bytes, 32) &&
           within(vm_.meter.bytes_until_gc, 32) && vm_.meter.bytes_until_gc <= vm_.gc_interval &&
           within(vm_.gc_interval, 22);
  }

  // Keeps a short input from asking for a great deal of memory.
  bool afford(int64_t slots) {
    slots_left_ -= slots;
    return in_.require(slots_left_ >= 0);
  }

  void read_shape() {
    const auto type = in_.read<Type>();
    if (type == Type::string) {
      return objects_.push_back(heap_.string(as_text(in_.take(in_.read_count()))));
    }
    if (!afford(8)) return;
    if (type == Type::upvalue) {
      objects_.emplace_back(heap_.new_upvalue({}));
      return;
    }

    heap_.account.next_serial = in_.read<uint32_t>();
    // What a tool has left in the cart must not share a number with what tools make from now on.
    uint32_t& tools_next = vm_.other_account.next_serial;
    tools_next = std::max(tools_next, heap_.account.next_serial + 1);
    if (type == Type::table) return read_table_shape();
    if (type == Type::closure) return read_closure_shape();
    if (type == Type::thread) return read_thread_shape();
    if (in_.require(type == Type::iterator)) objects_.emplace_back(heap_.new_iterator(nullptr));
  }

  void read_table_shape() {
    const uint32_t array_size = in_.read_at_most(max_array_size);
    const uint32_t nodes = in_.read_count();
    if (!in_.require(std::popcount(nodes) <= 1) || !afford(array_size + int64_t{3} * nodes)) return;
    Table* table = heap_.new_table();
    allocate_parts(heap_, table, array_size, nodes);
    table->flags = 0;
    objects_.emplace_back(table);
  }

  void read_closure_shape() {
    const auto module = in_.read<uint32_t>();
    const auto function = in_.read<uint32_t>();
    if (!in_.require(module < modules_.size() && function < modules_[module]->routines.size())) {
      return;
    }
    Routine& routine = modules_[module]->routines[function];
    Closure* closure = vm_.new_closure(routine);
    afford(closure->nupvalues);
    objects_.emplace_back(closure);
    if (!in_.read<bool>()) return;
    // The state's copy of a helper takes the place of this VM's own. Otherwise a run that had been
    // loaded would come to hold both, and its states would differ from those of an unbroken one.
    for (Value& helper : vm_.helpers) {
      if (helper.closure() == routine.last_closure) helper = closure;
    }
    routine.last_closure = closure;
  }

  void read_thread_shape() {
    const uint32_t size = in_.read_at_most(max_stack_slots);
    if (!in_.require(size >= LUA_MINSTACK) || !afford(size + 32)) return;
    Thread* thread = heap_.new_thread();
    heap_.resize_stack(thread, static_cast<int>(size));
    objects_.emplace_back(thread);
    uint32_t previous = 0;
    for (uint32_t count = in_.read_count(); count > 0; --count) {
      const uint32_t slot = in_.read_at_most(size);
      if (!in_.require(slot > previous)) return;
      objects_.emplace_back(heap_.capture(thread, stack_begin(thread) + slot));
      previous = slot;
    }
  }

  Value object_numbered() {
    const auto number = in_.read<uint32_t>();
    return in_.require(number < objects_.size()) ? objects_[number] : Value{};
  }

  Value read_key() {
    switch (in_.read<Code>()) {
      case Code::nil:
        return {};
      case Code::no:
        return Value::boolean(false);
      case Code::yes:
        return Value::boolean(true);
      case Code::number:
        return in_.read<Fixed>();
      case Code::dead_key:
        return Value::dead_key();
      case Code::native: {
        const auto number = in_.read<uint8_t>();
        in_.require(vm_.natives[number] != nullptr);
        return Value::native(number);
      }
      case Code::object: {
        const Value object = object_numbered();
        in_.require(!object.is(Tag::upvalue));
        return object;
      }
    }
    in_.reject();
    return {};
  }

  Value read_value() {
    const Value value = read_key();
    in_.require(!value.is(Tag::dead_key));
    return value;
  }

  Value read_object(Tag tag) {
    const Value value = read_value();
    in_.require(value.is(tag));
    return value;
  }

  void read_values(std::span<Value> room) {
    for (Value& slot : room.first(in_.read_at_most(room.size()))) slot = read_value();
  }

  void read_contents(Value object) {
    if (object.is_table()) {
      read_table(object.table());
    } else if (object.is(Tag::closure)) {
      for (Upvalue*& upvalue : upvalues_of(object.closure())) {
        const Value found = object_numbered();
        in_.require(found.is(Tag::upvalue));
        upvalue = found.upvalue();
      }
    } else if (object.is(Tag::upvalue)) {
      if (!upisopen(object.upvalue())) variable_of(object.upvalue()) = read_value();
    } else if (object.is(Tag::iterator)) {
      state_of(object.iterator()) = {read_object(Tag::table), in_.read<Fixed>(), read_value()};
    } else if (object.is(Tag::thread)) {
      read_thread(object.thread());
    }
  }

  void read_table(Table* table) {
    const Value metatable = read_value();
    in_.require(metatable.is_table() || metatable.is_nil());
    table->metatable = metatable.is_table() ? metatable.table() : nullptr;
    for (Value& slot : array_of(table)) slot = read_value();
    int32_t* link = links_of(table);
    for (Entry& entry : entries_of(table)) {
      entry.key = read_key();
      if (!entry.key.is_nil()) {
        entry.value = read_value();
        in_(*link);
      }
      ++link;
    }
    set_free_cursor(table, in_.read_at_most(node_count(table)));
  }

  void read_thread(Thread* thread) {
    const size_t size = stacksize(thread) + stack_slack;
    in_(info(thread).status);
    set_top(thread, stack_begin(thread) + in_.read_at_most(size));
    read_values({stack_begin(thread), size});
    SavedFrames& saved = frames_.emplace_back(SavedFrames{thread, {}});
    in_(saved.frames);
  }

  Vm& vm_;
  Heap& heap_;
  std::span<Module* const> modules_;
  Reader& in_;
  std::vector<Value> objects_;
  std::vector<SavedFrames> frames_;
  int64_t slots_left_ = int64_t{8} << 20;
};

}  // namespace

void read_snapshot(Vm& vm, std::span<Module* const> modules, Reader& in) {
  SnapshotReader reader(vm, modules, in);
  reader.read();
  reader.check();
  if (in.ok()) in.require(link_root_threads(vm.roots));
}

}  // namespace cantrip::script
