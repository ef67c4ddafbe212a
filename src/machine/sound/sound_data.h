#pragma once

#include <algorithm>
#include <cstdint>

#include "machine/addresses.h"
#include "machine/ram.h"

namespace cantrip::machine {

inline constexpr int channel_count = 4;
inline constexpr int sfx_count = 64;
inline constexpr int pattern_count = 64;
inline constexpr int notes_per_sfx = 32;
// The first eight sfx double as instruments.
inline constexpr int instrument_count = 8;

// `table` is the 64 samples of a waveform instrument; no note names it directly.
enum class Waveform : uint8_t {
  triangle,
  tilted_saw,
  saw,
  square,
  pulse,
  organ,
  noise,
  phaser,
  table
};

enum class Effect : uint8_t {
  none,
  slide,
  vibrato,
  drop,
  fade_in,
  fade_out,
  fast_arpeggio,
  slow_arpeggio
};

struct Note {
  int pitch = 0;   // 0-63, in semitones from C
  int timbre = 0;  // 0-7: a Waveform, or an sfx if `uses_instrument`
  int volume = 0;  // 0-7
  Effect effect = Effect::none;
  bool uses_instrument = false;

  static constexpr Note from_bits(int bits) {
    return {bits & 63, bits >> 6 & 7, bits >> 9 & 7, static_cast<Effect>(bits >> 12 & 7),
            (bits & 0x8000) != 0};
  }
  constexpr int bits() const {
    return pitch | timbre << 6 | volume << 9 | static_cast<int>(effect) << 12 |
           (uses_instrument ? 0x8000 : 0);
  }
};

struct Filters {
  bool noiz = false;
  bool buzz = false;
  int detune = 0;  // these three are levels, 0-2
  int reverb = 0;
  int dampen = 0;

  static constexpr Filters from_byte(int byte) {
    return {(byte & 2) != 0, (byte & 4) != 0, byte / 8 % 3, byte / 24 % 3, byte / 72 % 3};
  }
  // Combines two sets of filters, taking the higher level of each.
  constexpr void join(const Filters& other) {
    *this = {noiz || other.noiz, buzz || other.buzz, std::max(detune, other.detune),
             std::max(reverb, other.reverb), std::max(dampen, other.dampen)};
  }
};

// A view of one sfx as it now lies in RAM.
class Sfx {
 public:
  static constexpr int filters_offset = 64;
  static constexpr int speed_offset = 65;
  static constexpr int loop_start_offset = 66;
  static constexpr int loop_end_offset = 67;
  static constexpr int size = 68;
  static constexpr int address(int number) { return addr::sfx + size * number; }

  Sfx(const Ram& ram, int number) : bytes_(ram.at(address(number))), number_(number) {}

  // Notes past the last are rests. A song that names a waveform instrument plays its samples as
  // notes.
  Note note(int index) const {
    if (index >= notes_per_sfx) return {};
    const int offset = 2 * index;
    return Note::from_bits(bytes_[offset] | bytes_[offset + 1] << 8);
  }
  Filters filters() const { return Filters::from_byte(bytes_[filters_offset]); }
  int ticks_per_note() const { return std::max<int>(1, bytes_[speed_offset]); }
  int loop_start() const { return bytes_[loop_start_offset]; }
  int loop_end() const { return bytes_[loop_end_offset]; }
  bool loops() const { return loop_end() > loop_start() && !is_table(); }
  // Returns the length in notes. A loop start without a loop end sets it.
  int length() const {
    if (is_table()) return 0;
    return loop_start() > 0 && loop_end() == 0 ? loop_start() : notes_per_sfx;
  }

  // A waveform instrument holds samples in place of notes.
  bool is_table() const { return number_ < instrument_count && (loop_start() & 0x80) != 0; }
  bool is_bass() const { return (bytes_[speed_offset] & 1) != 0; }
  int table_sample(int index) const { return static_cast<int8_t>(bytes_[index & 63]); }

 private:
  const uint8_t* bytes_;
  int number_;
};

// A view of one pattern of a song as it now lies in RAM.
class Pattern {
 public:
  static constexpr int address(int number) { return addr::music + channel_count * number; }

  Pattern(const Ram& ram, int number) : bytes_(ram.at(address(number))) {}

  bool uses(int channel) const { return (bytes_[channel] & 0x40) == 0; }
  int sfx(int channel) const { return bytes_[channel] & 63; }
  bool is_empty() const { return !(uses(0) || uses(1) || uses(2) || uses(3)); }
  bool starts_loop() const { return (bytes_[0] & 0x80) != 0; }
  bool loops_back() const { return (bytes_[1] & 0x80) != 0; }
  bool stops() const { return (bytes_[2] & 0x80) != 0; }

 private:
  const uint8_t* bytes_;
};

// What the registers at 0x5f40-0x5f43 ask of one channel. Unverified: no recording uses them.
class ChannelRegisters {
 public:
  enum class Distortion : uint8_t { none, coarse, rough };

  ChannelRegisters(const Ram& ram, int channel) : ram_(ram), channel_(channel) {}

  bool half_clock() const { return low(addr::sound_half_rate); }
  bool octave_down() const { return high(addr::sound_half_rate); }
  int reverb() const { return low(addr::sound_reverb) ? 2 : high(addr::sound_reverb) ? 1 : 0; }
  Distortion distortion() const {
    return low(addr::sound_distortion)    ? Distortion::coarse
           : high(addr::sound_distortion) ? Distortion::rough
                                          : Distortion::none;
  }
  // The registers can ask for a third level of dampen, beyond the two that an sfx has.
  int dampen() const {
    return (low(addr::sound_low_pass) ? 2 : 0) + (high(addr::sound_low_pass) ? 1 : 0);
  }

 private:
  bool low(int address) const { return (ram_[address] >> channel_ & 1) != 0; }
  bool high(int address) const { return (ram_[address] >> channel_ & 0x10) != 0; }

  const Ram& ram_;
  int channel_;
};

}  // namespace cantrip::machine
