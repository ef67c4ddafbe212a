#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/archive.h"
#include "base/result.h"
#include "console/console.h"

// Save states. docs/states.md gives the format, and the rules for changing it.
namespace cantrip::console {

struct System;

std::vector<uint8_t> write_state(const System& system);
Status read_state(System& system, std::span<const uint8_t> state, StateMatch match);

// Makes a state's length and checksum fit its bytes. Tests use it to get damage past them.
void seal_state(std::span<uint8_t> state);

}  // namespace cantrip::console
