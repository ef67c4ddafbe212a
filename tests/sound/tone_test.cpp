#include <doctest/doctest.h>

#include "sound/studio.h"

namespace cantrip::machine {
namespace {

using Values = std::vector<int>;

// The steps of C in octaves 1, 2 and 3, and of E and G in octave 2.
constexpr int c1 = 388;
constexpr int c2 = 777;
constexpr int c3 = 1554;
constexpr int e2 = 979;
constexpr int g2 = 1165;
constexpr int full_gain = 2688;

int rising_edges(const Samples& samples) {
  int count = 0;
  for (size_t i = 1; i < samples.size(); ++i) count += samples[i - 1] < 0 && samples[i] >= 0;
  return count;
}

TEST_CASE_FIXTURE(Studio, "pitch 33 is concert A, and an octave doubles it") {
  for (const auto [pitch, hertz] : {std::pair{9, 110}, {21, 220}, {33, 440}, {57, 1760}}) {
    write_drone(0, {.speed = 8}, loud(pitch, Effect::none, Waveform::triangle));
    sfx(0);
    Samples second(sample_rate);
    sound.render(ram, second);
    CHECK(rising_edges(second) == doctest::Approx(hertz).epsilon(0.01));
  }
}

TEST_CASE_FIXTURE(Studio, "each waveform has its own peak") {
  const Values peaks = {16128, 16125, 10752, 8062, 8062, 10752};
  for (int waveform = 0; waveform < 6; ++waveform) {
    write_drone(0, {.speed = 8}, loud(1, Effect::none, static_cast<Waveform>(waveform)));
    sfx(0);
    play(1);
    CHECK(peak(play(250)) == doctest::Approx(peaks[waveform]).epsilon(0.002));
  }
}

// The pico-c project measured these in exports from PICO-8 0.2.7, where full scale is 32256.
TEST_CASE_FIXTURE(Studio, "buzz on the pulse and the organ") {
  const auto buzzing = [&](Waveform waveform) {
    write_drone(0, {.speed = 8, .filters = filter::buzz}, loud(24, Effect::none, waveform));
    sfx(0);
    play(1);
    return play(250);
  };
  const Samples pulse = buzzing(Waveform::pulse);
  const auto high =
      std::count_if(pulse.begin(), pulse.end(), [](int sample) { return sample > 0; });
  CHECK(std::abs(high * 1000 / std::ssize(pulse) - 219) <= 2);

  const Samples organ = buzzing(Waveform::organ);
  const auto [lowest, highest] = std::minmax_element(organ.begin(), organ.end());
  CHECK(std::abs(*lowest * 1000 / 32256 + 262) <= 4);
  CHECK(std::abs(*highest * 1000 / 32256 - 180) <= 4);
}

TEST_CASE_FIXTURE(Studio, "effects on the pitch") {
  const auto steps = [&](int speed, const std::vector<Note>& notes, int ticks) {
    write_sfx(0, {.speed = speed}, notes);
    sfx(0);
    return trace(&Tone::step, ticks);
  };
  CHECK(steps(2, {loud(12), loud(36, Effect::slide), loud(36)}, 5) == Values{c1, c1, c1, c2, c3});
  CHECK(steps(2, {loud(36, Effect::slide)}, 2) == Values{c2, 1099});
  CHECK(steps(4, {loud(36, Effect::drop)}, 4) == Values{c3, 1165, c2, c1});
  CHECK(steps(16, {loud(36, Effect::vibrato)}, 14) ==
        Values{c3, c3, 1566, 1566, 1578, 1578, 1566, 1566, c3, c3, 1541, 1541, 1529, 1529});

  std::vector chord = {loud(24, Effect::fast_arpeggio), loud(28), loud(31), loud(36)};
  CHECK(steps(8, chord, 8) == Values{c2, c2, e2, e2, g2, g2, c3, c3});
  CHECK(steps(9, chord, 9) == Values{c2, c2, c2, c2, e2, e2, e2, e2, g2});
  chord[0].effect = Effect::slow_arpeggio;
  CHECK(steps(9, chord, 9) == Values{c2, c2, c2, c2, c2, c2, c2, c2, e2});
}

TEST_CASE_FIXTURE(Studio, "effects on the volume") {
  write_sfx(0, {.speed = 2},
            {loud(24, Effect::fade_in), loud(24, Effect::fade_out), {.effect = Effect::slide}});
  sfx(0);
  CHECK(trace(&Tone::gain, 7) == Values{0, 1344, full_gain, 1344, full_gain, 1344, 0});
}

TEST_CASE_FIXTURE(Studio, "a slide after a loop starts from the loop's last note") {
  write_sfx(0, {.loop_start = 1, .loop_end = 3}, {loud(12), loud(24, Effect::slide), loud(36)});
  sfx(0);
  CHECK(trace(&Tone::step, 4) == Values{c1, c1, c3, c3});
}

TEST_CASE_FIXTURE(Studio, "an instrument transposes and scales the note") {
  write_sfx(1, {}, {loud(24), {.pitch = 36, .volume = 1}});
  write_sfx(8, {.speed = 3}, {played_by(1, 12)});
  sfx(8);
  CHECK(trace(&Tone::step, 2) == Values{c1, c2});
  sfx(8);
  CHECK(trace(&Tone::gain, 3) == Values{full_gain, full_gain / 7, 0});
}

TEST_CASE_FIXTURE(Studio, "when an instrument restarts") {
  const auto restarts = [&](const Note& second, int instrument_length = 0) {
    write_drone(1, {.loop_start = instrument_length});
    write_drone(2);
    write_sfx(8, {.speed = 4}, {played_by(1, 24), second});
    sfx(8);
    play(5);
    return sound.foreground[0].playhead.instrument_clock.tick == 1;
  };
  CHECK(!restarts(played_by(1, 24)));
  CHECK(restarts(played_by(2, 24)));
  CHECK(restarts(played_by(1, 25)));
  CHECK(restarts(played_by(1, 24, Effect::fade_in)));
  CHECK(!restarts(played_by(1, 25, Effect::slide)));
  CHECK(restarts(played_by(1, 24, Effect::drop)));
  CHECK(!restarts(played_by(1, 25, Effect::drop)));
  CHECK(restarts(played_by(1, 24), 2));
}

TEST_CASE_FIXTURE(Studio, "a waveform instrument plays its samples") {
  std::fill_n(ram.at(Sfx::address(3)), 32, 64);
  std::fill_n(ram.at(Sfx::address(3) + 32), 32, 256 - 64);
  ram[Sfx::address(3) + Sfx::loop_start_offset] = 0x80;
  write_drone(8, {}, played_by(3, 24));
  sfx(8);
  CHECK(peak(play(4)) == 64 * 128 * 3 / 2 * full_gain / 3072);
  CHECK(trace(&Tone::step, 1) == Values{c2});

  // The picotracker project measured that these filters leave the level as it is.
  for (const int filters : {filter::detune, filter::noiz + filter::buzz}) {
    write_drone(8, {.filters = filters}, played_by(3, 24));
    sfx(8);
    CHECK(peak(play(4)) == 64 * 128 * 3 / 2 * full_gain / 3072);
  }

  ram[Sfx::address(3) + Sfx::speed_offset] = 1;
  CHECK(trace(&Tone::step, 1) == Values{c1});

  sfx(3, 1);
  sfx(-1, 0);
  play(1);
  CHECK(stat(47) == -1);
  play(1);
  CHECK(peak(play(1)) == 0);
}

TEST_CASE_FIXTURE(Studio, "reverb repeats a note at half the level") {
  for (const int level : {1, 2}) {
    sound = {};
    write_sfx(0, {.filters = level * filter::reverb}, {loud(24)});
    sfx(0);
    const Samples first = play(2 * level);
    const Samples echo = play(1);
    CHECK(echo[100] == first[100] / 2);
    CHECK(echo[100] != 0);
  }
}

TEST_CASE_FIXTURE(Studio, "a rest resets the phase, a tick late after reverb") {
  write_drone(1, {.filters = filter::reverb});
  write_sfx(8, {}, {loud(24), {}, played_by(1, 24), {}, {}, loud(24)});
  sfx(8);
  Values phases;
  for (int tick = 0; tick < 5; ++tick) {
    play(1);
    phases.push_back(sound.foreground_voices[0].oscillator.phase);
  }
  CHECK(phases == Values{183 * c2 & 0xffff, 0, 183 * c2 & 0xffff, 183 * (c2 + 194) & 0xffff, 0});
}

TEST_CASE_FIXTURE(Studio, "dampen rounds off a square wave's edges") {
  const auto steepest = [&](int level) {
    write_drone(0, {.filters = level * filter::dampen});
    sfx(0);
    play(1);
    const Samples samples = play(4);
    int most = 0;
    for (size_t i = 1; i < samples.size(); ++i) most = std::max(most, samples[i] - samples[i - 1]);
    return most;
  };
  CHECK(steepest(0) == 2 * 8062);
  CHECK(steepest(1) == doctest::Approx(8062).epsilon(0.002));
  CHECK(steepest(2) == doctest::Approx(8062 / 2.0).epsilon(0.002));
}

TEST_CASE_FIXTURE(Studio, "noiz holds each value for longer on lower notes") {
  write_drone(0, {.speed = 8, .filters = filter::noiz}, loud(54, Effect::none, Waveform::noise));
  sfx(0);
  play(1);
  Samples samples = play(1);
  samples.erase(samples.begin(), samples.begin() + 73);
  const auto values = std::unique(samples.begin(), samples.end()) - samples.begin();
  CHECK((values == 11 || values == 12));
}

TEST_CASE_FIXTURE(Studio, "a poke is heard on the next tick") {
  write_drone(0, {.speed = 16});
  sfx(0);
  play(3);
  ram.set_register16(Sfx::address(0), loud(36).bits());
  CHECK(trace(&Tone::step, 1) == Values{c3});
}

TEST_CASE_FIXTURE(Studio, "the registers act on their own channel") {
  write_drone(0, {.speed = 4});
  sfx(0);
  SUBCASE("another channel") {
    write(addr::sound_half_rate, {0xee, 0xee, 0xee, 0xee});
    CHECK(peak(play(8)) == 8062);
    CHECK(stat(50) == 2);
  }
  SUBCASE("half clock") {
    Studio normal = *this;
    ram[addr::sound_half_rate] = 0x01;
    Samples doubled;
    for (const int16_t sample : normal.play(4)) doubled.insert(doubled.end(), 2, sample);
    CHECK(play(8) == doubled);
  }
  SUBCASE("an octave down") {
    ram[addr::sound_half_rate] = 0x10;
    CHECK(trace(&Tone::step, 1) == Values{c1});
  }
  SUBCASE("distortion") {
    ram[addr::sound_distortion] = 0x01;
    CHECK(peak(play(2)) == 0x1000);
    ram[addr::sound_distortion] = 0x10;
    for (const int sample : play(1)) CHECK((sample & 0x0ff8) == 0);
  }
  SUBCASE("reverb and dampen") {
    write(addr::sound_reverb, {0x10, 0, 0x11});
    play(1);
    CHECK(sound.foreground_voices[0].tone.reverb == 1);
    CHECK(sound.foreground_voices[0].tone.dampen == 3);
  }
}

}  // namespace
}  // namespace cantrip::machine
