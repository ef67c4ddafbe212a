#pragma once

#include <optional>
#include <string>

#include "base/result.h"
#include "session/platform/platform.h"
#include "studio/window_options.h"

namespace cantrip::session {
struct RunOptions;
}  // namespace cantrip::session

namespace cantrip::devtools::dap {
class Server;
}  // namespace cantrip::devtools::dap

namespace cantrip::sdl {

// The outer result is an error if the window could not start. The inner status is that of the last
// cart. A failure there has already been reported, and only decides the exit status.
using WindowResult = Result<Status>;

// Plays the cart of `run` in a window until the user closes it or the run is over.
WindowResult play(const session::Platform& platform, const session::RunOptions& run,
                  const studio::WindowOptions& window);

// Opens the editors on the cart of `run`.
WindowResult edit(const session::Platform& platform, const session::RunOptions& run,
                  const studio::WindowOptions& window);

// Opens the debugger on the cart of `run`, or on a test in that file, as Shell::debug() does.
WindowResult debug(const session::Platform& platform, const session::RunOptions& run,
                   const std::optional<std::string>& test, const studio::WindowOptions& window);

// Opens the cart browser in `folder`, or on the recent and shipped carts if that is empty. Carts
// chosen there are run as `run` says.
WindowResult browse(const session::Platform& platform, const std::string& folder,
                    const session::RunOptions& run, const studio::WindowOptions& window);

// Plays the cart that an editor has just launched, until its run ends.
WindowResult debug(devtools::dap::Server& server, studio::WindowOptions window);

}  // namespace cantrip::sdl
