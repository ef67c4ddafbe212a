#include <algorithm>
#include <unordered_map>
#include <vector>

#include "script/memory.h"
#include "script/snapshot/snapshot.h"

namespace cantrip::script {
namespace {

using snapshot::Code;
using snapshot::Type;

// Numbers objects in the order that they are added. Rewinding saves a state every frame, and
// std::unordered_map would be most of its cost.
class Numbering {
 public:
  // Returns whether the object is new.
  bool add(Value object) {
    if (2 * objects_.size() >= slots_.size()) grow();
    uint32_t& slot = slot_for(object);
    if (slot != 0) return false;
    objects_.push_back(object);
    slot = static_cast<uint32_t>(objects_.size());
    return true;
  }
  uint32_t number_of(Value object) { return slot_for(object) - 1; }
  const std::vector<Value>& objects() const { return objects_; }

 private:
  uint32_t& slot_for(Value object) {
    const size_t mask = slots_.size() - 1;
    size_t index =
        (uint64_t{reinterpret_cast<uintptr_t>(object.object())} * 0x9e3779b97f4a7c15) >> 40;
    while (slots_[index & mask] != 0 && objects_[slots_[index & mask] - 1] != object) ++index;
    return slots_[index & mask];
  }

  void grow() {
    slots_.assign(std::max<size_t>(4096, 4 * slots_.size()), 0);
    for (uint32_t number = 0; number < objects_.size(); ++number) {
      slot_for(objects_[number]) = number + 1;
    }
  }

  std::vector<Value> objects_;
  std::vector<uint32_t> slots_;  // a number plus one, or 0
};

std::vector<Upvalue*> open_upvalues_by_rising_slot(const Thread* thread) {
  std::vector<Upvalue*> upvalues;
  for (Upvalue* each = thread->openupval; each != nullptr; each = each->u.open.next) {
    upvalues.push_back(each);
  }
  std::reverse(upvalues.begin(), upvalues.end());
  return upvalues;
}

// Slots above the top are saved too: a later frame can expose them to the collector.
std::span<const Value> used_stack(const Thread* thread) {
  const Value* end = stack_end(thread) + stack_slack;
  while (end > stack_begin(thread) && end[-1].is_nil()) --end;
  return {stack_begin(thread), end};
}

class SnapshotWriter {
 public:
  SnapshotWriter(const Vm& vm, Writer& out) : vm_(vm), out_(out) {}

  void write() {
    for (Thread* thread = vm_.heap.threads_with_open_upvalues(); thread != nullptr;
         thread = thread->twups) {
      for (Upvalue* upvalue : open_upvalues_by_rising_slot(thread)) owners_[upvalue] = thread;
    }
    // Long constants keep their identity by being numbered first, without being written.
    for (const std::unique_ptr<Module>& module : vm_.modules) {
      module_numbers_.emplace(module.get(), static_cast<uint32_t>(module_numbers_.size()));
      for (const Value text : module->strings) {
        if (text.is(Tag::long_string)) numbering_.add(text);
      }
    }
    const size_t first = numbering_.objects().size();
    discover_all();

    const std::span<const Value> objects = std::span(numbering_.objects()).subspan(first);
    out_(static_cast<uint32_t>(objects.size()));
    for (const Value object : objects) write_shape(object);
    for (const Value object : objects) write_contents(object);
    write_value(vm_.globals);
    write_values(vm_.predeclared);
    write_values(vm_.roots);
    out_(vm_.meter, vm_.heap.account, vm_.live_bytes, vm_.gc_interval, vm_.is_interrupted);
  }

 private:
  void discover(Value value) {
    if (!value.is_object()) return;
    if (value.is(Tag::upvalue) && upisopen(value.upvalue())) {
      return discover(owners_[value.upvalue()]);
    }
    if (numbering_.add(value) && value.is(Tag::thread)) {
      for (Upvalue* upvalue : open_upvalues_by_rising_slot(value.thread())) numbering_.add(upvalue);
    }
  }

  void discover_all() {
    const auto visit = [this](Value value) { discover(value); };
    visit(vm_.globals);
    std::for_each(vm_.predeclared.begin(), vm_.predeclared.end(), visit);
    std::for_each(vm_.roots.begin(), vm_.roots.end(), visit);
    for (const std::unique_ptr<Module>& module : vm_.modules) {
      for (const Routine& routine : module->routines) {
        if (routine.last_closure != nullptr) visit(routine.last_closure);
      }
    }
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile
    for (size_t next = 0; next < numbering_.objects().size(); ++next) {
      const Value object = numbering_.objects()[next];
      if (object.is(Tag::thread)) {
        for (const Value slot : used_stack(object.thread())) visit(slot);
      } else {
        for_each_reference(object, visit);
      }
    }
  }

  void write_value(Value value) {
    if (value.is_number()) return out_(Code::number, value.number());
    if (value.is_object()) return out_(Code::object, numbering_.number_of(value));
    if (value.is(Tag::native)) return out_(Code::native, value.native_number());
    if (value.is_boolean()) return out_(value.is_true() ? Code::yes : Code::no);
    out_(value.is_nil() ? Code::nil : Code::dead_key);
  }

  void write_values(std::span<const Value> values) {
    out_(static_cast<uint32_t>(values.size()));
    for (const Value value : values) write_value(value);
  }

  // Enough to allocate the object, so that contents can refer to any other.
  void write_shape(Value object) {
    if (object.is_string()) {
      out_(Type::string, static_cast<uint32_t>(object.text().size()));
      out_.put_bytes(object.text().data(), object.text().size());
    } else if (object.is(Tag::upvalue)) {
      if (!upisopen(object.upvalue())) out_(Type::upvalue);
    } else if (object.is_table()) {
      out_(Type::table, serial_of(object), uint32_t{object.table()->alimit},
           node_count(object.table()));
    } else if (object.is(Tag::closure)) {
      const Routine& routine = routine_of(object.closure());
      out_(Type::closure, serial_of(object), module_numbers_[routine.module],
           routine.module->index_of(routine), routine.last_closure == object.closure());
    } else if (object.is(Tag::iterator)) {
      out_(Type::iterator, serial_of(object));
    } else {
      write_thread_shape(object.thread());
    }
  }

  void write_thread_shape(Thread* thread) {
    const std::vector<Upvalue*> open = open_upvalues_by_rising_slot(thread);
    out_(Type::thread, info(thread).serial, stacksize(thread), static_cast<uint32_t>(open.size()));
    for (const Upvalue* upvalue : open) {
      out_(static_cast<uint32_t>(&variable_of(upvalue) - stack_begin(thread)));
    }
  }

  void write_contents(Value object) {
    if (object.is_table()) {
      write_table(object.table());
    } else if (object.is(Tag::closure)) {
      for (Upvalue* upvalue : upvalues_of(object.closure())) out_(numbering_.number_of(upvalue));
    } else if (object.is(Tag::upvalue)) {
      if (!upisopen(object.upvalue())) write_value(variable_of(object.upvalue()));
    } else if (object.is(Tag::iterator)) {
      const IteratorState& state = state_of(object.iterator());
      write_value(state.table);
      out_(state.index.number());
      write_value(state.last);
    } else if (object.is(Tag::thread)) {
      write_thread(object.thread());
    }
  }

  void write_table(Table* table) {
    write_value(table->metatable == nullptr ? Value{} : table->metatable);
    for (const Value value : array_of(table)) write_value(value);
    const int32_t* link = links_of(table);
    for (const Entry& entry : entries_of(table)) {
      write_value(entry.key);
      if (!entry.key.is_nil()) {
        write_value(entry.value);
        out_(*link);
      }
      ++link;
    }
    out_(free_cursor(table));
  }

  // Where each frame lies, and what its caller wants of it, follow from the positions.
  void write_thread(Thread* thread) {
    out_(info(thread).status, static_cast<uint32_t>(top(thread) - stack_begin(thread)));
    write_values(used_stack(thread));
    uint32_t count = 0;
    for (const Frame* frame = thread->ci; !is_bottom(frame); frame = frame->previous) ++count;
    out_(count);
    for (const Frame* frame = &thread->base_ci; frame != thread->ci;) {
      frame = frame->next;
      out_(next_position(frame), routine_of(frame).is_vararg ? frame->u.l.nextraargs : 0);
    }
  }

  const Vm& vm_;
  Writer& out_;
  Numbering numbering_;
  std::unordered_map<const Upvalue*, Thread*> owners_;
  std::unordered_map<const Module*, uint32_t> module_numbers_;
};

}  // namespace

void write_snapshot(const Vm& vm, Writer& out) { SnapshotWriter(vm, out).write(); }

}  // namespace cantrip::script
