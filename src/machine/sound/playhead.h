#pragma once

#include <cstdint>

#include "machine/ram.h"
#include "machine/sound/sound_data.h"
#include "machine/sound/tone.h"

namespace cantrip::machine {

inline constexpr int no_sfx = -1;
// The volume of a voice that is not being faded.
inline constexpr int full_volume = 256;

// A position in an sfx. It is kept in ticks, so a change of speed moves it to another note.
struct SfxClock {
  uint16_t tick = 0;
  bool has_looped = false;

  int note(const Sfx& sfx) const { return tick / sfx.ticks_per_note(); }
  int tick_in_note(const Sfx& sfx) const { return tick % sfx.ticks_per_note(); }
  // The note that was played before this one, which must not be note 0.
  Note previous_note(const Sfx& sfx) const;
  void advance(const Sfx& sfx, bool may_loop);

  template <class Io>
  void fields(Io& io) {
    io(tick, has_looped);
  }
};

// Reads an sfx, its effects and its instruments, and says what each tick sounds like.
struct Playhead {
  int8_t sfx = no_sfx;
  SfxClock clock;
  bool released = false;  // from its loop

  int8_t instrument = no_sfx;  // of the last tick
  SfxClock instrument_clock;
  uint8_t instrument_dampen = 0;  // of the last tick

  bool is_playing() const { return sfx != no_sfx; }
  void start(int number, int tick);
  void stop() { sfx = no_sfx; }
  // Returns the tone of this tick, which is mute if there is no sfx, and moves on to the next.
  Tone next_tone(const Ram& ram, const ChannelRegisters& registers, int volume);

  bool valid() const {
    return sfx >= no_sfx && sfx < sfx_count && instrument >= no_sfx &&
           instrument < instrument_count && instrument_dampen <= 2;
  }
  template <class Io>
  void fields(Io& io) {
    io(sfx, clock, released, instrument, instrument_clock, instrument_dampen);
  }
};

}  // namespace cantrip::machine
