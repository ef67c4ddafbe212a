#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "console/console.h"
#include "lua/meter.h"
#include "lua/value.h"
#include "script/compiler.h"
#include "script/inspect.h"
#include "script/plain_value.h"

namespace cantrip::console {

// Tool code, such as a test or a line at the prompt, that runs beside a cart. It shares the cart's
// heap and machine, but not its cycles, memory count or serial numbers. Run it between steps.
//
// The first program is called with two values for each of the others: its main function and its
// _ENV. A program of kind `tool` has a table of its own as _ENV. That is empty, except in the first
// program, where it holds the API as it was before the cart ran, and these:
//
//   ask(...)                    suspends with question(); returns what answer() is given
//   cart_globals()              the cart's table of globals, which run() and load() replace
//   get_top_local(name)         whether the cart's top level has that local, and its value
//   set_top_local(name, value)  whether it has
//   fail_cart(message)          if the cart has called this code, ends it with the error; there
//                               ask() cannot be answered, and ends it too
//
// The predeclared names (add, spr...) are the cart's own locals in every program, so code that must
// not see a cart's replacement says `local add = _ENV.add`.
//
// A program of kind `snippet` sees the cart's globals, and those of its top-level locals that were
// named in CompileOptions::outer_locals.
class ToolScript {
 public:
  enum class State {
    asking,   // see question()
    waiting,  // in flip(), or in a call that ended or restarted the cart
    out_of_cycles,
    finished,  // see results()
    failed,    // see error()
  };

  // Gives the variable for one of the outer locals, or null to leave that to the top level. It
  // lives as long as the script.
  using Variables = std::function<lua::Upvalue*(const std::string& name)>;

  // The console must outlive its script, and must not load a state meanwhile.
  ToolScript(Console& console, std::span<const script::SharedProgram> programs,
             const Variables& variables = {});
  ~ToolScript();
  ToolScript(const ToolScript&) = delete;
  ToolScript& operator=(const ToolScript&) = delete;

  // Goes on for about `cycles` at most, and takes from them what it used in cycles or in work.
  State run(int64_t& cycles);

  // Has the console's steps run the rest of the script in place of the cart, so that a debugger can
  // go through it and states hold it. Each step gives it a second's cycles, and ask() then fails.
  // Do not call run() again.
  void run_as_cart();

  const script::PlainValues& question() const { return question_; }
  void answer(script::PlainValues values) { answer_ = std::move(values); }
  // Returns the script's results, once it has finished.
  std::span<const lua::Value> results() const;
  // Returns the script's own frames, innermost first.
  std::vector<script::StackFrame> call_stack(size_t most) const;
  const Error& error() const { return error_; }

 private:
  class Turn;

  System& system_;
  size_t main_slot_;
  size_t root_slot_;
  lua::Meter meter_;  // the script's own, or the cart's during a Turn
  script::PlainValues question_;
  script::PlainValues answer_;
  Error error_;
};

}  // namespace cantrip::console
