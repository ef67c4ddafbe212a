#include "script/interpreter/table_access.h"

namespace cantrip::script {
namespace {

// Follows __index while it leads to tables, as it does from an object to its class.
template <typename Find>
Value inherited(const Vm& vm, const Table* table, Find find) {
  constexpr int usual_depth = 8;
  for (int depth = 0; depth < usual_depth; ++depth) {
    const Value parent = vm.metamethod(const_cast<Table*>(table), Event::index);
    if (!parent.is_table()) return parent.is_nil() ? parent : miss;
    table = parent.table();
    const Value value = find(table);
    if (!value.is_nil()) return value;
  }
  return miss;
}

// `slot` is what find_slot() gave for the key, and holds nil if it is not null.
Write add_key(Vm& vm, Table* table, Value key, Value* slot, Value value) {
  if (key.is_nil() || !vm.metamethod(table, Event::new_index).is_nil()) return Write::refused;
  if (slot != nullptr) {
    table->flags = 0;
    *slot = value;
    return Write::done;
  }
  const int64_t bytes_until_gc = vm.meter.bytes_until_gc;
  insert(vm.heap, table, key, value);
  return vm.meter.bytes_until_gc == bytes_until_gc ? Write::done : Write::allocated;
}

}  // namespace

Value read_field(const Vm& vm, const Table* table, Op* op) {
  const auto find = [op](const Table* holder) {
    const Entry* entry = find_short_string(holder, op->constant);
    return entry == nullptr ? Value{} : entry->value;
  };
  const Entry* entry = find_short_string(table, op->constant);
  if (entry == nullptr || entry->value.is_nil()) return inherited(vm, table, find);
  op->offset = static_cast<int32_t>(offset_of(table, entry));
  return entry->value;
}

Write write_field(Vm& vm, Table* table, Op* op, Value value) {
  Entry* entry = find_short_string(table, op->constant);
  if (entry == nullptr) return add_key(vm, table, op->constant, nullptr, value);
  if (entry->value.is_nil()) return add_key(vm, table, op->constant, &entry->value, value);
  op->offset = static_cast<int32_t>(offset_of(table, entry));
  entry->value = value;
  return Write::done;
}

Value read_index(const Vm& vm, Value object, Value key) {
  if (!object.is_table()) return miss;
  const auto find = [key](const Table* holder) { return get(holder, key); };
  const Value value = find(object.table());
  return value.is_nil() ? inherited(vm, object.table(), find) : value;
}

Write write_index(Vm& vm, Value object, Value key, Value value) {
  if (!object.is_table()) return Write::refused;
  Value* slot = find_slot(object.table(), key);
  if (slot == nullptr || slot->is_nil()) return add_key(vm, object.table(), key, slot, value);
  *slot = value;
  return Write::done;
}

}  // namespace cantrip::script
