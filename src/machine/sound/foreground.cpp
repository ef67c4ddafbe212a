#include "machine/sound/foreground.h"

#include <algorithm>

namespace cantrip::machine {
namespace {

// A slide counts even at volume 0, since it glides down from the note before.
bool has_sound_from(const Sfx& sfx, int first_note) {
  if (sfx.note(first_note).effect == Effect::slide) return true;
  for (int note = first_note; note < std::min(sfx.length(), notes_per_sfx); ++note) {
    if (sfx.note(note).volume > 0) return true;
  }
  return false;
}

}  // namespace

void Foreground::start(const Ram& ram, int number, int first_note, int note_count) {
  const int ticks_per_note = Sfx(ram, number).ticks_per_note();
  stop();
  playhead.start(number, std::clamp(first_note, 0, notes_per_sfx - 1) * ticks_per_note);
  ticks_left = std::clamp<int>(note_count, 0, INT16_MAX) * ticks_per_note;
}

void Foreground::stop() {
  playhead.stop();
  lingering_ticks = 0;
}

void Foreground::end_if_over(const Ram& ram, bool has_reverb) {
  if (lingering_ticks > 0) --lingering_ticks;
  if (!playhead.is_playing()) return;
  if (ticks_left > 0 && --ticks_left == 0) return stop();

  const Sfx sfx(ram, playhead.sfx);
  if (sfx.loops() && !playhead.released) return;
  const int note = playhead.clock.note(sfx);
  if (note >= sfx.length()) return stop();
  if (has_reverb || has_sound_from(sfx, note)) return;

  const int elapsed = playhead.clock.tick_in_note(sfx);
  lingering_sfx = playhead.sfx;
  lingering_ticks = static_cast<uint8_t>(elapsed > 0 ? sfx.ticks_per_note() - elapsed : 0);
  playhead.stop();
}

}  // namespace cantrip::machine
