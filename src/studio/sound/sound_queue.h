#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "studio/sound/resampler.h"
#include "studio/steady_time.h"

namespace cantrip::studio {

// Carries the console's samples to a sound device, whose clock is never quite the game's. The
// resampling ratio is steered so that the queue stays at one length. Where the sound has to break
// off or jump, the break is smoothed so that it makes no click.
class SoundQueue {
 public:
  // No more than this is ever queued.
  static constexpr Nanoseconds longest = std::chrono::milliseconds(59);

  struct Statistics {
    int gaps = 0;  // times that it ran dry, which pausing also does
    int cuts = 0;  // times that it was full and sound was left out
    Nanoseconds peak{};
  };

  explicit SoundQueue(int device_rate);

  // Adds the samples of the step that was due at `due`.
  void push(std::span<const int16_t> samples, Nanoseconds due);
  // Fills the buffer that the device asked for at `time`.
  void pull(std::span<int16_t> buffer, Nanoseconds time);
  // `gain` is from 0 to 1.
  void set_gain(float gain) { wanted_gain_ = gain; }

  Nanoseconds queued() const;
  const Statistics& statistics() const { return statistics_; }

 private:
  Nanoseconds delay(Nanoseconds time) const;
  void start(Nanoseconds time);
  void skip(Nanoseconds length);
  uint64_t steer(Nanoseconds time, size_t count);
  float next_level(uint64_t stride);

  int device_rate_;
  Resampler resampler_;
  std::vector<int16_t> samples_;
  uint64_t position_ = 0;  // in samples_, with 32 bits of fraction
  Nanoseconds last_due_{};
  bool playing_ = false;

  double error_ = 0;  // by how many seconds the delay is too long, smoothed
  double drift_ = 0;  // by what share the device's clock is slow

  bool jumped_ = false;
  float last_level_ = 0;
  float patch_ = 0;  // what is left of the last jump's height
  float gain_ = 0;
  float wanted_gain_ = 1;

  Statistics statistics_;
};

}  // namespace cantrip::studio
