#pragma once

#include "base/result.h"
#include "session/platform/platform.h"
#include "session/run_options.h"

namespace cantrip {

// As run_headless(), for PICO-8's -x: under --write-carts, the cart's calls of export(), import()
// and save() do what those commands do at PICO-8's prompt.
Status run_build_script(const Platform& platform, const RunOptions& options);

}  // namespace cantrip
