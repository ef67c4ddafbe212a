#include <doctest/doctest.h>

#include "machine/sound/recording.h"
#include "sound/studio.h"

namespace cantrip::machine {
namespace {

TEST_CASE_FIXTURE(Studio, "an empty pattern starts nothing") {
  music(0);
  CHECK(!sound.song.is_playing());
  for (const int code : {24, 25, 26, 54, 55, 56}) CHECK(stat(code) == -1);
}

TEST_CASE_FIXTURE(Studio, "how long a pattern lasts") {
  write_drone(0, {.speed = 2});
  write_drone(1, {.speed = 3, .loop_start = 4});
  write_drone(2, {.speed = 4, .loop_end = 1});
  write_drone(3, {.speed = 5, .loop_end = 1});
  const auto duration = [&](std::initializer_list<int> pattern) {
    write_pattern(0, pattern);
    music(0);
    return ticks_until_change(54);
  };
  CHECK(duration({0, 1, off, off}) == 64);
  CHECK(duration({off, 1, 0, off}) == 12);
  CHECK(duration({3, 2, 0, 1}) == 64);
  CHECK(duration({2, 3, off, off}) == 160);
  ram[addr::sound_half_rate] = 0x0f;
  CHECK(duration({0, 1, off, off}) / 2 == doctest::Approx(64).epsilon(0.02));
}

// Measured on PICO-8 0.2.7 by the picotracker project.
TEST_CASE_FIXTURE(Studio, "a waveform instrument in a pattern plays as notes, and sets no length") {
  write_drone(0, {.speed = 9, .loop_start = 0x82, .loop_end = 0x85});
  write_drone(8, {.speed = 3, .loop_start = 5});
  write_pattern(0, {0, 8, off, off});
  music(0);
  CHECK(ticks_until_change(54) == 15);

  write_sfx(9, {.speed = 2, .loop_end = 1}, {});
  write_pattern(0, {0, 9, off, off});
  music(0);
  play(2);
  CHECK(peak(play(2)) > 8000);
  CHECK(ticks_until_change(54) == 60);

  write_pattern(0, {0, off, off, off});
  music(0);
  CHECK(!sound.song.is_playing());
}

TEST_CASE_FIXTURE(Studio, "only the channel that sets a pattern's length stops at its own") {
  write_sfx(8, {.speed = 4}, {});
  write_drone(9, {.speed = 4, .loop_start = 2});
  write_pattern(0, {8, 9, off, off});
  music(0);
  play(100);
  CHECK(peak(play(2)) > 8000);
}

TEST_CASE_FIXTURE(Studio, "the order of patterns") {
  write_drone(0, {.loop_start = 1});
  for (int number = 0; number < pattern_count; ++number) write_pattern(number, {0});
  const auto order = [&](int first) {
    std::vector<int> patterns;
    for (music(first); patterns.size() < 5; play(1)) patterns.push_back(stat(54));
    return patterns;
  };
  CHECK(order(62) == std::vector{62, 63, -1, -1, -1});
  write_pattern(3, {0, off + flag});
  CHECK(order(2) == std::vector{2, 3, 0, 1, 2});
  CHECK(stat(55) == 5);
  write_pattern(2, {flag});
  CHECK(order(1) == std::vector{1, 2, 3, 2, 3});
  write_pattern(3, {0, off + flag, off + flag});
  CHECK(order(2) == std::vector{2, 3, -1, -1, -1});
  write_pattern(1, {off});
  CHECK(order(0) == std::vector{0, -1, -1, -1, -1});
}

TEST_CASE_FIXTURE(Studio, "patterns join without a seam") {
  write_drone(0);
  write_drone(1, {.speed = 2});
  write_pattern(0, {0});
  write_pattern(1, {0});
  Studio one_sfx = *this;
  one_sfx.sfx(1);
  music(0);
  CHECK(play(70) == one_sfx.play(70));
}

TEST_CASE_FIXTURE(Studio, "ticks count on through a channel's loop") {
  write_drone(0, {.loop_end = 2});
  write_pattern(0, {0});
  music(0);
  play(7);
  CHECK(stat(56) == 7);
  CHECK(stat(50) == 1);
}

TEST_CASE_FIXTURE(Studio, "fades take their time") {
  write_drone(0, {.speed = 100});
  write_pattern(0, {0});
  music(0, 1000);
  play(60);
  CHECK(peak(play(1)) == doctest::Approx(8062 / 2.0).epsilon(0.02));
  SUBCASE("in") {
    play(60);
    CHECK(peak(play(1)) == 8062);
  }
  SUBCASE("out, from where the level is") {
    music(-1, 500);
    CHECK(ticks_until_change(54) == 60);
  }
}

TEST_CASE_FIXTURE(Studio, "a recorded sfx takes the time of 32 notes") {
  write_drone(5, {.speed = 3, .loop_end = 2});
  sfx(5);
  CHECK(record_sfx(ram, 5) == play(96));
}

TEST_CASE_FIXTURE(Studio, "a recorded song plays each pattern once") {
  write_drone(0);
  write_pattern(0, {0});
  write_pattern(1, {flag});
  write_pattern(2, {0, off + flag});
  const auto recording = record_song(ram, 0);
  REQUIRE(recording);
  music(0);
  CHECK(*recording == play(96));
  CHECK(record_song(ram, 3).error().message == "music pattern 3 is empty");
}

}  // namespace
}  // namespace cantrip::machine
