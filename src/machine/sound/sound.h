#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>

#include "machine/ram.h"
#include "machine/sound/foreground.h"
#include "machine/sound/noise.h"
#include "machine/sound/pcm.h"
#include "machine/sound/song.h"
#include "machine/sound/voice.h"

namespace cantrip::machine {

// The whole synthesiser. It reads notes, patterns and registers from RAM on every tick, so a poke
// is heard at once.
struct Sound {
  std::array<Foreground, channel_count> foreground;
  Song song;
  Pcm pcm;

  std::array<Voice, channel_count> foreground_voices;
  std::array<Voice, channel_count> song_voices;
  NoiseSource noise_source;
  bool odd_tick = false;  // channels at half clock move on in even ticks only

  TickSamples mixed{};
  uint8_t unheard = 0;  // samples at the end of `mixed`

  // A bit for each sfx that has been asked to play, for a cart's tests. No state holds it.
  uint64_t started = 0;

  // These carry out the API functions of the same names, and any arguments are safe. sfx() returns
  // the channel on which it started a sound.
  std::optional<int> sfx(const Ram& ram, int number, int channel = -1, int first_note = 0,
                         int note_count = 0);
  void music(const Ram& ram, int pattern, int fade_ms = 0, int channel_mask = 0);
  // Stops every sfx and the song, and empties the PCM queue.
  void stop_all();

  // Answers stat(16-26), stat(46-56), stat(108), stat(109) and stat(111), and gives no value for
  // any other code. stat(57) is song.is_playing().
  std::optional<int> stat(const Ram& ram, int code) const;
  // Returns whether an sfx is playing, whether by sfx() or in the song.
  bool is_playing(int sfx_number) const;

  // Makes the next samples, at `sample_rate`. The pause menu suspends all sound, and the register
  // at 0x5f2f can overrule that either way.
  void render(const Ram& ram, std::span<int16_t> out, bool in_pause_menu = false);

  // Returns whether a state that was read through fields() is safe to use.
  bool valid() const;
  template <class Io>
  void fields(Io& io) {
    io(foreground, song, pcm, foreground_voices, song_voices, noise_source.state, odd_tick, mixed,
       unheard);
  }

 private:
  std::optional<int> choose_channel(const Ram& ram) const;
  void stop_sfx(int number);
  void play_tick(const Ram& ram);
};

static_assert(std::is_trivially_copyable_v<Sound>);

}  // namespace cantrip::machine
