#pragma once

#include <cstdint>

#include "machine/ram.h"
#include "machine/sound/playhead.h"

namespace cantrip::machine {

// What sfx() plays on one channel. While it lasts, the song's part there runs on unheard.
struct Foreground {
  Playhead playhead;
  uint32_t ticks_left = 0;  // until the length given to sfx() is up; 0 is no limit

  // An sfx with nothing left to play frees its channel at once, but stat() reports it until its
  // note is over. Unverified: PICO-8 is only known to report an empty sfx a frame after it starts.
  int8_t lingering_sfx = no_sfx;
  uint8_t lingering_ticks = 0;

  int reported_sfx() const { return lingering_ticks > 0 ? lingering_sfx : playhead.sfx; }

  void start(const Ram& ram, int number, int first_note, int note_count);
  void stop();
  // Frees the channel if its sfx has ended. Call it after each tick that was played.
  void end_if_over(const Ram& ram, bool has_reverb);

  bool valid() const {
    return playhead.valid() && lingering_sfx >= no_sfx && lingering_sfx < sfx_count;
  }
  template <class Io>
  void fields(Io& io) {
    io(playhead, ticks_left, lingering_sfx, lingering_ticks);
  }
};

}  // namespace cantrip::machine
