#pragma once

#include <array>
#include <bitset>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "lua/heap.h"
#include "lua/table.h"
#include "script/metamethods.h"
#include "script/meter.h"
#include "script/module.h"
#include "script/native.h"
#include "script/observer.h"

namespace cantrip {

// The rest of the console, which only its own natives look into.
struct System;

// Why the interpreter returned.
enum class Stop : uint8_t {
  none,
  out_of_cycles,
  waiting,   // a native called Call::wait()
  returned,  // the root thread has ended, and its stack holds the results from slot 1
  failed,    // see Vm::failure
};

// A runtime error. The thread keeps its frames, for the traceback and the prompt.
struct Failure {
  std::string message;     // P8SCII, as Lua words it
  std::string suggestion;  // such as "'playr' is nil; did you mean 'player'?"
  Value thread;
};

// PICO-8's limit on Lua memory, in virtual bytes.
inline constexpr int64_t pico8_memory_limit = int64_t{2} << 20;

// The Lua half of a console. Between runs of the interpreter all of its state is here and in the
// heap; nothing is on the C++ stack.
struct Vm {
  Vm(Machine& its_machine, System& its_system, const NativeTable& its_natives);

  // Replaces the globals and the predeclared locals with fresh ones.
  void reset_globals();
  // The program's main function. `outer` gives an upvalue for each name that the function takes.
  template <typename Outer>
  Closure* load(const SharedProgram& program, Outer outer) {
    Closure* closure = new_closure(module_for(program).routines.front());
    const auto& wanted = program->functions.front().upvalues;
    for (size_t index = 0; index < wanted.size(); ++index) {
      upvalues_of(closure)[index] = outer(wanted[index].name);
    }
    return closure;
  }
  Module& module_for(const SharedProgram& program);
  Closure* new_closure(Routine& routine);
  void set_observer(Observer* watcher);

  // A root thread that will call `function`. It must be kept in `held` or `guest_roots`.
  Thread* start(Value function, std::span<const Value> arguments = {});
  // Runs a root thread, and the coroutines that it is in, from where it stopped.
  Stop run(Thread* root);

  Value metamethod(Value object, Event event) const {
    if (!object.is_table() || object.table()->metatable == nullptr) return {};
    const Entry* entry = find_short_string(object.table()->metatable, name(event));
    return entry == nullptr ? Value{} : entry->value;
  }
  Value name(Event event) const { return event_strings[static_cast<size_t>(event)]; }
  Value helper(Helper which) const { return helpers[static_cast<size_t>(which)]; }
  // As heap.string(), but single characters come from a cache and count for nothing.
  Value string(std::string_view text) {
    return text.size() == 1 ? character(static_cast<uint8_t>(text[0])) : heap.string(text);
  }
  Value character(uint8_t code) {
    return characters[code].is_nil() ? new_character(code) : characters[code];
  }

  // For work that a cart can repeat many times before the interpreter next tests the meter.
  bool endure(int64_t work) {
    meter.strain(work);
    return heap.endure(work);
  }
  // A number, or a string that spells one.
  std::optional<Fixed> number_in(Value value) {
    if (value.is_number()) return value.number();
    return value.is_string() ? number_in_text(value.text()) : std::nullopt;
  }
  // Equality without metamethods.
  bool equal(Value a, Value b) {
    return a == b || (a.is(Tag::long_string) && endure(work_of_comparing(a, b)) && raw_equal(a, b));
  }

  Meter meter;
  Thread* thread = nullptr;  // the one running
  Table* globals = nullptr;
  Machine& machine;
  System& system;
  const NativeTable& natives;
  Heap heap;
  Call call{*this, heap, meter, machine};
  Stop stop = Stop::none;
  Failure failure;

  // With `globals`, all that the cart holds.
  std::array<Value, api_function_count> predeclared;
  std::array<Value, 8> held;  // for the console: root threads and menu callbacks

  // Shows a message to the user. No cart can tell whether it was called.
  std::function<void(const std::string&)> warn = [](const std::string&) {};
  std::bitset<std::tuple_size_v<NativeTable>> has_warned;  // of a bad argument, for each native

  int64_t memory_limit = pico8_memory_limit;
  // The cart's memory in virtual bytes, as of the last collection, and the allowance given then.
  int64_t live_bytes = 0;
  int64_t full_allowance = 0;

  // Guests share the heap. What they hold is neither counted nor saved.
  std::vector<Value> guest_roots;
  bool is_running_guest = false;
  uint32_t next_guest_serial = 1U << 31;
  // About the work of all collections so far. It includes the guests' share, so no cart may see it.
  int64_t work_of_collecting = 0;
  Observer* observer = nullptr;

  std::vector<std::unique_ptr<Module>> modules;
  std::array<Value, static_cast<size_t>(Helper::count)> helpers;
  std::array<Value, event_names.size()> event_strings;
  std::array<Value, 256> characters;
  std::string scratch;  // for building strings

 private:
  Value new_character(uint8_t code);
  std::optional<Fixed> number_in_text(std::string_view text);
};

}  // namespace cantrip
