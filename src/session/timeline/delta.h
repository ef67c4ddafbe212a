#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace cantrip::session {

// Describes `target` by the runs of bytes that it shares with `base`, wherever they have moved to.
// Deltas live only in memory, so they are trusted and their form may change.
std::vector<uint8_t> make_delta(std::span<const uint8_t> base, std::span<const uint8_t> target);

// Rebuilds the target from the base and the delta.
std::vector<uint8_t> apply_delta(std::span<const uint8_t> base, std::span<const uint8_t> delta);

}  // namespace cantrip::session
