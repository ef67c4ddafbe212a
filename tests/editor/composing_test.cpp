#include <algorithm>
#include <vector>

#include "editor/desk.h"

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
  click({41, 115}, 2);
  CHECK(note(0, 10) == 0);
  click({1, 109});
  CHECK((note(0, 0) >> 9 & 7) == 7);

  click({85, 34});
  click({122, 84});
  check_picture("filters");
  click({85, 34});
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
  press(tab);
  type("zsq");
  CHECK(note(0, 0) == (24 | volume_5));
  CHECK(note(0, 1) == (25 | volume_5));
  CHECK(note(0, 2) == (36 | volume_5));
  click({26, 45});
  type("39");
  CHECK(note(0, 0) == (24 | volume_5 | 3 << 12));
  press(del);
  CHECK(note(0, 1) == 0);
  press(left_alt, up);
  CHECK(note(0, 2) == (37 | volume_5));
  check_picture("tracker");
}

TEST_CASE_FIXTURE(Desk, "looking at a cart changes nothing in it") {
  cart::Rom data;
  for (size_t at = 0; at < data.size(); ++at) data[at] = static_cast<uint8_t>(at * 37 / 3);
  open_with(data);
  for (const char number : {'1', '2', '3', '4'}) {
    ctrl(number);
    for (int i = 0; i < 20; ++i) {
      type("=");
      press(left_shift, tab);
      point({i * 6, 14});
      point({i * 6, 42});
    }
  }
  CHECK(!editor->document().can_undo());
}

TEST_CASE_FIXTURE(Desk, "a sound can be a drawn wave") {
  ctrl('3');
  click(graph_note(0, 20));
  type("f");
  click({64, 112});
  CHECK(note(0, 0) == (20 | volume_5));
  press(enter);
  wait(10);
  check_picture("waveform");
  const cart::Rom before = rom();
  CHECK(!is_audible(*this));
  press(space);
  CHECK(is_audible(*this));
  CHECK(rom() == before);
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

// The pitches of a sound's first notes, with -1 for a rest.
std::vector<int> pitches(const Desk& desk, int sound, int count) {
  std::vector<int> found(count);
  for (int i = 0; i < count; ++i) {
    found[i] = (desk.note(sound, i) >> 9 & 7) == 0 ? -1 : desk.note(sound, i) & 63;
  }
  return found;
}

Point tracker_note(int index, int x = 4) { return {index / 8 * 32 + x, 45 + index % 8 * 10}; }

TEST_CASE_FIXTURE(Desk, "notes are selected, copied, transposed, inserted and taken out") {
  ctrl('3');
  press(tab);
  type("zxcv");
  press(backspace);
  CHECK(pitches(*this, 0, 4) == std::vector{24, 26, 28, -1});

  drag(tracker_note(1), tracker_note(2));
  check_picture("selected_notes");
  ctrl('c');
  click(tracker_note(3));
  ctrl('v');
  ctrl('v');
  CHECK(pitches(*this, 0, 8) == std::vector{24, 26, 28, 26, 28, 26, 28, -1});

  press(home);
  press(left_shift, down);
  press(left_alt, up);
  holding(left_shift, [&] { type("z"); });
  CHECK(pitches(*this, 0, 3) == std::vector{13, 15, 28});
  press(enter);
  CHECK(pitches(*this, 0, 5) == std::vector{-1, -1, 13, 15, 28});
  holding(left_shift, [&] { click(tracker_note(2)); });
  press(backspace);
  CHECK(pitches(*this, 0, 3) == std::vector{15, 28, 26});

  ctrl('a');
  holding(left_shift, [&] { type("zz"); });
  CHECK(notice == "a note would be too low");
  CHECK(pitches(*this, 0, 2) == std::vector{3, 16});
  press(del);
  CHECK(rom() == cart::blank_rom());
}

TEST_CASE_FIXTURE(Desk, "a selection of volumes copies nothing else") {
  ctrl('3');
  press(tab);
  type("zxcv");
  click(tracker_note(0, 21));
  type("21");
  drag(tracker_note(0, 21), tracker_note(1, 21));
  ctrl('c');
  click(tracker_note(2));
  ctrl('v');
  CHECK(note(0, 2) == (28 | 2 << 9));
  CHECK(note(0, 3) == (29 | 1 << 9));
}

TEST_CASE_FIXTURE(Desk, "the tracker's cursor moves by PICO-8's keys") {
  ctrl('3');
  press(tab);
  press(left_ctrl, down);
  press(page_down);
  press(left_ctrl, right);
  type("z");
  press(end);
  type("x");
  CHECK(note(0, 16) == (24 | volume_5));
  CHECK(note(0, 31) == (26 | volume_5));
}

TEST_CASE_FIXTURE(Desk, "the graph's ruler selects notes, which take the chosen waveform") {
  ctrl('3');
  drag(graph_note(0, 10), graph_note(3, 13));
  drag({5, 106}, {9, 106});
  press(up);
  click({2 * 9 + 4, 24});
  CHECK(pitches(*this, 0, 4) == std::vector{10, 12, 13, 13});
  CHECK((note(0, 2) >> 6 & 7) == 2);
  CHECK((note(0, 3) >> 6 & 7) == 0);
  click(graph_note(0, 40), 2);
  click(graph_note(5, 40));
  CHECK(note(0, 5) == (40 | volume_5));
}

TEST_CASE_FIXTURE(Desk, "a number is typed, dragged and stepped") {
  constexpr Point speed_digits = {63, 14};
  const auto speed = [&] { return int{rom()[0x3200 + 65]}; };
  ctrl('3');
  press(tab);
  click(speed_digits);
  type("23");
  press(enter);
  CHECK(speed() == 23);
  CHECK(pitches(*this, 0, 2) == std::vector{-1, -1});
  click(speed_digits);
  type("999");
  CHECK(speed() == 255);
  click(speed_digits);
  type("5");
  press(escape);
  CHECK(speed() == 255);
  drag(speed_digits, {speed_digits.x - 20, speed_digits.y});
  CHECK(speed() == 245);
  holding(left_shift, [&] { click(speed_digits, 2); });
  CHECK(speed() == 241);
  holding(left_shift, [&] { type("<"); });
  CHECK(speed() == 240);
}

TEST_CASE_FIXTURE(Desk, "the overview chooses a sound, for editing or for a channel") {
  constexpr Point sound_10 = {40, 55};
  ctrl('3');
  drag(graph_note(0, 5), graph_note(31, 60));
  press(left_shift, tab);
  click(sound_10);
  check_picture("overview");
  press(enter);
  click(graph_note(0, 20));
  CHECK(note(10, 0) == (20 | volume_5));
  ctrl('4');
  press(tab);
  press(right);
  click({sound_10.x, 60});
  CHECK(rom()[patterns + 1] == 10);
}

TEST_CASE_FIXTURE(Desk, "mute and solo change what is heard, and not the cart") {
  cart::Rom data = cart::blank_rom();
  // Channel 0 plays and channel 1 rests, in two short patterns that loop.
  for (int pattern = 0; pattern < 2; ++pattern) {
    data[patterns + 4 * pattern] = static_cast<uint8_t>(8 + pattern);
    data[patterns + 4 * pattern + 1] = static_cast<uint8_t>(10 | pattern << 7);
    uint8_t* sound = &data[0x3200 + 68 * (8 + pattern)];
    for (int at = 0; at < 64; ++at) sound[at] = at % 2 == 0 ? 30 : volume_5 >> 8;
    sound[65] = 1;
  }
  open_with(data);
  ctrl('4');
  press(space);
  CHECK(is_audible(*this));
  click({4, 51});
  wait(3);
  for (int step = 0; step < 40; ++step) {
    wait();
    for (const int16_t sample : editor->samples()) REQUIRE(sample == 0);
  }
  click({20, 51});
  CHECK(is_audible(*this));
  click({52, 51});
  CHECK(!is_audible(*this));
  check_picture("solo");
  press(left_alt, 30);
  CHECK(is_audible(*this));
  CHECK(!editor->document().can_undo());
}

TEST_CASE_FIXTURE(Desk, "notes are copied from one channel to another") {
  ctrl('4');
  click(first_channel);
  type("zcb");
  drag({4, 60}, {4, 67});
  ctrl('c');
  click({47, 80});
  ctrl('v');
  CHECK(pitches(*this, 9, 3) == std::vector{24, 28, -1});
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
  click({27, 41});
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
