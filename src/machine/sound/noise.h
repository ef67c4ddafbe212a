#pragma once

#include <cstdint>
#include <span>

#include "machine/sound/tone.h"

namespace cantrip::machine {

// The generator that all voices share. PICO-8's own is in an arbitrary state when a sound starts,
// so noise can match it in level and spectrum only.
struct NoiseSource {
  uint32_t state = 0;

  // Returns a uniform value from -range/2 up to range/2, and 0 for a range of 0.
  int next(int range) {
    state = state * 1664525 + 1013904223;
    return static_cast<int>(uint64_t{state} * static_cast<uint32_t>(range) >> 32) - range / 2;
  }
};

// What the noise waveform remembers from tick to tick.
struct Noise {
  int16_t walk = 0;
  bool odd_sample = false;

  // With the "noiz" filter, the level moves from `held` to `next_held`.
  int16_t held = 0;
  int16_t next_held = 0;
  uint16_t held_for = 0;

  // Renders plain and buzzing noise, which is a random walk whose steps grow with the pitch.
  void render_walk(const Tone& tone, uint16_t phase, NoiseSource& source, std::span<int16_t> out);
  // Renders noise with the "noiz" filter: random values, each held for longer the lower the pitch.
  void render_held(const Tone& tone, NoiseSource& source, std::span<int16_t> out);

  template <class Io>
  void fields(Io& io) {
    io(walk, odd_sample, held, next_held, held_for);
  }
};

}  // namespace cantrip::machine
