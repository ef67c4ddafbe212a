#include "machine/sound/playhead.h"

#include <algorithm>
#include <array>
#include <utility>

namespace cantrip::machine {
namespace {

constexpr int semitone = 0x10000;
constexpr int octave = 12 * semitone;
// An instrument played at this pitch sounds as it was written. Slides on note 0 start from it too.
constexpr int middle_pitch = 24;
constexpr int full_amplitude = 7 << 8;

// A note at one tick, on its way to becoming a Tone.
struct Sounding {
  Note note;
  int pitch = 0;      // in 1/65536 semitones
  int amplitude = 0;  // 256 for each step of volume
  int ticks_per_note = 1;
  int ticks_left = 1;  // in the note, counting this one

  Waveform waveform = Waveform::triangle;
  int table = 0;
  Filters filters;
  int vibratos = 0;
  bool drops = false;
  int instrument_drop = 256;  // scales the step
  int crackle = 0;
};

// Applies the effects that act on pitch and amplitude, and notes down those that act on the step.
Sounding read_note(const Sfx& sfx, const SfxClock& clock) {
  const int index = clock.note(sfx);
  const int speed = sfx.ticks_per_note();
  const int elapsed = clock.tick_in_note(sfx);
  const Note note = sfx.note(index);
  Sounding now{.note = note,
               .pitch = note.pitch * semitone,
               .amplitude = note.volume << 8,
               .ticks_per_note = speed,
               .ticks_left = speed - elapsed,
               .waveform = static_cast<Waveform>(note.timbre),
               .filters = sfx.filters(),
               .vibratos = note.effect == Effect::vibrato ? 1 : 0,
               .drops = note.effect == Effect::drop};
  switch (note.effect) {
    case Effect::slide: {
      const Note from =
          index > 0 ? clock.previous_note(sfx) : Note{.pitch = middle_pitch, .volume = note.volume};
      now.pitch = (now.ticks_left * from.pitch * semitone + elapsed * now.pitch) / speed;
      now.amplitude = (now.ticks_left * (from.volume << 8) + elapsed * now.amplitude) / speed;
      break;
    }
    case Effect::fade_in:
      now.amplitude = now.amplitude * elapsed / speed;
      break;
    case Effect::fade_out:
      now.amplitude = now.amplitude * now.ticks_left / speed;
      break;
    case Effect::fast_arpeggio:
    case Effect::slow_arpeggio: {
      const int period = (note.effect == Effect::fast_arpeggio ? 4 : 8) / (speed <= 8 ? 2 : 1);
      now.pitch = sfx.note((index & 28) + clock.tick / period % 4).pitch * semitone;
      break;
    }
    default:
      break;
  }
  now.crackle = now.amplitude;
  return now;
}

void use_table(const Ram& ram, int number, Sounding& now) {
  const Sfx table(ram, number);
  now.waveform = Waveform::table;
  now.table = number;
  now.filters.join(table.filters());
  if (table.is_bass()) now.pitch -= octave;
}

bool names_table(const Ram& ram, const Note& note) {
  return note.uses_instrument && Sfx(ram, note.timbre).is_table();
}

bool has_run_out(const Sfx& instrument, const SfxClock& clock) {
  return !instrument.loops() && clock.note(instrument) >= instrument.length();
}

// Returns whether the note that now begins plays its instrument from the top. Contrary to the
// manual, exports show that a rest before it makes no difference.
bool restarts_instrument(const Sfx& sfx, const Playhead& head, const Sfx& instrument) {
  const int index = head.clock.note(sfx);
  const Note note = sfx.note(index);
  if (note.timbre != head.instrument || note.effect == Effect::fade_in) return true;
  const bool new_pitch = index == 0 || note.pitch != head.clock.previous_note(sfx).pitch;
  const bool restarts =
      (new_pitch && note.effect != Effect::slide) || has_run_out(instrument, head.instrument_clock);
  return restarts != (note.effect == Effect::drop);
}

// Plays the instrument's current note relative to `now`.
void use_instrument(const Ram& ram, const Sfx& instrument, const SfxClock& clock, Sounding& now) {
  Sounding inner = read_note(instrument, clock);
  if (has_run_out(instrument, clock)) inner.amplitude = 0;
  if (names_table(ram, inner.note)) use_table(ram, inner.note.timbre, inner);

  now.note.pitch += inner.note.pitch - middle_pitch;
  now.pitch += inner.pitch - middle_pitch * semitone;
  now.amplitude = now.amplitude * inner.amplitude / full_amplitude;
  now.crackle = std::min(full_amplitude, inner.amplitude * 7 / std::max(1, inner.note.volume));
  now.waveform = inner.waveform;
  now.table = inner.table;
  now.filters.join(inner.filters);
  now.vibratos += inner.vibratos;
  now.drops = false;
  if (inner.drops) now.instrument_drop = (inner.ticks_left << 8) / inner.ticks_per_note;
}

int step_for_pitch(int pitch) {
  // These are the notes of octave 3, in hertz. PICO-8's B really is this flat.
  static constexpr std::array frequencies = {523, 554, 587, 622, 659, 698, 740,
                                             784, 831, 880, 932, 984, 1046};
  // Instruments and registers can take the pitch this many octaves below zero.
  constexpr int headroom = 4;
  const int semitones = (pitch >> 16) + 12 * headroom;
  const int fraction = pitch & 0xffff;
  const int degree = semitones % 12;
  const int octaves_up = semitones / 12 - headroom - 3;
  const int step =
      (frequencies[degree] * (semitone - fraction) + frequencies[degree + 1] * fraction) /
      sample_rate;
  return std::clamp(octaves_up < 0 ? step >> -octaves_up : step << octaves_up, 8, 32768);
}

int step_with_effects(const Sounding& now, int tick) {
  static constexpr std::array vibrato = {0, 1, 2, 1, 0, -1, -2, -1};
  int step = step_for_pitch(now.pitch);
  step = step * (128 + now.vibratos * vibrato[tick >> 1 & 7]) >> 7;
  if (now.drops) step = step * now.ticks_left / now.ticks_per_note;
  return step * now.instrument_drop / 256;
}

// Returns the second oscillator's step for a level of detune, in 256ths of the first's.
int second_ratio(Waveform waveform, int detune) {
  if (waveform == Waveform::triangle) return std::array{256, 193, 384}[detune];
  if (waveform == Waveform::phaser) return std::array{254, 250, 508}[detune];
  return std::array{256, 255, 255}[detune];
}

void shape_noise(const Sounding& now, Tone& tone) {
  tone.crackle = static_cast<uint16_t>(now.crackle);
  tone.noise_gain =
      static_cast<uint8_t>(std::max(64, 48 + 2048 / std::max(64, now.note.pitch + 16)));
  if (now.filters.noiz) {
    const int hold = std::max(1, 64 - (now.pitch >> 16));
    tone.hold = static_cast<uint16_t>(hold > 63 ? 4 * hold - 192 : hold);
  }
}

Tone make_tone(const Sounding& now, int tick) {
  const Waveform waveform = now.waveform;
  const int detune = now.filters.detune;
  const int step = step_with_effects(now, tick);
  const bool boosted = detune > 0 && waveform <= Waveform::organ;
  Tone tone{
      .waveform = waveform,
      .table = static_cast<uint8_t>(now.table),
      .gain = static_cast<uint16_t>((boosted ? now.amplitude * 5 / 4 : now.amplitude) * 3 / 2),
      .step = static_cast<uint16_t>(step),
      .second_step = static_cast<uint32_t>(step * second_ratio(waveform, detune) / 256),
      .second_an_octave_up =
          detune == 2 && waveform != Waveform::triangle && waveform != Waveform::phaser,
      .buzz = now.filters.buzz,
      .reverb = static_cast<uint8_t>(now.filters.reverb),
      .dampen = static_cast<uint8_t>(now.filters.dampen)};
  if (waveform == Waveform::noise) shape_noise(now, tone);
  return tone;
}

// Applies the instrument that `now` names, if any, and moves its clock on.
void play_instrument(const Ram& ram, const Sfx& sfx, Playhead& head, Sounding& now) {
  const int number = now.note.timbre;
  const Sfx instrument(ram, number);
  int dampen = 0;
  if (now.note.uses_instrument && !instrument.is_table()) {
    if (head.clock.tick_in_note(sfx) == 0 && restarts_instrument(sfx, head, instrument)) {
      head.instrument_clock = {};
    }
    use_instrument(ram, instrument, head.instrument_clock, now);
    head.instrument = static_cast<int8_t>(number);
    head.instrument_clock.advance(instrument, true);
    dampen = std::exchange(now.filters.dampen, sfx.filters().dampen);
  } else {
    if (now.note.uses_instrument) use_table(ram, number, now);
    head.instrument = no_sfx;
    head.instrument_clock = {};
  }
  // An instrument's dampen starts and ends a tick late.
  now.filters.join({.dampen = std::exchange(head.instrument_dampen, static_cast<uint8_t>(dampen))});
}

}  // namespace

Note SfxClock::previous_note(const Sfx& sfx) const {
  const int index = note(sfx);
  const bool jumped_here = has_looped && sfx.loops() && index == sfx.loop_start();
  return sfx.note((jumped_here ? sfx.loop_end() : index) - 1);
}

void SfxClock::advance(const Sfx& sfx, bool may_loop) {
  if (tick < UINT16_MAX) ++tick;
  if (may_loop && sfx.loops() && note(sfx) >= sfx.loop_end()) {
    tick = static_cast<uint16_t>(sfx.loop_start() * sfx.ticks_per_note());
    has_looped = true;
  }
}

void Playhead::start(int number, int tick) {
  sfx = static_cast<int8_t>(number);
  clock = {.tick = static_cast<uint16_t>(tick)};
  released = false;
}

Tone Playhead::next_tone(const Ram& ram, const ChannelRegisters& registers, int volume) {
  if (!is_playing()) {
    instrument = no_sfx;
    instrument_dampen = 0;
    return {};
  }
  const Sfx data(ram, sfx);
  Sounding now = read_note(data, clock);
  play_instrument(ram, data, *this, now);
  now.amplitude = now.amplitude * volume / full_volume;
  now.filters.join({.reverb = registers.reverb(), .dampen = registers.dampen()});
  if (registers.octave_down()) now.pitch -= octave;

  Tone tone = make_tone(now, clock.tick);
  tone.distortion = registers.distortion();
  clock.advance(data, !released);
  return tone;
}

}  // namespace cantrip::machine
