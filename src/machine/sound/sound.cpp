#include "machine/sound/sound.h"

#include <algorithm>

namespace cantrip::machine {
namespace {

// Special values of the arguments of sfx() and music().
constexpr int stop_request = -1;
constexpr int release_request = -2;
constexpr int any_channel = -1;
constexpr int no_channel = -2;

template <typename Parts>
bool all_valid(const Parts& parts) {
  return std::all_of(parts.begin(), parts.end(), [](const auto& part) { return part.valid(); });
}

}  // namespace

std::optional<int> Sound::sfx(const Ram& ram, int number, int channel, int first_note,
                              int note_count) {
  if (number == stop_request || number == release_request) {
    for (int each = 0; each < channel_count; ++each) {
      if (channel >= 0 && each != channel) continue;
      if (number == stop_request) foreground[each].stop();
      foreground[each].playhead.released = true;
    }
    return std::nullopt;
  }
  if (number < 0 || number >= sfx_count || channel < no_channel || channel >= channel_count) {
    return std::nullopt;
  }
  stop_sfx(number);
  if (channel == no_channel) return std::nullopt;
  started |= uint64_t{1} << number;
  const std::optional<int> chosen = channel == any_channel ? choose_channel(ram) : channel;
  if (chosen) foreground[*chosen].start(ram, number, first_note, note_count);
  return chosen;
}

// Picks a channel for an sfx that names none. Unverified: the order of these rules, the last most
// of all.
std::optional<int> Sound::choose_channel(const Ram& ram) const {
  std::optional<int> over_song;
  std::optional<int> fastest;
  int fastest_speed = INT32_MAX;
  for (int channel = 0; channel < channel_count; ++channel) {
    if ((song.reserved_channels >> channel & 1) != 0) continue;
    const Playhead& playhead = foreground[channel].playhead;
    if (!playhead.is_playing()) {
      if (!song.is_playing() || !Pattern(ram, song.pattern).uses(channel)) return channel;
      if (!over_song) over_song = channel;
    } else if (const int speed = Sfx(ram, playhead.sfx).ticks_per_note(); speed <= fastest_speed) {
      fastest = channel;
      fastest_speed = speed;
    }
  }
  return over_song ? over_song : fastest;
}

// Stops an sfx wherever it plays. The song loses it too, until its next pattern.
void Sound::stop_sfx(int number) {
  for (int channel = 0; channel < channel_count; ++channel) {
    if (foreground[channel].reported_sfx() == number) foreground[channel].stop();
    if (song.playheads[channel].sfx == number) song.playheads[channel].stop();
  }
}

void Sound::music(const Ram& ram, int pattern, int fade_ms, int channel_mask) {
  if (pattern == stop_request) song.stop(fade_ms);
  if (pattern >= 0 && pattern < pattern_count) song.start(ram, pattern, fade_ms, channel_mask);
}

void Sound::stop_all() {
  for (Foreground& channel : foreground) channel.stop();
  song.stop();
  pcm.queued = 0;
}

std::optional<int> Sound::stat(const Ram& ram, int code) const {
  // PICO-8's codes 16-26 follow its mixer, which runs ahead by a buffer. Ours never does, so they
  // equal the codes 46-56.
  if (code >= 16 && code <= 26) code += 30;
  if (code >= 46 && code <= 53) {
    const int channel = (code - 46) % channel_count;
    const bool covered = foreground[channel].reported_sfx() != no_sfx;
    const Playhead& playhead = covered ? foreground[channel].playhead : song.playheads[channel];
    const int number = covered ? foreground[channel].reported_sfx() : playhead.sfx;
    return code < 50 || number == no_sfx ? number : playhead.clock.note(Sfx(ram, number));
  }
  switch (code) {
    case 54:
      return song.pattern;
    case 55:
      return song.is_playing() ? song.patterns_played : -1;
    case 56:
      return song.is_playing() ? song.tick : -1;
    case 108:
      return pcm.queued;
    case 109:
    case 111:
      return Pcm::wanted;
    default:
      return std::nullopt;
  }
}

bool Sound::is_playing(int sfx_number) const {
  for (int channel = 0; channel < channel_count; ++channel) {
    if (foreground[channel].playhead.sfx == sfx_number) return true;
    if (song.playheads[channel].sfx == sfx_number) return true;
  }
  return false;
}

bool Sound::valid() const {
  return all_valid(foreground) && song.valid() && pcm.valid() && all_valid(foreground_voices) &&
         all_valid(song_voices) && unheard <= samples_per_tick;
}

}  // namespace cantrip::machine
