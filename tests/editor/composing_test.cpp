#include <algorithm>

#include "editor/desk.h"
#include "support/disk.h"

namespace cantrip::studio {
namespace {

constexpr int volume_5 = 5 << 9;
constexpr int patterns = 0x3100;
constexpr Point first_channel = {15, 80};

bool is_audible(Desk& desk) {
  desk.wait(3);
  const std::span<const int16_t> samples = desk.editor->samples();
  return std::any_of(samples.begin(), samples.end(), [](int16_t sample) { return sample != 0; });
}

TEST_CASE_FIXTURE(Desk, "notes are drawn in the pitch graph, and played") {
  ctrl('3');
  click({3 * 9 + 4, 24});
  click({5 * 9 + 4, 34});
  drag(graph_note(0, 10), graph_note(10, 40));
  for (int i = 0; i <= 10; ++i) CHECK(note(0, i) == ((10 + 3 * i) | 3 << 6 | volume_5 | 5 << 12));
  click(graph_note(10, 0), 2);
  CHECK(note(0, 10) == 0);
  click({1, 106});
  CHECK((note(0, 0) >> 9 & 7) == 7);

  click({110, 34});
  click({110, 34});
  click({70, 14});
  CHECK(rom()[0x3200 + 64] / 24 == 2);
  CHECK(rom()[0x3200 + 65] == cart::blank_rom()[0x3200 + 65] + 1);
  wait(60);
  check_picture("pitch");
}

TEST_CASE_FIXTURE(Desk, "space plays a sound, and stops it") {
  ctrl('3');
  type("=");
  drag(graph_note(0, 30), graph_note(31, 30));
  wait(30);
  CHECK(!is_audible(*this));
  press(space);
  CHECK(is_audible(*this));
  press(space);
  CHECK(!is_audible(*this));
}

TEST_CASE_FIXTURE(Desk, "the tracker takes piano keys and digits") {
  ctrl('3');
  press(enter);
  type("zsq");
  CHECK(note(0, 0) == (24 | volume_5));
  CHECK(note(0, 1) == (25 | volume_5));
  CHECK(note(0, 2) == (36 | volume_5));
  click({26, 45});
  type("39");
  CHECK(note(0, 0) == (24 | volume_5 | 3 << 12));
  press(del);
  CHECK(note(0, 1) == 0);
  input.keys.set(left_shift);
  press(up);
  CHECK(note(0, 2) == (37 | volume_5));
  check_picture("tracker");
}

TEST_CASE_FIXTURE(Desk, "looking at a cart changes nothing in it") {
  cart::CartFile file;
  for (size_t at = 0; at < file.rom.size(); ++at) file.rom[at] = static_cast<uint8_t>(at * 37 / 3);
  REQUIRE(session::write_cart_file(disk(), cart, file));
  open();
  for (const char tab : {'1', '2', '3', '4'}) {
    ctrl(tab);
    for (int i = 0; i < 20; ++i) {
      type("=");
      point({i * 6, 14});
      point({i * 6, 42});
    }
  }
  CHECK(!editor->document().can_undo());
}

TEST_CASE_FIXTURE(Desk, "a sound can be a drawn wave") {
  ctrl('3');
  click({123, 24});
  drag({0, 41}, {127, 119});
  CHECK(rom()[0x3200 + 66] == 0x80);
  CHECK(rom()[0x3200] == 127);
  CHECK(rom()[0x3200 + 63] == 256 - 127);
}

TEST_CASE_FIXTURE(Desk, "a sound is copied and pasted as [sfx]") {
  ctrl('3');
  type("=");
  click(graph_note(0, 33));
  ctrl('c');
  CHECK(clip == "[sfx]010001210a" + std::string(124, '0') + "00100000[/sfx]");
  type("=");
  ctrl('v');
  CHECK(note(2, 0) == note(1, 0));
  ctrl('x');
  CHECK(note(2, 0) == 0);
}

TEST_CASE_FIXTURE(Desk, "a pattern is made of free sounds, and played") {
  ctrl('4');
  click(first_channel);
  type("zcbq");
  click({64, 14});
  click({74, 14});
  CHECK(rom()[patterns] == (0x80 | 8));
  CHECK(rom()[patterns + 1] == (0x80 | 0x42));
  CHECK(note(8, 2) == (31 | volume_5));
  wait(30);
  check_picture("music");
  press(space);
  CHECK(is_audible(*this));
  ctrl('1');
  CHECK(!is_audible(*this));
}

TEST_CASE_FIXTURE(Desk, "the click that opens a pattern's sound draws no note in it") {
  ctrl('4');
  click(first_channel);
  const cart::Rom before = rom();
  click({27, 43});
  CHECK(rom() == before);
  click(graph_note(0, 20));
  CHECK(note(8, 0) == (20 | volume_5));
}

TEST_CASE_FIXTURE(Desk, "pasted patterns bring their sounds and instruments, and overwrite none") {
  ctrl('3');
  click(graph_note(0, 20));
  click({77, 24});
  ctrl('4');
  click(first_channel);
  type("z");
  click({84, 14});
  ctrl('c');

  Desk other;
  other.ctrl('3');
  other.click(graph_note(0, 50));
  other.ctrl('4');
  other.click(first_channel);
  other.type("q=");
  other.clip = clip;
  other.ctrl('v');
  constexpr int by_instrument_1 = 0x8000 | 1 << 6;
  CHECK(other.note(0, 0) == (50 | volume_5));
  CHECK(other.note(1, 0) == (20 | volume_5));
  CHECK(other.note(8, 0) == (36 | volume_5));
  CHECK(other.note(9, 0) == (24 | volume_5 | by_instrument_1));
  CHECK(other.rom()[patterns + 4] == 9);
  CHECK(other.rom()[patterns + 6] == (0x80 | 0x43));

  other.type("=");
  other.ctrl('v');
  CHECK(other.rom()[patterns + 8] == 9);
}

}  // namespace
}  // namespace cantrip::studio
