// add(), del() and their kin. They read and write tables raw, as far as is known.

#include <algorithm>

#include "script/vm.h"

namespace cantrip::natives {
namespace {

// Unverified: this cost is a guess, since these functions are known only to be native and cheap.
void charge_for_elements(Call& call, int count) {
  constexpr int elements_per_cycle = 4;
  call.charge(count / elements_per_cycle);
}

// Moves the elements above `index` down, and returns the one that was there.
Value remove(Call& call, Table* table, int index, int count) {
  const Value removed = get(table, index);
  const std::span<Value> array = array_of(table);
  if (count <= std::ssize(array)) {
    std::copy(array.begin() + index, array.begin() + count, array.begin() + index - 1);
  } else {
    for (int place = index; place < count; ++place) {
      set(call.heap, table, place, get(table, place + 1));
    }
  }
  set(call.heap, table, count, {});
  return removed;
}

Table* characters_of(Call& call, std::string_view text) {
  text = text.substr(0, max_array_size - 1);
  call.spend_work(work::fill_slot, std::ssize(text));
  Table* table = call.heap.new_table(static_cast<uint32_t>(text.size()));
  std::transform(text.begin(), text.end(), array_of(table).begin(),
                 [&call](uint8_t code) { return call.vm.character(code); });
  return table;
}

}  // namespace

Outcome api_add(Call& call) {
  if (!call[0].is_table() || call.count() < 2) return call.results();
  Table* table = call[0].table();
  const int end = length(table) + 1;
  int index = end;
  if (call.has(2)) {
    // Unverified: PICO-8's changelog hints at an error here, but no recording shows one.
    index = std::clamp(call.integer(2), 1, end);
    if (index != call.integer(2)) call.warn_of_argument(2, "position out of bounds");
    for (int place = end; place > index; --place) {
      set(call.heap, table, place, get(table, place - 1));
    }
    charge_for_elements(call, end - index);
  }
  set(call.heap, table, index, call[1]);
  return call.results(call[1]);
}

Outcome api_del(Call& call) {
  if (!call[0].is_table()) return call.results();
  Table* table = call[0].table();
  const Value wanted = call[1];
  const int count = length(table);
  charge_for_elements(call, count);
  for (int index = 1; index <= count; ++index) {
    if (call.vm.equal(get(table, index), wanted)) {
      return call.results(remove(call, table, index, count));
    }
  }
  return call.results();
}

Outcome api_deli(Call& call) {
  if (!call[0].is_table()) return call.results();
  Table* table = call[0].table();
  const int count = length(table);
  const int index = call.count() > 1 ? call.integer(1) : count;
  if (index < 1 || index > count) return call.results();
  charge_for_elements(call, count - index);
  return call.results(remove(call, table, index, count));
}

Outcome api_count(Call& call) {
  if (!call[0].is_table()) return call.results();
  const Table* table = call[0].table();
  const int count = length(table);
  if (!call.has(1)) return call.results(count);
  int matches = 0;
  for (int index = 1; index <= count; ++index) {
    matches += call.vm.equal(get(table, index), call[1]) ? 1 : 0;
  }
  charge_for_elements(call, count);
  return call.results(matches);
}

Outcome api_all(Call& call) {
  const Value list = call[0];
  if (list.is_string()) {
    return call.results(call.heap.new_iterator(characters_of(call, list.text())));
  }
  if (list.is_nil() || !call.expect_table()) {
    return call.results(native_value(Internal::end_iteration));
  }
  for (const Event event : {Event::index, Event::length}) {
    if (!call.vm.metamethod(list, event).is_nil()) return call.hand_over(Helper::all);
  }
  return call.results(call.heap.new_iterator(list.table()));
}

Outcome api_foreach(Call& call) {
  if (!call.has(0) || (!call[0].is_string() && !call.expect_table())) return call.results();
  if (call[1].is_function() || call.vm.metamethod(call[1], Event::call).is_function()) {
    return call.hand_over(Helper::foreach);
  }
  if (call[0].is_string() || length(call[0].table()) > 0) call.warn_of_type(1, "function");
  return call.results();
}

}  // namespace cantrip::natives
