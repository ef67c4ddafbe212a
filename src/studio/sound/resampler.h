#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace cantrip::studio {

// Finds the level of a sound between its samples, with a windowed sinc.
class Resampler {
 public:
  static constexpr int taps = 32;

  Resampler();

  // The level at `fraction` / 2^32 of the way between the two middle samples of `around`.
  float level(std::span<const int16_t, taps> around, uint32_t fraction) const;

 private:
  // One for each fraction, to ten bits. Integers let the compiler use vector instructions.
  std::vector<std::array<int16_t, taps>> kernels_;
};

}  // namespace cantrip::studio
