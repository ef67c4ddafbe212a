#pragma once

#include "base/result.h"
#include "session/platform/platform.h"
#include "session/run_options.h"

namespace cantrip::devtools {

// Runs a cart headless as PICO-8's -x does. Under --write-carts, the cart's calls of export(),
// import() and save() do what those commands do at PICO-8's prompt.
Status run_build_script(const session::Platform& platform, const session::RunOptions& options);

}  // namespace cantrip::devtools
