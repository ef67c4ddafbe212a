#include "script/native.h"

#include <algorithm>

#include "base/concat.h"
#include "script/convert.h"
#include "script/errors/failure.h"
#include "script/interpreter/calls.h"
#include "script/memory.h"

namespace cantrip::script {

std::string_view Call::text(int index) {
  if (index >= count_) return "[nil]";
  Value& value = arguments_[index];
  if (!value.is_string()) value = string(to_text(value));
  return value.text();
}

Outcome Call::plain_results(const PlainValues& values) {
  return many_results(static_cast<int>(values.size()),
                      [&](int index) { return from_plain(heap, values[index]); });
}

Outcome Call::fail(std::string_view message) {
  script::fail(vm, std::string(message));
  return Outcome::failed;
}

Outcome Call::out_of_memory() {
  fail_out_of_memory(vm);
  return Outcome::failed;
}

void Call::warn_of_type(int index, std::string_view expected) {
  if (vm.has_warned[function()->native_number()]) return;
  const std::string_view found = index < count_ ? type_name(arguments_[index]) : "no value";
  warn_of_argument(index, concat(expected, " expected, got ", found));
}

void Call::warn_of_argument(int index, std::string_view reason) {
  const size_t number = function()->native_number();
  if (vm.has_warned[number]) return;
  vm.has_warned[number] = true;
  warn_of_guess(vm, concat("bad argument #", index + 1, " to '", api::api_functions()[number].name,
                           "' (", reason, ")"));
}

bool Call::expect_table() {
  if (!(*this)[0].is_table()) warn_of_type(0, "table");
  return (*this)[0].is_table();
}

Outcome Call::again_after_tostring() {
  return hand_over(Helper::with_tostring,
                   {*function(), vm.metamethod((*this)[0], Event::tostring)});
}

Outcome Call::after_frames(int frames, Internal next, std::initializer_list<Value> next_arguments) {
  count_ = static_cast<int>(next_arguments.size());
  if (!reserve(count_ + 1)) return out_of_memory();
  std::copy(next_arguments.begin(), next_arguments.end(), arguments_);
  return hand_over(Helper::after_frames, {Value::integer(frames), native_value(next)});
}

Outcome Call::hand_over(Helper helper, std::initializer_list<Value> first) {
  const int added = static_cast<int>(first.size());
  if (!reserve(1 + added + count_)) return out_of_memory();
  std::copy_backward(arguments_, arguments_ + count_, arguments_ + count_ + added);
  std::copy(first.begin(), first.end(), arguments_);
  count_ += added;
  *function() = vm.helper(helper);
  return Outcome::handed_over;
}

void Call::collect() {
  const ptrdiff_t offset = arguments_ - stack_begin(vm.thread);
  set_top(vm.thread, arguments_ + count_);
  script::collect(vm);
  arguments_ = stack_begin(vm.thread) + offset;
}

Value Call::string(std::string_view text) { return vm.string(text); }

Fixed Call::coerce(Value value, Fixed fallback) const {
  return value.is_nil() ? fallback : vm.number_in(value).value_or(Fixed{});
}

bool Call::find_tostring(int index) const {
  return !vm.metamethod(arguments_[index], Event::tostring).is_nil();
}

bool Call::reserve(int count) {
  Value* first = function();
  if (!reserve_stack(vm, vm.thread, first, count)) return false;
  arguments_ = first + 1;
  spend_work(work::visit_slot, count);
  return true;
}

}  // namespace cantrip::script
