#include "machine/sound/recording.h"

#include <bitset>
#include <span>

#include "base/concat.h"
#include "machine/sound/sound.h"

namespace cantrip::machine {
namespace {

// The limit is every pattern at the slowest speed. Only lengths of more than 32 notes can make a
// song longer.
constexpr size_t longest_song = size_t{pattern_count} * notes_per_sfx * 255 * samples_per_tick;

}  // namespace

std::vector<int16_t> record_sfx(const Ram& ram, int number) {
  const size_t ticks = size_t{notes_per_sfx} * Sfx(ram, number).ticks_per_note();
  std::vector<int16_t> samples(ticks * samples_per_tick);
  Sound sound;
  sound.sfx(ram, number);
  sound.render(ram, samples);
  return samples;
}

Result<std::vector<int16_t>> record_song(const Ram& ram, int first_pattern) {
  Sound sound;
  sound.music(ram, first_pattern);
  const Song& song = sound.song;
  if (!song.is_playing()) {
    return Error{.message = concat("music pattern ", first_pattern, " is empty")};
  }

  std::vector<int16_t> samples;
  std::bitset<pattern_count> played;
  while (song.is_playing() && !(song.tick == 0 && played[song.pattern])) {
    if (samples.size() == longest_song) {
      return Error{.message = concat("the song is longer than ", longest_song / sample_rate / 60,
                                     " minutes")};
    }
    played.set(song.pattern);
    samples.resize(samples.size() + samples_per_tick);
    sound.render(ram, std::span(samples).last(samples_per_tick));
  }
  return samples;
}

}  // namespace cantrip::machine
