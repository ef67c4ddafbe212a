#pragma once

#include <optional>
#include <vector>

#include "console/console.h"
#include "script/compiler.h"

// A swap changes the code of a cart while it runs. Every change is either made or reported. These
// are its parts:
//
//   outline.h         lists a version's functions, and matches them with those of another
//   successors.h      gives each closure in the heap the code that its function was matched with
//   start_up_steps.h  divides the top level and _init into steps
//   value_flow.h      finds which functions and tables an expression may stand for
//   effects.h         finds what a step may read, write and call
//   start_up_diff.h   decides which steps to run now, and which changes need a restart
//   stale_code.h      finds the old code that can still run afterwards
namespace cantrip::devtools {

struct SwapReport {
  std::vector<Error> left_out;  // the changes that have not been made
  // Whether any of them is a change to start-up. No later swap will make that one or list it again,
  // whereas old code is listed for as long as it can run.
  bool needs_restart = false;
};

// Whether swap_code() is of any use: the cart must be running code that this program can follow.
bool can_swap(console::Console& console, const script::Program& program);

// Gives a running cart new code, and keeps its state. Every closure of a function that is still
// there gets its new body, and the start-up statements that have changed are run.
SwapReport swap_code(console::Console& console, const script::SharedProgram& program);

// Whether the cart has computed for about a second without showing a frame, as in an endless loop.
bool is_stuck(console::Console& console);

// Swaps as a save does. A cart that has failed or is stuck first leaves the update or draw that it
// is in. It then goes on only if the whole change is made, since what is left out may be the fix.
// Returns nothing if the cart has to be restarted instead.
std::optional<SwapReport> swap_and_recover(console::Console& console,
                                           const script::SharedProgram& program);

}  // namespace cantrip::devtools
