#pragma once

#include <cstdint>

#include "base/fixed.h"
#include "console/input/timestamp.h"

namespace cantrip {

Timestamp current_timestamp();
// From some fixed point in the past; it never goes back.
int64_t milliseconds_now();
void sleep_for(int64_t milliseconds);
// Another on every call.
Fixed fresh_seed();

}  // namespace cantrip
