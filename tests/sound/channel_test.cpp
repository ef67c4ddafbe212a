#include <doctest/doctest.h>

#include "sound/studio.h"

namespace cantrip::machine {
namespace {

using Channels = std::vector<int>;

TEST_CASE_FIXTURE(Studio, "a note lasts its speed in ticks, and speed 0 is 1") {
  for (const int speed : {0, 1, 7, 255}) {
    write_drone(0, {.speed = speed});
    sfx(0);
    CHECK(ticks_until_change(50) == std::max(1, speed));
  }
}

TEST_CASE_FIXTURE(Studio, "when an sfx ends") {
  const auto duration = [&](int first_note = 0, int note_count = 0) {
    sfx(0, 0, first_note, note_count);
    return ticks_until_change(46);
  };
  write_drone(0, {.speed = 2});
  CHECK(duration() == 64);
  CHECK(duration(30) == 4);
  CHECK(duration(99) == 2);
  CHECK(duration(-5) == 64);
  CHECK(duration(4, 3) == 6);

  write_drone(0, {.speed = 2, .loop_start = 5});
  CHECK(duration() == 10);
  write_drone(0, {.speed = 2, .loop_end = 2});
  CHECK(duration(0, 50) == 100);

  write_sfx(0, {.speed = 2}, {loud(24), {}, loud(24)});
  CHECK(duration() == 6);
  write_sfx(0, {.speed = 2, .filters = filter::reverb}, {loud(24)});
  CHECK(duration() == 64);
}

TEST_CASE_FIXTURE(Studio, "a sound fades out over 64 samples") {
  write_sfx(0, {}, {loud(24)});
  sfx(0);
  play(1);
  const Samples tail = play(2);
  CHECK(std::abs(tail[0]) == 8062);
  CHECK(std::abs(tail[63]) == 8062 / 64);
  CHECK(peak({tail.begin() + 64, tail.end()}) == 0);
}

TEST_CASE_FIXTURE(Studio, "an empty sfx frees its channel, but is reported for a note") {
  write_sfx(0, {.speed = 16}, {});
  sfx(0);
  CHECK(ticks_until_change(46) == 16);
  sfx(0);
  play(1);
  CHECK(sfx(1) == 0);
}

TEST_CASE_FIXTURE(Studio, "a loop repeats until it is released") {
  write_drone(0, {.loop_start = 2, .loop_end = 4});
  sfx(0, 3);
  play(101);
  CHECK(stat(53) == 3);
  sfx(-2, 2);
  play(2);
  CHECK(stat(53) == 3);
  sfx(-2, 3);
  CHECK(ticks_until_change(49) == 29);
}

TEST_CASE_FIXTURE(Studio, "starting and stopping") {
  for (int number = 0; number < 4; ++number) CHECK(sfx(number) == number);
  sfx(0, 2);
  CHECK(channels() == Channels{-1, 1, 0, 3});
  sfx(1, -2);
  sfx(-1, 3);
  CHECK(channels() == Channels{-1, -1, 0, -1});
  for (const auto [number, channel] : {std::pair{64, 0}, {-3, 2}, {0, 4}, {0, -3}, {-1, 4}}) {
    CHECK(!sfx(number, channel));
  }
  CHECK(channels() == Channels{-1, -1, 0, -1});
  sfx(-1);
  CHECK(channels() == Channels{-1, -1, -1, -1});
}

TEST_CASE_FIXTURE(Studio, "the choice of a channel") {
  for (int number = 0; number < 16; ++number) write_drone(number, {.speed = 8});
  write_pattern(0, {0, 1, off, 3});
  music(0, 0, 0b0001);
  CHECK(sfx(10) == 2);  // unused by the song
  CHECK(sfx(11) == 1);  // not reserved
  CHECK(sfx(12) == 3);
  CHECK(sfx(13) == 3);  // the last of equals
  write_drone(11, {.speed = 7});
  CHECK(sfx(14) == 1);  // the fastest

  music(0, 0, 0b1111);
  CHECK(!sfx(15));
  CHECK(sfx(15, 0) == 0);
  music(-1);
  CHECK(sfx(9) == 3);
}

TEST_CASE_FIXTURE(Studio, "the song runs on unheard beneath an sfx") {
  write_drone(1, {.speed = 4});
  write_sfx(2, {.speed = 6}, {{.volume = 1}});
  write_pattern(0, {1});
  music(0);
  Studio undisturbed = *this;
  sfx(2, 0);
  CHECK(stat(46) == 2);
  CHECK(peak(play(6)) < 3000);
  CHECK(stat(46) == 1);
  play(1);
  undisturbed.play(7);
  CHECK(play(10) == undisturbed.play(10));
}

TEST_CASE_FIXTURE(Studio, "the limiter acts at each level of the mix") {
  for (int number = 0; number < 4; ++number) {
    write_drone(number);
    sfx(number);
  }
  const auto limit = [](int sum) { return 24576 + (sum - 24576) / 5; };
  CHECK(peak(play(4)) == limit(limit(4 * 8062)));
}

TEST_CASE_FIXTURE(Studio, "samples do not depend on how they are asked for") {
  write_drone(0, {.speed = 2}, loud(30, Effect::drop, Waveform::noise));
  sfx(0);
  const Samples whole = Studio(*this).play(20);
  Samples pieces(whole.size());
  for (size_t start = 0, size = 0; start < pieces.size(); start += size++) {
    sound.render(ram, std::span(pieces).subspan(start, std::min(size, pieces.size() - start)));
  }
  CHECK(pieces == whole);
}

TEST_CASE_FIXTURE(Studio, "the pause menu and 0x5f2f suspend sound") {
  write_drone(0);
  const auto is_heard = [&](uint8_t request, bool in_pause_menu) {
    sfx(0);
    ram[addr::audio_pause] = request;
    Samples samples(samples_per_tick, 1);
    sound.render(ram, samples, in_pause_menu);
    CHECK(stat(50) == (peak(samples) > 0 ? 1 : 0));
    return peak(samples) > 0;
  };
  CHECK(is_heard(0, false));
  CHECK(!is_heard(0, true));
  CHECK(!is_heard(1, false));
  CHECK(is_heard(2, true));
}

TEST_CASE_FIXTURE(Studio, "PCM") {
  write(0x8000, {255, 0});
  CHECK(sound.pcm.push(ram, 0x8000, 2) == 2);
  CHECK(stat(108) == 2);
  SUBCASE("each byte lasts four samples") {
    ram[addr::features] = static_cast<uint8_t>(Feature::unfiltered_pcm);
    Samples samples = play(1);
    samples.resize(9);
    CHECK(samples == Samples{32512, 32512, 32512, 32512, -32768, -32768, -32768, -32768, 0});
    CHECK(stat(108) == 0);
  }
  SUBCASE("the filter smooths it, and dies away") {
    const Samples samples = play(1);
    CHECK(samples.front() == 32512 / 4);
    CHECK(samples.back() == 0);
  }
  SUBCASE("what does not fit is dropped") {
    CHECK(sound.pcm.push(ram, 0xffff, 32767) == Pcm::capacity - 2);
    CHECK(sound.pcm.push(ram, 0, -1) == 0);
    play(4);
    CHECK(stat(108) == Pcm::capacity - samples_per_tick);
    sound.stop_all();
    CHECK(stat(108) == 0);
  }
}

}  // namespace
}  // namespace cantrip::machine
