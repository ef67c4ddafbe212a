#pragma once

#include <vector>

#include "console/console.h"
#include "script/compiler.h"

// Changing a cart while it runs. A swap is made of these parts:
//
//   outline.h         reads a program's functions, and matches them with those of another
//   successors.h      gives the closures in the heap the functions that theirs were matched with
//   start_up_steps.h  reads what a program's top level and _init do
//   start_up_diff.h   decides which of that to do now
namespace cantrip {

// Whether swap_code() is of any use: the cart must be running code that this program can follow.
bool can_swap(Console& console, const Program& program);

// Gives a running cart new code, and keeps its state. Every closure of a function that is still
// there gets its new body, and changed start-up statements are run. Returns the changes that could
// not be brought in.
std::vector<Error> swap_code(Console& console, const SharedProgram& program);

}  // namespace cantrip
