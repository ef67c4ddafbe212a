#pragma once

#include <functional>

#include "frontends/sdl/player.h"
#include "studio/shell.h"

namespace cantrip::studio {

// Lets `begin` give the shell its first screen, then opens the window and runs it to the end.
WindowResult run_window(const RunOptions& run, const WindowOptions& options,
                        const std::function<Status(Shell&)>& begin);

}  // namespace cantrip::studio
