#pragma once

#include "devtools/dap/arguments.h"
#include "devtools/debug/types.h"

namespace cantrip::devtools::dap {

// Returns what the server can do, for its reply to `initialize`.
Json capabilities();

// Returns the body of a `stopped` event, without the ids of the breakpoints.
Json encode_stop(const debug::Stop& stop);

}  // namespace cantrip::devtools::dap
