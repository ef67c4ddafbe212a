#include "studio/sound/resampler.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace cantrip::studio {
namespace {

constexpr int phase_bits = 10;
constexpr int unit = 1 << 14;
// The filter's cutoff is this share of the Nyquist frequency, which leaves it room to fall before
// aliasing begins.
constexpr double cutoff = 0.9;

double windowed_sinc(double distance) {
  using std::numbers::pi;
  const double turn = 2 * pi * distance / Resampler::taps;
  const double blackman = 0.42 + 0.5 * std::cos(turn) + 0.08 * std::cos(2 * turn);
  return blackman * std::sin(pi * cutoff * distance) / (pi * distance);
}

}  // namespace

Resampler::Resampler() : kernels_(1 << phase_bits) {
  constexpr int middle = taps / 2 - 1;
  for (int phase = 0; phase < 1 << phase_bits; ++phase) {
    const double position = middle + std::ldexp(phase + 0.5, -phase_bits);
    for (int tap = 0; tap < taps; ++tap) {
      kernels_[phase][tap] =
          static_cast<int16_t>(std::lround(unit * windowed_sinc(tap - position)));
    }
  }
}

float Resampler::level(std::span<const int16_t, taps> around, uint32_t fraction) const {
  const auto& kernel = kernels_[fraction >> (32 - phase_bits)];
  return static_cast<float>(std::inner_product(kernel.begin(), kernel.end(), around.begin(), 0)) /
         unit;
}

}  // namespace cantrip::studio
