// The functions that come from Lua itself.

#include <algorithm>

#include "script/convert.h"
#include "script/interpreter/iterators.h"
#include "script/vm.h"

namespace cantrip::natives {

Outcome api_assert(Call& call) {
  if (call.flag(0)) return call.many_results(call.count(), [&](int index) { return call[index]; });
  return call.fail(call.has(1) ? call.text(1) : "assertion failed!");
}

Outcome api_type(Call& call) {
  return call.count() == 0 ? call.results() : call.results(type_name(call[0]));
}

Outcome api___type(Call& call) { return api_type(call); }

Outcome api_tostring(Call& call) {
  if (call.count() == 0) call.warn_of_argument(0, "value expected");
  if (call.has_tostring(0)) return call.again_after_tostring();
  return call[0].is_string() ? call.results(call[0]) : call.results(to_lua_text(call[0]));
}

Outcome api_select(Call& call) {
  if (call[0].is_string() && call[0].text().starts_with('#')) return call.results(call.count() - 1);
  if (!call.vm.number_in(call[0])) {
    call.warn_of_type(0, "number");
    return call.results();
  }
  const int place = call.integer(0);
  const int wanted = place < 0 ? call.count() + place : place;
  if (wanted < 1) call.warn_of_argument(0, "index out of range");
  const int first = std::clamp(wanted, 1, call.count());
  return call.many_results(call.count() - first, [&](int index) { return call[first + index]; });
}

Outcome api_pack(Call& call) {
  Table* table = call.heap.new_table(call.count(), 1);
  for (int index = 0; index < call.count(); ++index) set(call.heap, table, index + 1, call[index]);
  set(call.heap, table, call.vm.character('n'), Value::integer(call.count()));
  return call.results(table);
}

Outcome api_unpack(Call& call) {
  if (!call.expect_table()) return call.results();
  const Table* table = call[0].table();
  const int first = call.integer(1, 1);
  const int last = call.has(2) ? call.integer(2) : length(table);
  const int count = std::max(0, last - first + 1);
  call.charge(count);  // Unverified: "small, not zero".
  return call.many_results(count, [&](int index) { return get(table, first + index); });
}

Outcome api_next(Call& call) {
  if (!call.expect_table()) return call.results(Value{});
  int position = position_after(call[0].table(), call[1]);
  if (position == no_position) {
    call.warn_of_argument(1, "the table has no such key");
    return call.results(Value{});
  }
  const Entry entry = next_entry(call[0].table(), position, call.meter);
  return entry.value.is_nil() ? call.results(Value{}) : call.results(entry.key, entry.value);
}

Outcome api_inext(Call& call) {
  if (!call.expect_table()) return call.results(Value{});
  const Fixed index = call.number(1) + Fixed::from_int(1);
  const Value value = get(call[0].table(), index);
  return value.is_nil() ? call.results(value) : call.results(index, value);
}

Outcome internal_end_iteration(Call& call) { return call.results(); }

Outcome internal_identity(Call& call) {
  return call.many_results(call.count(), [&](int index) { return call[index]; });
}

namespace {

Outcome iterate_with(Call& call, Event event, api::Api step, Value start) {
  const Value handler = call.vm.metamethod(call[0], event);
  if (!handler.is_nil()) return call.hand_over(Helper::first_three, {handler});
  if (!call.has(0) || !call.expect_table()) {
    return call.results(native_value(Internal::end_iteration));
  }
  return call.results(native_value(step), call[0], start);
}

}  // namespace

Outcome api_pairs(Call& call) { return iterate_with(call, Event::pairs, api::Api::fn_next, {}); }
Outcome api_ipairs(Call& call) {
  return iterate_with(call, Event::ipairs, api::Api::fn_inext, Fixed{});
}

Outcome api_getmetatable(Call& call) {
  if (!call[0].is_table() || call[0].table()->metatable == nullptr) return call.results(Value{});
  const Value disguise = call.vm.metamethod(call[0], Event::metatable);
  return call.results(disguise.is_nil() ? Value{call[0].table()->metatable} : disguise);
}

Outcome api_setmetatable(Call& call) {
  if (!call.expect_table()) return call.results(call[0]);
  if (call.has(1) && !call[1].is_table()) {
    call.warn_of_type(1, "nil or table");
  } else if (!call.vm.metamethod(call[0], Event::metatable).is_nil()) {
    call.warn_of_argument(0, "its metatable is protected");
  } else {
    call[0].table()->metatable = call.has(1) ? call[1].table() : nullptr;
  }
  return call.results(call[0]);
}

Outcome api_rawget(Call& call) {
  return call.results(call.expect_table() ? get(call[0].table(), call[1]) : Value{});
}

Outcome api_rawset(Call& call) {
  if (!call.has(1)) call.warn_of_type(1, "key");
  if (call.has(1) && call.expect_table()) set(call.heap, call[0].table(), call[1], call[2]);
  return call.results(call[0]);
}

Outcome api_rawlen(Call& call) {
  if (call[0].is_table()) return call.results(length(call[0].table()));
  if (call[0].is_string()) return call.results(call[0].text().size());
  call.warn_of_type(0, "table or string");
  return call.results(0);
}

Outcome api_rawequal(Call& call) { return call.results(call.vm.equal(call[0], call[1])); }

}  // namespace cantrip::natives
