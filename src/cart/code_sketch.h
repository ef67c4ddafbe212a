#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

// Tells an edited game from a different one, without keeping its code. A sketch is a MinHash
// sample: the smallest hashes of all the runs of three words in the code. An edit leaves most of
// those runs in place, and another game has few of them. Overlays store sketches, so the hash
// cannot change.
namespace cantrip::cart {

using CodeSketch = std::vector<uint32_t>;

// A sketch holds this many hashes, or fewer if the code is short.
inline constexpr size_t full_sketch_size = 32;

CodeSketch sketch_code(std::string_view code);
// Returns how much of what was sketched is still in `code`, in percent.
int percent_kept(const CodeSketch& sketch, std::string_view code);
// Returns whether at least a quarter of what was sketched is still in `code`.
bool resembles(const CodeSketch& sketch, std::string_view code);

}  // namespace cantrip::cart
