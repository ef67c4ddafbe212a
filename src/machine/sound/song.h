#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "machine/ram.h"
#include "machine/sound/playhead.h"
#include "machine/sound/sound_data.h"

namespace cantrip::machine {

inline constexpr int no_pattern = -1;

// Returns the pattern that follows `number`, unless the song ends there.
std::optional<int> next_pattern(const Ram& ram, int number);

// What music() plays: a chain of patterns, each with an sfx for up to four channels.
struct Song {
  static constexpr int32_t fade_unit = 0x10000;

  std::array<Playhead, channel_count> playheads;
  int8_t pattern = no_pattern;
  uint16_t patterns_played = 0;
  uint16_t tick = 0;  // in this pattern
  // The channel and sfx that decide how long the pattern lasts.
  uint8_t lead_channel = 0;
  uint8_t lead_sfx = 0;
  uint8_t reserved_channels = 0;  // a bit for each that sfx() must not choose
  int32_t fade_level = 0;         // the volume, times fade_unit
  int32_t fade_step = 0;          // added every tick

  bool is_playing() const { return pattern != no_pattern; }
  int volume() const { return fade_level / fade_unit; }

  void start(const Ram& ram, int first_pattern, int fade_ms, int channel_mask);
  void stop(int fade_ms = 0);
  // Moves the song on after each tick. `lead_moved` is false in every other tick if the lead is at
  // half clock.
  void advance(const Ram& ram, bool lead_moved);

  bool valid() const;
  template <class Io>
  void fields(Io& io) {
    io(playheads, pattern, patterns_played, tick, lead_channel, lead_sfx, reserved_channels,
       fade_level, fade_step);
  }

 private:
  void enter(const Ram& ram, int number);
};

}  // namespace cantrip::machine
