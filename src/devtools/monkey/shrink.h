#pragma once

#include <functional>

#include "devtools/monkey/moves.h"

namespace cantrip::devtools {

// Plays moves from power-on. If they lead to the fault, cuts them off there and returns true.
using Reproduces = std::function<bool(Moves& moves)>;

// Returns fewer, simpler and shorter moves that lead to the same fault. It settles for the best so
// far once `should_stop` says so.
Moves shrink(const Moves& moves, const Reproduces& reproduces,
             const std::function<bool()>& should_stop);

}  // namespace cantrip::devtools
