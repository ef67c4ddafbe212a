#pragma once

#include <array>
#include <cstdint>

#include "machine/ram.h"
#include "machine/sound/noise.h"
#include "machine/sound/oscillator.h"
#include "machine/sound/tone.h"

namespace cantrip::machine {

// Sounds one tone after another: the oscillator, the crossfade between ticks, and the filters.
struct Voice {
  static constexpr int history_ticks = 4;

  Tone tone;  // of the last tick
  Oscillator oscillator;
  // The last ticks of output, which reverb feeds back.
  std::array<TickSamples, history_ticks> history{};
  uint8_t newest = 0;
  uint8_t silent_ticks = 0;  // how many of them, from the newest, are surely zeros

  bool is_silent() const { return silent_ticks > 0; }
  // Returns whether another mute tone would change nothing.
  bool is_at_rest() const { return silent_ticks >= history_ticks; }

  void play(const Ram& ram, const Tone& next, NoiseSource& source);
  // Returns earlier output, where 1 is the tick that play() last made.
  const TickSamples& ticks_ago(int ticks) const {
    return history[(newest + history_ticks + 1 - ticks) % history_ticks];
  }

  bool valid() const { return tone.valid() && oscillator.valid() && newest < history_ticks; }
  template <class Io>
  void fields(Io& io) {
    io(tone, oscillator, history, newest, silent_ticks);
  }
};

}  // namespace cantrip::machine
