#include "studio/sound/sound_queue.h"

#include <algorithm>
#include <cmath>

#include "machine/sound/tone.h"

namespace cantrip::studio {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

// The queue aims at this delay. A step adds 17 ms at once and the device takes 10 ms at once, so
// either can be about 16 ms late without a gap.
constexpr Nanoseconds wanted_delay = 44ms;

// A critically damped proportional-integral control: a millisecond of error bends the pitch by
// under two cents.
constexpr double smoothing_seconds = 0.1;
constexpr double proportional_gain = 1.0;
constexpr double integral_gain = proportional_gain * proportional_gain / 4;
// Sound cards are within 0.01%, but a device that paces itself by sleeping can be several percent
// slow on a busy computer. Errors beyond this many seconds weigh far more, to keep up with those.
constexpr double alarming_error = 0.004;
constexpr double largest_drift = 0.1;

// Each sample of output removes this share of what is left of a jump, or of a change in volume.
constexpr float easing = 1.0F / 128;

// Moves `value` towards `goal`. It snaps to the goal when close, because denormal numbers are slow.
float ease(float value, float goal) {
  return std::abs(goal - value) < 1e-4F ? goal : value + (goal - value) * easing;
}

}  // namespace

SoundQueue::SoundQueue(int device_rate) : device_rate_(device_rate) {}

void SoundQueue::push(std::span<const int16_t> samples, Nanoseconds due) {
  samples_.erase(samples_.begin(), samples_.begin() + static_cast<int>(position_ >> 32));
  position_ &= UINT32_MAX;
  samples_.insert(samples_.end(), samples.begin(), samples.end());
  last_due_ = due;
  if (queued() > longest) {
    skip(queued() - wanted_delay);
    if (playing_) ++statistics_.cuts;
  }
  statistics_.peak = std::max(statistics_.peak, queued());
}

void SoundQueue::pull(std::span<int16_t> buffer, Nanoseconds time) {
  if (!playing_) start(time);
  const uint64_t stride = playing_ ? steer(time, buffer.size()) : 0;
  for (int16_t& sample : buffer) {
    const float level = next_level(stride);
    patch_ = jumped_ ? last_level_ - level : ease(patch_, 0);
    jumped_ = false;
    last_level_ = level + patch_;
    gain_ = ease(gain_, wanted_gain_);
    sample = static_cast<int16_t>(std::clamp(last_level_ * gain_, -32768.0F, 32767.0F));
  }
}

Nanoseconds SoundQueue::queued() const {
  const auto count = static_cast<int64_t>(samples_.size() - (position_ >> 32));
  return Nanoseconds{std::chrono::seconds(count)} / machine::sample_rate;
}

// Returns what the queue would hold if samples arrived evenly and on time. Unlike its real length,
// this does not swing with each step.
Nanoseconds SoundQueue::delay(Nanoseconds time) const { return queued() + (time - last_due_); }

// After a gap, waits until the queue is long enough to keep going.
void SoundQueue::start(Nanoseconds time) {
  if (queued() < wanted_delay / 2 || delay(time) < wanted_delay) return;
  skip(std::min(delay(time) - wanted_delay, queued() - wanted_delay / 2));
  error_ = 0;
  playing_ = true;
}

void SoundQueue::skip(Nanoseconds length) {
  position_ += static_cast<uint64_t>(length * machine::sample_rate / 1s) << 32;
  jumped_ = true;
}

// Returns how far to move in the queue for each of the next `count` samples of output.
uint64_t SoundQueue::steer(Nanoseconds time, size_t count) {
  const double elapsed = static_cast<double>(count) / device_rate_;
  const double error = Seconds(std::min(delay(time), longest) - wanted_delay).count();
  error_ += (error - error_) * std::min(1.0, elapsed / smoothing_seconds);
  const double weighted = error_ * (1 + std::pow(error_ / alarming_error, 2));
  drift_ = std::clamp(drift_ + integral_gain * weighted * elapsed, -largest_drift, largest_drift);
  const double speed =
      1 + drift_ + std::clamp(proportional_gain * weighted, -largest_drift, largest_drift);
  return static_cast<uint64_t>(std::ldexp(speed * machine::sample_rate / device_rate_, 32));
}

float SoundQueue::next_level(uint64_t stride) {
  if (!playing_) return 0;
  const auto ahead = std::span(samples_).subspan(static_cast<size_t>(position_ >> 32));
  if (ahead.size() < Resampler::taps) {
    playing_ = false;
    jumped_ = true;
    ++statistics_.gaps;
    return 0;
  }
  const auto fraction = static_cast<uint32_t>(position_);
  position_ += stride;
  return resampler_.level(ahead.first<Resampler::taps>(), fraction);
}

}  // namespace cantrip::studio
