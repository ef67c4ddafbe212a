#pragma once

#include <functional>

#include "frontends/sdl/player.h"
#include "session/platform/platform.h"
#include "studio/shell.h"

namespace cantrip::sdl {

// Lets `begin` give the shell its first screen, then opens the window and runs it to the end.
WindowResult run_window(const session::Platform& platform, const session::RunOptions& run,
                        const studio::WindowOptions& options,
                        const std::function<Status(studio::Shell&)>& begin);

}  // namespace cantrip::sdl
