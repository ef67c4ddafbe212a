#pragma once

#include "lua/heap.h"
#include "lua/meter.h"
#include "lua/table.h"
#include "script/lua_names.h"
#include "script/natives.h"

// The steps of all() and next(), shared by the natives and the dispatch loop.
namespace cantrip::script {

// all() moves on only if the element that it gave last is still in place, so the loop's body may
// delete it. Holes are skipped.
inline Value find_next_element(Iterator* iterator, Meter& meter) {
  IteratorState& state = state_of(iterator);
  const Table* table = state.table.table();
  int index = state.index.number().to_int();
  const Value current = get(table, index);
  if (current != state.last) {
    meter.spend_work(work::compare_byte, bytes_to_compare(current, state.last));
  }
  if (raw_equal(current, state.last)) ++index;
  Value value = get(table, index);
  if (value.is_nil()) {
    const int first = index;
    for (const int end = length(table); value.is_nil() && index <= end;) {
      value = get(table, ++index);
    }
    meter.spend_work(work::visit_slot, index - first);
  }
  state.index = Value::integer(index);
  state.last = value;
  return value;
}

// Nearly always, the last element is in place in the array and the next one follows it.
[[gnu::always_inline]] inline Value next_element(Iterator* iterator, Meter& meter) {
  IteratorState& state = state_of(iterator);
  const std::span<Value> array = array_of(state.table.table());
  const uint64_t last = state.index.array_index();
  if (last >= array.size() || last + 1 == array.size()) return find_next_element(iterator, meter);
  const Value* element = &array[static_cast<size_t>(last)];
  if (element[0] != state.last || element[1].is_nil()) return find_next_element(iterator, meter);
  state.index = Value::add(state.index, Value::integer(1));
  return state.last = element[1];
}

// Returns the first entry from `position` on, and moves `position` to it. The value is nil if there
// is none.
inline Entry next_entry(const Table* table, int& position, Meter& meter) {
  const int first = position;
  position = next_filled_position(table, position);
  if (position == no_position) {
    meter.spend_work(work::visit_slot, table->alimit + node_count(table) - first);
    return {};
  }
  meter.spend_work(work::visit_slot, position - first);
  return entry_in_position(table, position);
}

// Takes one step of a generic `for` over all(), pairs() or ipairs() without a call, and returns
// false for any other loop. `loop` is its iterator, table, last key and then its `wanted`
// variables. For pairs(), `find_position()` does as position_after() does, and `note_position()` is
// given the next.
template <typename Find, typename Note>
bool iterate_in_place(Meter& meter, Value* loop, int wanted, Find find_position,
                      Note note_position) {
  Entry next;
  if (loop[0].is(Tag::iterator)) {
    next.key = next_element(loop[0].iterator(), meter);
  } else if (loop[0] == native_value(api::Api::fn_next) && loop[1].is_table()) {
    int position = find_position();
    if (position == no_position) return false;
    next = next_entry(loop[1].table(), position, meter);
    note_position(position);
  } else if (loop[0] == native_value(api::Api::fn_inext) && loop[1].is_table() &&
             loop[2].is_number()) {
    const Value index = Value::add(loop[2], Value::integer(1));
    next.value = get(loop[1].table(), index);
    if (!next.value.is_nil()) next.key = index;
  } else {
    return false;
  }
  loop[3] = next.key;
  loop[4] = next.value;
  for (int index = 2; index < wanted; ++index) loop[3 + index] = {};
  return true;
}

}  // namespace cantrip::script
