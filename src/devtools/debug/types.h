#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "script/plain_value.h"

// The plain data that a Debugger takes and gives. All text is UTF-8.
namespace cantrip::devtools::debug {

// A statement, or the part of it that lies on one line. The file is named as the cart names it.
// Code from before a swap is given the lines that it has in the newest text.
struct Location {
  std::string file;
  int line = 0;        // counted from 1
  int column = 0;      // in UTF-16 code units, counted from 0
  int end_column = 0;  // just past the end

  bool operator==(const Location&) const = default;
};

// The files whose code has been saved under another name, with the file that has it now. Both are
// real paths. Once that file is swapped in, older code is given its places there.
using Copies = std::map<std::string, std::string>;

enum class Direction { forwards, backwards };

enum class Move {
  run,    // to a breakpoint or an error, or back to the start of the past
  in,     // to the very next statement, in whatever function or coroutine
  over,   // to the next statement of this call, which after yield() may be frames away
  out,    // to the caller, or from _update to _draw
  frame,  // to the next boundary between frames
};

enum class Activity {
  playing,    // step() takes one new step with live input, so the console has sound
  searching,  // step() goes through the past or a script, as far as a window can spare the time
  executing,  // step() goes on with the code that execute() was given
  stopped,
};

struct Stop {
  enum class Reason {
    pause,
    step,
    breakpoint,
    write,          // before the instruction that writes
    pixel,          // before the call that draws it
    overflow,       // before the arithmetic, so that its operands can be seen
    caught_error,   // before the instruction that ends a coroutine, which coresume() would hide
    error,          // the console has failed, and still has its frames
    stop_call,      // the cart has called stop()
    ended,          // the cart has finished or shut down, or has failed with errors filtered out
    start_of_past,  // there is nothing earlier
    not_found,      // a search found nothing, and has come back to where it began
  };

  Reason reason = Reason::pause;
  std::string message;               // one line, such as "hp: 3 -> 2"; it may be empty
  std::optional<Location> location;  // none between frames, where no code of the cart's is running
  std::vector<int> breakpoints;      // the ids of the breakpoints or watchpoints that were hit
};

// Says when a breakpoint or a watchpoint stops the cart. Each part may be empty.
struct Trigger {
  std::string condition;  // a Lua expression, which cannot change the cart
  // Which hits count, of those that meet the condition: "5" or "==5", ">5", ">=5", "<5", "<=5", or
  // "%5" for every fifth. Only running forwards counts hits, and running backwards ignores this.
  std::string hits;
  // With a message, such as "x is {x}", it logs that and does not stop.
  std::string log;

  bool operator==(const Trigger&) const = default;
};

struct Breakpoint {
  int line = 0;
  std::optional<int> column;  // picks one statement of the line, and otherwise the first is meant
  Trigger trigger;

  bool operator==(const Breakpoint&) const = default;
};

struct BreakpointStatus {
  int id = 0;
  bool is_active = false;
  std::optional<Location> location;  // of a line breakpoint: the first code at or after its line
  std::string problem;               // why it is not active
};

// Something that can be written. It names objects by their serial numbers, so it means the same at
// any time. Debugger::target_of() makes the kinds other than Memory.
struct Target {
  struct Memory {
    int address = 0;
    int size = 1;
    bool operator==(const Memory&) const = default;
  };
  struct Field {
    uint32_t table = 0;  // or 0 for the globals
    script::PlainValue key;
    uint32_t key_object = 0;  // in place of `key`, for a key that is an object
    bool operator==(const Field&) const = default;
  };
  struct Local {
    enum class Home { top_level, thread, closure };
    std::string name;
    Home home = Home::top_level;
    uint32_t owner = 0;  // the thread or the closure
    int index = 0;       // of its slot in the thread's stack, or among the closure's upvalues
    bool operator==(const Local&) const = default;
  };

  std::string name;  // such as "player.x" or "0x5f00"
  std::variant<Memory, Field, Local> what;

  static Target memory(int address, int size = 1);
  bool operator==(const Target&) const = default;
};

// A data breakpoint, hit by a write that changes its target. Its condition and its log see the
// value that has been written.
struct Watchpoint {
  Target target;
  Trigger trigger;

  bool operator==(const Watchpoint&) const = default;
};

// What stops the cart besides breakpoints.
struct Filters {
  bool errors = true;
  bool caught_errors = false;
  bool overflows = false;  // of + - * / \ ^ and negation; dividing by zero is not one

  bool operator==(const Filters&) const = default;
};

struct LogLine {
  std::string text;  // with no newline
  std::optional<Location> location;
};

// The main thread's stack goes on through the coroutines that it is resuming, and every stop is in
// it. Each of the other threads is a coroutine that waits in yield().
inline constexpr int64_t main_thread = 1;

struct Thread {
  int64_t id = main_thread;
  std::string name;
};

// With a level past the end of the stack, code sees only the top level's locals and the globals.
struct FrameId {
  int64_t thread = main_thread;
  size_t level = 0;  // 0 is the innermost
};

struct Frame {
  FrameId id;
  std::string name;  // of the function, or "top level"
  Location location;
  bool begins_coroutine = false;  // so the next frame, if there is one, is in coresume()
};

// Names a list of variables, and is 0 for none. It is good until the cart next moves.
using Reference = int;

struct Scope {
  std::string name;  // "Locals", "Upvalues", "Top level" or "Globals"
  Reference variables = 0;
};

struct Variable {
  std::string name;        // such as "x" or "[1]"
  std::string value;       // as code would spell it, cut short if it is long
  std::string type;        // as type() gives it
  std::string hex;         // of a number, all of its bits: "0x0001.8000"
  std::string expression;  // code that gives this variable, if there is any
  Reference children = 0;  // a table's fields, or a function's upvalues
  int child_count = 0;
};

// What a piece of code gave.
struct Outcome {
  std::vector<Variable> values;
  std::vector<std::string> lines;  // the values as a prompt shows them, with tables laid out
  bool has_changed_cart = false;
  bool has_restarted_cart = false;  // by run() or load()
};

// The part of the timeline that can be reached, in steps.
struct History {
  int64_t begin = 0;
  int64_t now = 0;
  int64_t end = 0;
};

}  // namespace cantrip::devtools::debug
