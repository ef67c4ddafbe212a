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

  // Returns the level at `fraction` / 2^32 of the way between the two middle samples of `around`.
  float level(std::span<const int16_t, taps> around, uint32_t fraction) const;

 private:
  // There is a kernel for each fraction, to ten bits. They hold integers so that the compiler can
  // use vector instructions.
  std::vector<std::array<int16_t, taps>> kernels_;
};

}  // namespace cantrip::studio
