#pragma once

#include <cstdint>
#include <vector>

#include "base/result.h"
#include "machine/ram.h"

namespace cantrip::machine {

// Both give samples at `sample_rate`. Sfx and patterns are numbered 0-63.

// Renders an sfx as PICO-8 exports it: for the time of 32 notes, whatever its length and loop.
std::vector<int16_t> record_sfx(const Ram& ram, int number);
// Renders a song to its end or, if it loops, until a pattern would play for the second time. An
// error has no place.
Result<std::vector<int16_t>> record_song(const Ram& ram, int first_pattern);

}  // namespace cantrip::machine
