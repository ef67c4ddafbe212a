#pragma once

#include <deque>
#include <vector>

#include "base/result.h"
#include "console/code_patcher.h"
#include "devtools/watch/outline.h"

namespace cantrip::devtools {

// A version of the cart whose code may still be in the heap. That need not be the last one: a
// coroutine runs the version that it was started with, however many saves follow.
struct OldVersion {
  OldVersion(script::SharedProgram program, const Outline& fresh);

  Outline outline;
  FunctionMatches matches;
};

// Looks for old code that can still run after a swap, and that differs from the fresh code. Garbage
// must have been collected.
std::vector<Error> find_stale_code(console::Console& console,
                                   const std::deque<OldVersion>& versions, const Outline& fresh);

}  // namespace cantrip::devtools
