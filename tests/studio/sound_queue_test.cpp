#include "studio/sound/sound_queue.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

namespace cantrip::studio {

using namespace std::chrono_literals;

namespace {

constexpr int device_rate = 48000;
constexpr double amplitude = 20000;

double tone(double hertz, double sample) {
  return amplitude * std::sin(2 * std::numbers::pi * hertz * sample / 22050);
}

// A game that plays a tone into a device, each by its own clock.
struct Playback {
  static constexpr double hertz = 220;
  // Between two samples of the clean tone, with room for easing in or out.
  static constexpr double steepest =
      amplitude * (2 * std::numbers::pi * hertz / device_rate + 0.02);

  void run(Nanoseconds length) {
    for (const Nanoseconds end = time + length; time < end;) {
      time = std::min(next_step, next_pull);
      time == next_step ? step() : pull();
    }
  }

  void step() {
    std::vector<int16_t> samples(367 + steps % 2);
    for (int16_t& sample : samples) sample = static_cast<int16_t>(tone(hertz, made++));
    if (game_runs) queue.push(samples, Nanoseconds{1s} * steps / 60);
    next_step = Nanoseconds{1s} * ++steps / 60 + lateness();
  }

  void pull() {
    std::array<int16_t, device_rate / 100> buffer{};
    next_pull = Nanoseconds{static_cast<int64_t>(1e7 * ++pulls / device_speed)} + lateness();
    if (!device_runs) return;
    queue.pull(buffer, time);
    for (const int16_t sample : buffer) {
      largest_jump = std::max(largest_jump, std::abs(sample - last_sample));
      last_sample = sample;
    }
    loudest = *std::max_element(buffer.begin(), buffer.end());
  }

  Nanoseconds lateness() { return std::chrono::microseconds(random() % 4000); }

  double device_speed = 1;
  bool game_runs = true;
  bool device_runs = true;

  SoundQueue queue{device_rate};
  std::mt19937 random{1};
  Nanoseconds time{}, next_step{}, next_pull{};
  int steps = 0, pulls = 0, made = 0;
  int last_sample = 0, largest_jump = 0, loudest = 0;
};

}  // namespace

TEST_CASE("the resampler's error is 60 dB below the sound") {
  const Resampler resampler;
  for (const double hertz : {100.0, 1000.0, 4000.0, 7000.0}) {
    CAPTURE(hertz);
    std::array<int16_t, Resampler::taps> samples{};
    for (int i = 0; i < Resampler::taps; ++i) samples[i] = static_cast<int16_t>(tone(hertz, i));
    double squares = 0;
    for (uint32_t part = 0; part < 1000; ++part) {
      const double error =
          resampler.level(samples, UINT32_MAX / 1000 * part) - tone(hertz, 15 + part / 1000.0);
      squares += error * error;
    }
    CHECK(std::sqrt(squares / 1000) < amplitude / std::numbers::sqrt2 / 1000);
  }
}

TEST_CASE("drift between the clocks causes no gap, no cut and no growth") {
  for (const double speed : {0.95, 0.9999, 1.0, 1.03}) {
    CAPTURE(speed);
    Playback playback{.device_speed = speed};
    playback.run(30s);
    CHECK(playback.queue.statistics().gaps == 0);
    CHECK(playback.queue.statistics().cuts == 0);
    CHECK(playback.queue.queued() < 50ms);
    CHECK(playback.largest_jump < Playback::steepest);
    CHECK(playback.loudest > 0.99 * amplitude);
  }
}

TEST_CASE("a pause fades out and the sound comes back") {
  Playback playback;
  playback.run(1s);
  playback.game_runs = false;
  playback.run(1s);
  CHECK(playback.last_sample == 0);
  playback.game_runs = true;
  playback.run(2s);
  CHECK(playback.queue.statistics().gaps == 1);
  CHECK(playback.largest_jump < Playback::steepest);
  CHECK(playback.loudest > 0.99 * amplitude);
}

TEST_CASE("a device that stalls leaves no delay behind") {
  Playback playback;
  playback.run(1s);
  playback.device_runs = false;
  playback.run(3s);
  playback.device_runs = true;
  playback.run(2s);
  CHECK(playback.queue.statistics().cuts > 0);
  CHECK(playback.queue.statistics().peak < 60ms);
  CHECK(playback.largest_jump < Playback::steepest);
}

TEST_CASE("muting makes no click") {
  Playback playback;
  playback.run(1s);
  playback.queue.set_gain(0);
  playback.run(100ms);
  CHECK(playback.loudest == 0);
  CHECK(playback.largest_jump < Playback::steepest);
}

}  // namespace cantrip::studio
