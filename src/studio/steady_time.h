#pragma once

#include <chrono>

namespace cantrip::studio {

// Time since some fixed point. Only the window's loop and the sound device read the clock; the
// rest of the player is told the time, so that tests can make it up.
using Nanoseconds = std::chrono::nanoseconds;

}  // namespace cantrip::studio
