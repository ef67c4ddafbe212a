#pragma once

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

#include "lua/heap.h"
#include "lua/meter.h"
#include "script/lua_names.h"
#include "script/natives.h"
#include "script/plain_value.h"

namespace cantrip::machine {
struct Machine;
}  // namespace cantrip::machine

namespace cantrip::script {

struct Vm;

// One call of a native. Every function of api/functions.def is bound by defining api_NAME:
//
//   Outcome api_sget(Call& call) {
//     call.charge(2);
//     return call.results(sheet_pixel(call.machine.ram, call.integer(0), call.integer(1)));
//   }
//
// A native reads its arguments, does its work, and returns what one of the methods that give an
// Outcome gave; those overwrite the arguments. Nothing is thrown or collected meanwhile, and no
// cart code runs.
class Call {
 public:
  Call(Vm& owner, Heap& its_heap, Meter& its_meter, machine::Machine& its_machine)
      : vm(owner), heap(its_heap), meter(its_meter), machine(its_machine) {}

  // Arguments count from 0. A missing one reads as nil.
  int count() const { return count_; }
  Value operator[](int index) const { return index < count_ ? arguments_[index] : Value{}; }
  std::span<Value> arguments() const { return {arguments_, static_cast<size_t>(count_)}; }
  bool has(int index) const { return !(*this)[index].is_nil(); }
  bool flag(int index) const { return (*this)[index].is_true(); }

  // Reads an argument as a number. Nil gives `fallback`, a numeric string is converted, and
  // anything else is 0.
  [[gnu::always_inline]] Fixed number(int index, Fixed fallback = {}) const {
    if (index >= count_) return fallback;
    const Value value = arguments_[index];
    return value.is_number() ? value.number() : coerce(value, fallback);
  }
  [[gnu::always_inline]] int integer(int index, int fallback = 0) const {
    return number(index, Fixed::from_int(fallback)).to_int();
  }

  // Returns the argument as tostr() shows it, and replaces it with that string. Where __tostring
  // counts, begin with `if (call.has_tostring(0)) return call.again_after_tostring();`.
  std::string_view text(int index);
  bool has_tostring(int index) const { return (*this)[index].is_table() && find_tostring(index); }

  void charge(int64_t cycles) { meter.charge(cycles); }
  void spend_work(WorkRate rate, int64_t count = 1) { meter.spend_work(rate, count); }

  // Gives up to five results, each a Value, Fixed, integer, bool or string_view. More need
  // `many_results`.
  template <typename... Results>
  Outcome results(Results... values) {
    static_assert(sizeof...(values) <= stack_slack);
    [[maybe_unused]] Value* slot = arguments_ - 1;
    ((*slot++ = to_value(values)), ...);
    return Outcome{sizeof...(values)};
  }

  // Gives `count` results, the i-th being `result(i)`, in rising order. Each overwrites the
  // argument before it, so `result(i)` may read the arguments from i on.
  template <typename Generate>
  Outcome many_results(int count, Generate result) {
    if (!reserve(count)) return out_of_memory();
    for (int index = 0; index < count; ++index) {
      const Value value = to_value(result(index));
      arguments_[index - 1] = value;
    }
    return Outcome{count};
  }

  Outcome plain_results(const PlainValues& values);

  // Raises a runtime error. The message is P8SCII.
  Outcome fail(std::string_view message);
  Outcome out_of_memory();

  // These warn of an argument that Lua would reject, where nothing shows that PICO-8 does. The
  // native goes on with its natural result. Each native warns once, in Lua's words: "bad argument
  // #1 to 'name' (table expected, got nil)".
  void warn_of_type(int index, std::string_view expected);
  void warn_of_argument(int index, std::string_view reason);
  // Returns whether the first argument is a table, and warns if it is not.
  bool expect_table();

  // Returns from the interpreter. The call gives no results when the interpreter is next run.
  static Outcome wait() { return Outcome::waiting; }
  // Calls the first argument's __tostring, and then this native again with the string in its place.
  Outcome again_after_tostring();
  // Flips `frames` times, and then calls `next(...)`, whose results are this call's. A native that
  // waits keeps its progress in those arguments or in the Machine, and must not trust either.
  Outcome after_frames(int frames, Internal next, std::initializer_list<Value> next_arguments = {});
  // Has a function of the prelude finish the call. It gets `first`, then this call's arguments.
  Outcome hand_over(Helper helper, std::initializer_list<Value> first = {});

  // The interpreter calls this before a native. The arguments follow the function on the running
  // thread's stack.
  void set_arguments(Value* function, int count) {
    arguments_ = function + 1;
    count_ = count;
  }
  Value* function() const { return arguments_ - 1; }
  // Collects garbage, which may move the arguments.
  void collect();

  Vm& vm;
  Heap& heap;
  Meter& meter;
  machine::Machine& machine;

 private:
  template <typename T>
  Value to_value(T value) {
    if constexpr (std::is_same_v<T, bool>) {
      return Value::boolean(value);
    } else if constexpr (std::is_integral_v<T>) {
      return Value::integer(static_cast<int64_t>(value));
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      return string(value);
    } else {
      return value;
    }
  }

  Value string(std::string_view text);
  [[gnu::cold]] Fixed coerce(Value value, Fixed fallback) const;
  bool find_tostring(int index) const;
  bool reserve(int count);

  Value* arguments_ = nullptr;
  int count_ = 0;
};

}  // namespace cantrip::script
