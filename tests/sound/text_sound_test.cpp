#include "machine/sound/text_sound.h"

#include <doctest/doctest.h>

#include <string>

#include "sound/studio.h"

namespace cantrip::machine {
namespace {

TEST_CASE_FIXTURE(Studio, "\\a writes its notes to an idle sfx and plays it") {
  const TextSound command = play_text_sound(ram, sound, "s9l12z8c1e-.i3v7x2g#2a hello");
  CHECK(command.length == 23);
  CHECK(stat(46) == 63);

  const Sfx written(ram, 63);
  CHECK(written.ticks_per_note() == 9);
  CHECK(written.loop_start() == 1);
  CHECK(written.loop_end() == 2);
  CHECK(written.filters().detune == 1);
  const std::vector<Note> notes = {
      {12, 5, 5}, {15, 5, 5}, {}, {32, 3, 7, Effect::vibrato}, {33, 3, 7, Effect::vibrato}, {}};
  for (int i = 0; i < 6; ++i) CHECK(written.note(i).bits() == notes[i].bits());

  play_text_sound(ram, sound, "");
  CHECK(stat(47) == 62);
  CHECK(Sfx(ram, 62).note(0).volume == 5);
}

TEST_CASE_FIXTURE(Studio, "\\a with a number") {
  write_drone(12);
  const Ram before = ram;
  play_text_sound(ram, sound, "12");
  play_text_sound(ram, sound, "99999999999999c");
  CHECK(channels() == std::vector{12, -1, -1, -1});
  CHECK(ram.bytes == before.bytes);

  play_text_sound(ram, sound, "12" + std::string(40, 'b') + "9");
  CHECK(Sfx(ram, 12).note(31).pitch == 47);
  CHECK(Sfx(ram, 13).note(0).volume == 0);
}

TEST_CASE_FIXTURE(Studio, "\\a notices a missing parameter") {
  for (const char* text : {"x", "cv", "s", "1z", "s4z", "zzs", "i5i"}) {
    CHECK_MESSAGE(play_text_sound(ram, sound, text).lacks_parameter, text);
  }
  for (const char* text : {"", "x1", "cs", "xx", "i5z", "c#", "c x"}) {
    CHECK_MESSAGE(!play_text_sound(ram, sound, text).lacks_parameter, text);
  }
}

}  // namespace
}  // namespace cantrip::machine
