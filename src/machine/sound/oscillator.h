#pragma once

#include <cstdint>
#include <span>

#include "machine/ram.h"
#include "machine/sound/noise.h"
#include "machine/sound/tone.h"

namespace cantrip::machine {

// Turns a tone into samples. A new note, sfx or pattern takes over the phases as they are.
struct Oscillator {
  uint16_t phase = 0;
  uint32_t second_phase = 0;  // 17 bits: the buzzing saw has a period of two cycles
  Noise noise;

  void render(const Ram& ram, const Tone& tone, NoiseSource& source, std::span<int16_t> out);

  bool valid() const { return second_phase < 0x20000; }
  template <class Io>
  void fields(Io& io) {
    io(phase, second_phase, noise);
  }
};

}  // namespace cantrip::machine
