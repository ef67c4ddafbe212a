#pragma once

#include <cstdint>
#include <vector>

#include "console/clock.h"
#include "console/console.h"
#include "machine/machine.h"
#include "script/compiler.h"
#include "script/inspect.h"

namespace cantrip::console {

// A tool's view of the inside of a console, between steps or from an Observer. It is only a handle,
// and is cheap to make. To run code in the cart see evaluation.h and tool_script.h, and to change
// its code see code_patcher.h.
class Inspector {
 public:
  explicit Inspector(Console& console) : system_(console.system()) {}

  // These return the cart that the console was made with, and the code of the one that is running.
  // The code is null if the cart does not compile.
  const cart::Cart& first_cart() const;
  const script::SharedProgram& program() const;
  // Returns a number that changes whenever run() or load() starts a cart.
  uint32_t run_number() const;
  Host& host() const;
  machine::Machine& machine() const;

  const Clock& clock() const;
  const lua::Meter& meter() const;
  int64_t frame_budget() const;
  // Returns what stat(1) would give now.
  Fixed cpu_since_flip() const;
  // Returns roughly the work of all collections so far, those of tool scripts included.
  int64_t work_of_collecting() const;

  // Returns the thread that the cart is in, which may be that of a menu item, or null if it has
  // never started.
  lua::Thread* thread() const;
  // Returns the thread that runs the top level and the main loop, or null likewise.
  lua::Thread* cart_thread() const;
  // Returns the cart's thread, and then every coroutine that waits in yield().
  std::vector<lua::Thread*> threads() const;
  std::vector<script::StackFrame> call_stack(size_t most = SIZE_MAX) const;
  lua::Value globals() const;
  // Returns what the predeclared local of an API function now holds.
  lua::Value predeclared(int function) const;
  // Returns the table, closure or thread with this serial number, or nil. It searches the whole
  // heap.
  lua::Value find_object(uint32_t serial) const;
  // Returns the serial number that the cart's next object will get.
  uint32_t next_serial() const;
  // Returns the top level's locals that other code can see. Of two with one name, the later hides
  // the earlier.
  std::vector<script::Variable> top_locals() const;

  // Returns whether start-up is over, and the main loop is calling the cart's update and draw.
  bool is_in_main_loop() const { return clock().run.in_main_loop; }
  // Lets the cart go on as if the update or draw that it is in had returned, even after an error.
  // Returns false if it is anywhere else.
  bool abandon_callback() const;
  // Ends the cart with this error, and leaves its frames as they are.
  void fail(Error error) const;
  // Shows screen memory now, as a flip would.
  void show_screen() const;

 private:
  System& system_;
};

}  // namespace cantrip::console
