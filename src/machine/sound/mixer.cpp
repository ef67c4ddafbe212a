// This is the half of Sound that makes samples.

#include <algorithm>

#include "machine/kernel.h"
#include "machine/sound/sound.h"

namespace cantrip::machine {
namespace {

// Adds two samples through PICO-8's limiter: what lies beyond the knee counts a fifth. The sum has
// 17 bits, and its sign is kept apart so that the rest fits the 16-bit lanes of a vector.
constexpr int16_t limited_sum(int16_t a, int16_t b) {
  const auto sign = static_cast<int16_t>(static_cast<int16_t>((a & b) + ((a ^ b) >> 1)) >> 15);
  const auto size = static_cast<uint16_t>((a + b) ^ sign);  // one short if negative
  const auto knee = static_cast<uint16_t>(24576 + sign);
  const auto excess = static_cast<uint16_t>(std::max(size, knee) - knee);
  return static_cast<int16_t>((size - excess + excess / 5) ^ sign);
}
static_assert(limited_sum(-3, 1) == -2 && limited_sum(24576, 9) == 24577 &&
              limited_sum(-24576, -9) == -24577 && limited_sum(-32768, -32768) == -32768);

CANTRIP_ALSO_FOR_AVX2
void add_limited(const TickSamples& a, const TickSamples& b, TickSamples& sum) {
  for (size_t i = 0; i < sum.size(); ++i) sum[i] = limited_sum(a[i], b[i]);
}

// One input of the mixer, or the sum of several.
class Bus {
 public:
  const TickSamples& samples() const { return is_silent_ ? silence : samples_; }

  void listen(const Voice& voice, bool half_clock, bool odd_tick) {
    is_silent_ = voice.is_silent();
    if (is_silent_) return;
    const TickSamples& played = voice.ticks_ago(1);
    if (half_clock) {
      const int start = odd_tick ? samples_per_tick : 0;
      for (int i = 0; i < samples_per_tick; ++i) samples_[i] = played[(start + i) / 2];
    } else {
      samples_ = played;
    }
  }

  // The limiter acts even if one of the two is silent.
  void add(const Bus& other) {
    if (is_silent_ && other.is_silent_) return;
    add_limited(samples(), other.samples(), samples_);
    is_silent_ = false;
  }

 private:
  static constexpr TickSamples silence{};

  TickSamples samples_;  // not set while silent
  bool is_silent_ = true;
};

Bus& add_in_pairs(std::array<Bus, channel_count>& buses) {
  buses[0].add(buses[1]);
  buses[2].add(buses[3]);
  buses[0].add(buses[2]);
  return buses[0];
}

bool is_suspended(const Ram& ram, bool in_pause_menu) {
  const int request = ram[addr::audio_pause];
  return request == 1 || (in_pause_menu && request != 2);
}

}  // namespace

void Sound::render(const Ram& ram, std::span<int16_t> out, bool in_pause_menu) {
  if (is_suspended(ram, in_pause_menu)) {
    std::fill(out.begin(), out.end(), int16_t{0});
    return;
  }
  while (!out.empty()) {
    if (unheard == 0) {
      play_tick(ram);
      unheard = samples_per_tick;
    }
    const size_t count = std::min<size_t>(out.size(), unheard);
    std::copy_n(mixed.end() - unheard, count, out.begin());
    unheard = static_cast<uint8_t>(unheard - count);
    out = out.subspan(count);
  }
}

void Sound::play_tick(const Ram& ram) {
  const auto moves = [&](int channel) {
    return !odd_tick || !ChannelRegisters(ram, channel).half_clock();
  };
  std::array<Bus, channel_count> foreground_buses;
  std::array<Bus, channel_count> song_buses;
  for (int channel = 0; channel < channel_count; ++channel) {
    const ChannelRegisters registers(ram, channel);
    Voice& foreground_voice = foreground_voices[channel];
    Voice& song_voice = song_voices[channel];
    Playhead& playhead = foreground[channel].playhead;
    const bool covers_song = playhead.is_playing();
    if (moves(channel)) {
      foreground_voice.play(ram, playhead.next_tone(ram, registers, full_volume), noise_source);
      foreground[channel].end_if_over(ram, foreground_voice.tone.reverb > 0);
      song_voice.play(ram, song.playheads[channel].next_tone(ram, registers, song.volume()),
                      noise_source);
    }
    foreground_buses[channel].listen(foreground_voice, registers.half_clock(), odd_tick);
    if (!covers_song) song_buses[channel].listen(song_voice, registers.half_clock(), odd_tick);
  }
  song.advance(ram, moves(song.lead_channel));
  odd_tick = !odd_tick;

  Bus& sum = add_in_pairs(song_buses);
  sum.add(add_in_pairs(foreground_buses));
  mixed = sum.samples();
  pcm.mix_into(ram, mixed);
}

}  // namespace cantrip::machine
