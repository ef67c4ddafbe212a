#include "machine/sound/voice.h"

#include <span>

namespace cantrip::machine {
namespace {

constexpr int crossfade_length = 64;

void add_echo(const Voice& voice, int level, std::span<int16_t> samples) {
  if (level == 0) return;
  const TickSamples& echo = voice.ticks_ago(2 * level);
  for (size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<int16_t>((2 * samples[i] + echo[i]) / 2);
  }
}

void crossfade(const std::array<int16_t, crossfade_length>& from, TickSamples& to) {
  for (int16_t i = 0; i < crossfade_length; ++i) {
    const auto rest = static_cast<int16_t>(crossfade_length - i);
    to[i] = static_cast<int16_t>((i * to[i] + rest * from[i]) / crossfade_length);
  }
}

void distort(ChannelRegisters::Distortion distortion, TickSamples& samples) {
  if (distortion == ChannelRegisters::Distortion::coarse) {
    for (int16_t& sample : samples) sample = static_cast<int16_t>(sample / 0x1000 * 0x1000);
  } else if (distortion == ChannelRegisters::Distortion::rough) {
    for (int16_t& sample : samples) sample = static_cast<int16_t>(sample & ~0x0ff8);
  }
}

void dampen(int level, int previous, TickSamples& samples) {
  if (level == 0) return;
  const int weight = std::array{0, 8, 12, 15}[level];
  for (int16_t& sample : samples) {
    previous = ((16 - weight) * sample + weight * previous) / 16;
    sample = static_cast<int16_t>(previous);
  }
}

}  // namespace

void Voice::play(const Ram& ram, const Tone& next, NoiseSource& source) {
  if (next.is_mute() && is_at_rest()) return;
  const int previous_sample = ticks_ago(1).back();
  const bool silent = tone.is_mute() && next.is_mute() && previous_sample == 0;
  silent_ticks = static_cast<uint8_t>(silent ? silent_ticks + 1 : 0);

  Oscillator fading = oscillator;
  TickSamples samples;
  // Exports show that reverb keeps the oscillator running for a tick after it is turned off.
  if (next.is_mute() && tone.reverb == 0) {
    samples.fill(0);
    oscillator.phase = 0;
  } else {
    oscillator.render(ram, next, source, samples);
  }
  add_echo(*this, next.reverb, samples);

  // PICO-8 fades from the last tone on every tick, which is idle work if nothing has changed.
  if (next != tone || tone.waveform == Waveform::noise) {
    std::array<int16_t, crossfade_length> tail;
    fading.render(ram, tone, source, tail);
    add_echo(*this, tone.reverb, tail);
    crossfade(tail, samples);
  }
  distort(next.distortion, samples);
  if (!next.glides()) dampen(next.dampen, previous_sample, samples);

  tone = next;
  newest = static_cast<uint8_t>((newest + 1) % history_ticks);
  history[newest] = samples;
}

}  // namespace cantrip::machine
