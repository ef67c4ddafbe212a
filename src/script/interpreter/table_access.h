#pragma once

#include "script/vm.h"

// The dispatch loop's short cuts for indexing. Where a function has to be called or an error
// raised, a read gives `miss` and a write is refused, and the loop falls back on execute().
namespace cantrip::script {

inline constexpr Value miss = Value::dead_key();

// Returns the node that the Op's inline cache points at, if it has the Op's key and a value.
inline Entry* cached_entry(const Table* table, const Op* op) {
  Entry* entry = entry_at(table, op->offset);
  return entry->key == op->constant && !entry->value.is_nil() ? entry : nullptr;
}

// Returns whether the table plainly lacks the field: the chain for its key has only one node, which
// holds another key or none, and no metatable could supply it.
inline bool plainly_lacks(const Table* table, Value key) {
  if (table->metatable != nullptr) return false;
  const int32_t home = home_of_short_string(table, key);
  return entry_at(table, 0)[home].key != key && links_of(table)[home] == end_of_chain;
}

// Adds a field if the first node that it could take has never been used, as is usual in a
// constructor.
inline bool add_at_home(Table* table, Value key, Value value) {
  Entry& home = entry_at(table, 0)[home_of_short_string(table, key)];
  if (!home.key.is_nil() || isdummy(table) || table->metatable != nullptr) return false;
  home = {value, key};
  table->flags = 0;
  return true;
}

enum class Write { done, allocated, refused };

// These two search the table when the cache has failed, and update it.
Value read_field(const Vm& vm, const Table* table, Op* op);
Write write_field(Vm& vm, Table* table, Op* op, Value value);

Value read_index(const Vm& vm, Value object, Value key);
Write write_index(Vm& vm, Value object, Value key, Value value);

}  // namespace cantrip::script
