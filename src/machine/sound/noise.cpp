#include "machine/sound/noise.h"

#include <algorithm>

namespace cantrip::machine {
namespace {

constexpr int full_range = 12286;

}  // namespace

void Noise::render_walk(const Tone& tone, uint16_t phase, NoiseSource& source,
                        std::span<int16_t> out) {
  const int step = tone.step;
  const int stride = std::max(0, step > 78 ? 8 * step + 1120 : 60 * step - 2988);
  const uint32_t crackle_odds = tone.buzz ? 0 : (step + 500) / 3;  // in 8192
  const int crackle = tone.crackle;
  const int gain = tone.gain * tone.noise_gain;

  // The loop works on copies, which can stay in registers although `out` could alias the originals.
  NoiseSource random = source;
  int level = walk;
  bool odd = odd_sample;
  for (int16_t& sample : out) {
    odd = !odd;
    if (odd) level += random.next(stride);
    if (((phase + 101U) * (phase + 317U) & 8191) < crackle_odds) {
      level += random.next(full_range) * crackle / 1792;
    }
    sample = static_cast<int16_t>((level >> 6) * gain / 2048);
    level = std::clamp(level, -full_range / 2, full_range / 2);
    phase = static_cast<uint16_t>(phase + step);
  }
  source = random;
  walk = static_cast<int16_t>(level);
  odd_sample = odd;
}

void Noise::render_held(const Tone& tone, NoiseSource& source, std::span<int16_t> out) {
  // Unverified: the glide, and that the count carries over from tick to tick.
  const int progress_per_sample = tone.glides() ? 0x4000 / tone.hold : 0;
  for (int16_t& sample : out) {
    if (held_for >= tone.hold) {
      held_for = 0;
      held = next_held;
      next_held = static_cast<int16_t>(source.next(full_range));
    }
    const int level = held + (next_held - held) * (held_for++ * progress_per_sample) / 0x4000;
    sample = static_cast<int16_t>(level * tone.gain / 2048);
  }
}

}  // namespace cantrip::machine
