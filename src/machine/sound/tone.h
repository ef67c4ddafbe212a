#pragma once

#include <array>
#include <cstdint>

#include "machine/sound/sound_data.h"

namespace cantrip::machine {

inline constexpr int sample_rate = 22050;
inline constexpr int samples_per_tick = 183;

using TickSamples = std::array<int16_t, samples_per_tick>;

// How a voice sounds for one tick. Nothing changes within a tick: every effect is a staircase.
struct Tone {
  Waveform waveform = Waveform::triangle;
  uint8_t table = 0;         // the sfx that holds Waveform::table
  uint16_t gain = 0;         // 3072 is unity
  uint16_t step = 0;         // of the main phase, where 65536 is a cycle
  uint32_t second_step = 0;  // of the oscillator that doubles it at half the level
  bool second_an_octave_up = false;
  bool buzz = false;
  uint8_t reverb = 0;  // level 0-2
  uint8_t dampen = 0;  // level 0-3
  ChannelRegisters::Distortion distortion = ChannelRegisters::Distortion::none;

  // The fields from here on apply only to Waveform::noise.
  uint16_t crackle = 0;    // the size of the random walk's sudden jumps; 1792 is the most
  uint8_t noise_gain = 0;  // makes up for the smaller steps of low notes
  uint16_t hold = 0;       // for noiz, the samples that each random value lasts; else 0

  // With reverb a silent note still rings, and its oscillator runs on.
  bool is_mute() const { return gain == 0 && reverb == 0; }
  // Heavily dampened noiz glides from value to value instead of passing through the filter.
  bool glides() const { return hold > 0 && dampen >= 2; }

  bool operator==(const Tone&) const = default;
  bool valid() const {
    return waveform <= Waveform::table && table < instrument_count && gain <= 3360 &&
           step <= 0x9000 && second_step <= 0x20000 && reverb <= 2 && dampen <= 3 &&
           distortion <= ChannelRegisters::Distortion::rough && crackle <= 1792 && noise_gain <= 80;
  }
  template <class Io>
  void fields(Io& io) {
    io(waveform, table, gain, step, second_step, second_an_octave_up, buzz, reverb, dampen,
       distortion, crackle, noise_gain, hold);
  }
};

}  // namespace cantrip::machine
