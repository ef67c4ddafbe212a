#pragma once

#include <cstdint>

#include "script/vm.h"

// When garbage is collected, and how much memory a cart holds. Both go by virtual sizes, so they
// are the same on every host, and the same after a state is loaded.
namespace cantrip::script {

// This limits the cart and its tool scripts together.
inline constexpr int64_t shared_memory_limit = int64_t{64} << 20;
inline constexpr int64_t least_gc_interval = int64_t{256} << 10;

// Collects all garbage. Every thread's top must be set, and stacks may move.
void collect(Vm& vm);
// Collects all garbage, and then fails a cart that is over the limit.
void collect_and_check(Vm& vm);
inline void collect_if_due(Vm& vm) {
  if (vm.meter.bytes_until_gc < 0) collect_and_check(vm);
}

// Returns what stat(0) gives: virtual memory in use, with the garbage since the last collection.
Fixed memory_in_kib(const Vm& vm);

// Calls `visit` with each value that an object holds, weakly or not.
template <typename Visit>
void for_each_reference(Value object, Visit visit) {
  if (object.is_table()) {
    Table* table = object.table();
    if (table->metatable != nullptr) visit(table->metatable);
    for (const Value value : array_of(table)) visit(value);
    for (const Entry& entry : entries_of(table)) {
      visit(entry.key);
      visit(entry.value);
    }
  } else if (object.is(Tag::closure)) {
    for (Upvalue* upvalue : upvalues_of(object.closure())) visit(upvalue);
  } else if (object.is(Tag::upvalue)) {
    visit(variable_of(object.upvalue()));
  } else if (object.is(Tag::iterator)) {
    visit(state_of(object.iterator()).table);
    visit(state_of(object.iterator()).last);
  } else if (object.is(Tag::thread)) {
    for (const Value* slot = stack_begin(object.thread()); slot < top(object.thread()); ++slot) {
      visit(*slot);
    }
  }
}

}  // namespace cantrip::script
