#include "machine/sound/song.h"

#include <algorithm>

namespace cantrip::machine {
namespace {

constexpr int32_t full_level = full_volume * Song::fade_unit;

// Returns the step of a fade that covers `distance` in `ms` milliseconds.
int32_t fade_step_for(int32_t distance, int ms) {
  const int64_t ticks = std::max<int64_t>(1, int64_t{ms} * sample_rate / (1000 * samples_per_tick));
  return static_cast<int32_t>(distance / ticks + 1);
}

// Returns the channel that sets a pattern's length: the leftmost that does not loop, or the slowest
// if all do. A waveform instrument that is played as an sfx never does.
std::optional<int> choose_lead(const Ram& ram, const Pattern& pattern) {
  std::optional<int> slowest;
  int slowest_speed = 0;
  for (int channel = 0; channel < channel_count; ++channel) {
    if (!pattern.uses(channel)) continue;
    const Sfx sfx(ram, pattern.sfx(channel));
    if (sfx.is_table()) continue;
    if (!sfx.loops()) return channel;
    if (sfx.ticks_per_note() > slowest_speed) {
      slowest = channel;
      slowest_speed = sfx.ticks_per_note();
    }
  }
  return slowest;
}

}  // namespace

std::optional<int> next_pattern(const Ram& ram, int number) {
  const Pattern pattern(ram, number);
  if (pattern.stops()) return std::nullopt;
  if (pattern.loops_back()) {
    while (number > 0 && !Pattern(ram, number).starts_loop()) --number;
  } else {
    ++number;
  }
  if (number == pattern_count || Pattern(ram, number).is_empty()) return std::nullopt;
  return number;
}

void Song::start(const Ram& ram, int first_pattern, int fade_ms, int channel_mask) {
  stop();
  if (!choose_lead(ram, Pattern(ram, first_pattern))) return;
  patterns_played = 0;
  reserved_channels = channel_mask & 15;
  fade_level = fade_ms > 0 ? 0 : full_level;
  fade_step = fade_ms > 0 ? fade_step_for(full_level - 1, fade_ms) : 0;
  enter(ram, first_pattern);
}

void Song::stop(int fade_ms) {
  if (fade_ms > 0 && fade_level > 0) {
    fade_step = -fade_step_for(fade_level - 1, fade_ms);
    return;
  }
  for (Playhead& playhead : playheads) playhead.stop();
  pattern = no_pattern;
  reserved_channels = 0;
}

void Song::advance(const Ram& ram, bool lead_moved) {
  if (!is_playing()) return;
  fade_level = std::clamp(fade_level + fade_step, 0, full_level);
  if (fade_level == 0 && fade_step < 0) return stop();

  // The song's sfx ignore their own length, and do not end early as other sfx do.
  for (Playhead& playhead : playheads) {
    if (!playhead.is_playing()) continue;
    const Sfx sfx(ram, playhead.sfx);
    if (!sfx.loops() && playhead.clock.note(sfx) >= std::max(notes_per_sfx, sfx.length())) {
      playhead.stop();
    }
  }

  const Sfx lead(ram, lead_sfx);
  if (!lead_moved || ++tick < lead.length() * lead.ticks_per_note()) return;
  ++patterns_played;
  const std::optional<int> next = next_pattern(ram, pattern);
  next ? enter(ram, *next) : stop();
}

void Song::enter(const Ram& ram, int number) {
  const Pattern data(ram, number);
  const std::optional<int> lead = choose_lead(ram, data);
  if (!lead) return stop();
  pattern = static_cast<int8_t>(number);
  tick = 0;
  lead_channel = static_cast<uint8_t>(*lead);
  lead_sfx = static_cast<uint8_t>(data.sfx(lead_channel));
  for (int channel = 0; channel < channel_count; ++channel) {
    playheads[channel].start(data.uses(channel) ? data.sfx(channel) : no_sfx, 0);
  }
}

bool Song::valid() const {
  return std::all_of(playheads.begin(), playheads.end(),
                     [](const Playhead& playhead) { return playhead.valid(); }) &&
         pattern >= no_pattern && pattern < pattern_count && lead_channel < channel_count &&
         lead_sfx < sfx_count && fade_level >= 0 && fade_level <= full_level &&
         fade_step >= -full_level && fade_step <= full_level;
}

}  // namespace cantrip::machine
