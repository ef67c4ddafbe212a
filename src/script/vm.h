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
#include "script/lua_names.h"
#include "script/metamethods.h"
#include "script/module.h"
#include "script/native.h"
#include "script/observer.h"

namespace cantrip::console {
// The rest of the console, which only its own natives look into.
struct System;
}  // namespace cantrip::console

namespace cantrip::script {

// Why the interpreter returned.
enum class Stop : uint8_t {
  none,
  out_of_cycles,
  waiting,      // a native called Call::wait()
  returned,     // the root thread has ended, and its stack holds the results from slot 1
  failed,       // see Vm::failure
  interrupted,  // by the observer, just before an instruction
};

// The fast interpreter runs the derived code. The reference one runs the bytecode by execute()
// alone, and tests hold the fast one to its output, cycles and states.
enum class Interpreter : uint8_t { fast, reference };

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
  Vm(machine::Machine& its_machine, console::System& its_system, const NativeTable& its_natives);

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

  // A root thread that will call `function`. It must be kept in `roots` or `tool_roots`.
  Thread* start(Value function, std::span<const Value> arguments = {});
  // Runs a root thread, and the coroutines that it is in, from where it stopped.
  Stop run(Thread* root);

  // Shows the observer the instruction that the running frame is about to execute. Returns false if
  // the observer has had the interpreter stop there.
  bool notify_observer();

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

  // A number, or a string that spells one.
  std::optional<Fixed> number_in(Value value) {
    if (value.is_number()) return value.number();
    return value.is_string() ? number_in_text(value.text()) : std::nullopt;
  }
  // Equality without metamethods.
  bool equal(Value a, Value b) {
    if (a == b || !a.is(Tag::long_string)) return a == b;
    return meter.spend_work(work::compare_byte, bytes_to_compare(a, b)) && raw_equal(a, b);
  }

  Meter meter;
  Thread* thread = nullptr;  // the one running
  Table* globals = nullptr;
  machine::Machine& machine;
  console::System& system;
  const NativeTable& natives;
  Heap heap{meter};
  Call call{*this, heap, meter, machine};
  Stop stop = Stop::none;
  Failure failure;

  // These two and `globals` are the roots of all that the cart can reach.
  std::array<Value, api::api_function_count> predeclared;
  std::array<Value, 9> roots;  // the console keeps its threads and menu callbacks here

  // Shows a message to the user. No cart can tell whether it was called.
  std::function<void(const std::string&)> warn = [](const std::string&) {};
  std::bitset<std::tuple_size_v<NativeTable>> has_warned;  // of a bad argument, for each native

  int64_t memory_limit = pico8_memory_limit;
  // The cart's memory in virtual bytes as of the last collection, and how many more it may then
  // allocate before the next.
  int64_t live_bytes = 0;
  int64_t gc_interval = 0;

  // Tool scripts share the heap. What they hold is neither counted nor saved.
  std::vector<Value> tool_roots;
  bool is_running_tool = false;
  Account other_account{.next_serial = 1U << 31};  // the tools' while the cart runs, and vice versa
  // About the work of all collections so far. It includes the tools' share, so no cart may see it.
  int64_t work_of_collecting = 0;

  Interpreter interpreter = Interpreter::fast;
  Observer* observer = nullptr;
  bool is_interrupted = false;  // from Stop::interrupted until the cart goes on

  std::vector<std::unique_ptr<Module>> modules;
  std::array<Value, static_cast<size_t>(Helper::count)> helpers;
  std::array<Value, event_names.size()> event_strings;
  std::array<Value, 256> characters;
  std::string scratch;  // for building strings

 private:
  Value new_character(uint8_t code);
  std::optional<Fixed> number_in_text(std::string_view text);

  bool has_shown_instruction_ = false;  // the observer saw the next one before it interrupted
};

}  // namespace cantrip::script
