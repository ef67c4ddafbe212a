#pragma once

#include <chrono>

namespace cantrip::studio {

// A time since some fixed point. The front end reads the clock, and passes the time to the pacer
// and the sound queue, so that tests can make it up.
using Nanoseconds = std::chrono::nanoseconds;

}  // namespace cantrip::studio
