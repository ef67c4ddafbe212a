#pragma once

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <vector>

#include "machine/sound/sound.h"

namespace cantrip::machine {

using Samples = std::vector<int16_t>;

struct SfxHeader {
  int speed = 1;
  int loop_start = 0;
  int loop_end = 0;
  int filters = 0;
};

// Values of SfxHeader::filters, to be added up.
namespace filter {
inline constexpr int noiz = 2;
inline constexpr int buzz = 4;
inline constexpr int detune = 8;
inline constexpr int reverb = 24;
inline constexpr int dampen = 72;
}  // namespace filter

inline Note loud(int pitch, Effect effect = Effect::none, Waveform waveform = Waveform::square) {
  return {pitch, static_cast<int>(waveform), 7, effect};
}

inline Note played_by(int instrument, int pitch, Effect effect = Effect::none) {
  return {pitch, instrument, 7, effect, true};
}

inline int peak(const Samples& samples) {
  int highest = 0;
  for (const int sample : samples) highest = std::max(highest, std::abs(sample));
  return highest;
}

// A synthesiser, with ways to write music for it and to listen.
struct Studio {
  static constexpr int off = 0x40;   // a pattern's unused channel
  static constexpr int flag = 0x80;  // loop start, loop back and stop on channels 0, 1 and 2

  Ram ram;
  Sound sound;

  Studio() { std::fill_n(ram.at(addr::music), pattern_count * channel_count, off); }

  void write_sfx(int number, const SfxHeader& header, const std::vector<Note>& notes) {
    int address = Sfx::address(number);
    for (size_t i = 0; i < notes_per_sfx; ++i, address += 2) {
      ram.set_register16(address, i < notes.size() ? notes[i].bits() : 0);
    }
    write(address, {header.filters, header.speed, header.loop_start, header.loop_end});
  }
  // 32 equal notes.
  void write_drone(int number, const SfxHeader& header = {}, const Note& note = loud(24)) {
    write_sfx(number, header, std::vector(notes_per_sfx, note));
  }
  void write_pattern(int number, std::initializer_list<int> channels) {
    write(Pattern::address(number), channels);
  }
  void write(int address, std::initializer_list<int> bytes) {
    for (const int byte : bytes) ram[address++] = static_cast<uint8_t>(byte);
  }

  std::optional<int> sfx(int number, int channel = -1, int first_note = 0, int note_count = 0) {
    return sound.sfx(ram, number, channel, first_note, note_count);
  }
  void music(int pattern, int fade_ms = 0, int mask = 0) {
    sound.music(ram, pattern, fade_ms, mask);
  }
  int stat(int code) const { return sound.stat(ram, code).value_or(INT32_MIN); }
  std::vector<int> channels() const { return {stat(46), stat(47), stat(48), stat(49)}; }

  Samples play(int ticks) {
    Samples samples(static_cast<size_t>(ticks) * samples_per_tick);
    sound.render(ram, samples);
    return samples;
  }
  // One field of the tone on channel 0, for each of the next ticks.
  std::vector<int> trace(uint16_t Tone::*field, int ticks) {
    std::vector<int> values;
    while (ticks-- > 0) {
      play(1);
      values.push_back(sound.foreground_voices[0].tone.*field);
    }
    return values;
  }
  // Plays until stat(code) changes.
  int ticks_until_change(int code) {
    const int before = stat(code);
    int ticks = 0;
    for (; ticks < 10000 && stat(code) == before; ++ticks) play(1);
    return ticks;
  }
};

}  // namespace cantrip::machine
