#pragma once

#include <vector>

#include "frontends/cli/description.h"
#include "frontends/sdl/player.h"

// Adds the flags that every command which opens a window has.
namespace cantrip::cli {

std::vector<Option> with_window_flags(std::vector<Option> options);
studio::WindowOptions window_options(const Arguments& arguments);

}  // namespace cantrip::cli
