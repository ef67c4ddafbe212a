#include "console/input/input_script.h"
#include "console/input/frame_input.h"

#include "support/property.h"
#include "support/refusal.h"

namespace cantrip::session {
namespace {

console::InputScript parse(std::string_view text) {
  const Result<console::InputScript> script = console::parse_input_script("keys", text);
  REQUIRE(refusal(script) == "(accepted)");
  return *script;
}

// Written by the first release; it must keep its meaning.
constexpr std::string_view version_1 =
    "#! version 1\n"
    "#! seed 0x0007.8000\n"
    "#! time 1709251199 3600\n"
    "# frame, then what is held from that frame on\n"
    "1 -\n"
    "12 right o p1:left p7:pause\n"
    "30 mouse:64,-3 click:right wheel:-1 move:5,6 key:44 type:Hi%20%87\n";

TEST_CASE("a script of version 1") {
  const console::InputScript script = parse(version_1);
  CHECK(console::write_input_script(script) == version_1);
  CHECK(script.seed == Fixed{0x78000});
  CHECK(script.start.value().date(false).day == 29);
  CHECK(script.start.value().date(true).month == 3);
  CHECK(script.at(11) == console::Input{});
  CHECK(script.at(29) == console::Input{{0x12, 1, 0, 0, 0, 0, 0, 0x40}});
  CHECK(script.at(30) == console::Input{{}, 64, -3, 2, 1ULL << 44, -1, 5, 6, "Hi \x87"});
  CHECK(script.at(31) == console::Input{{}, 64, -3, 2, 1ULL << 44});
}

TEST_CASE("a script reads the same as people type it") {
  for (const char* text : {"\ufeff1 -\r\n\r\n12\tRight  O # jump\r\n", "0\n12: right+o",
                           "\"1\",\"-\"\n12,p0:right;o,\n", "1 \u2013\n12\u00a0➡️ 🅾️",
                           "1 -\n12 left\n012 right, o"}) {
    CHECK(parse(text) == parse("1 -\n12 right o\n"));
  }
}

TEST_CASE("a mistake is named with its line") {
  const auto verdict = [](const char* text) {
    return refusal(console::parse_input_script("keys", text));
  };
  CHECK(verdict("1 -\n2 jump") == Contains("keys:2: 'jump' is not a button"));
  CHECK(verdict("1 p8:left") == Contains("'p8:left'"));
  CHECK(verdict("1 type:%4") == Contains("'type:%4'"));
  CHECK(verdict("right") == Contains("keys:1: expected a frame number"));
  CHECK(verdict("-1 left") == Contains("expected a frame number"));
  CHECK(verdict("9 left\n8 -") == Contains("keys:2: frame 8 comes after frame 9"));
  CHECK(verdict("#! version 3") == Contains("reads up to version 2"));
  CHECK(verdict("1 gpio:128=0") == Contains("'gpio:128=0'"));
  CHECK(verdict("#! version 2\n#! crash 9 a\n#! cartdata a 12x") ==
        Contains("keys:3: the crash report"));
  CHECK(verdict("#! crash here") == "(accepted)");
}

TEST_CASE("whatever is recorded plays back") {
  check_property(
      [](const std::vector<uint32_t>& noise, const std::string& typed) {
        console::InputScript script;
        std::vector<console::Input> frames;
        for (const uint32_t bits : noise) {
          console::Input& input = frames.emplace_back();
          input.buttons[bits % 8] = bits >> 3 & 0x7f;
          input.mouse_x = static_cast<int>(bits % 3) - 1;
          input.wheel = static_cast<int>(bits >> 2 & 1);
          input.keys[bits % 256] = bits % 5 == 0;
          if (bits % 7 == 0) input.typed = typed;
          if (bits % 11 == 0) input.gpio[static_cast<int>(bits % 128)] = bits >> 8 & 0xff;
          script.record(std::ssize(frames), input);
        }
        const console::InputScript back = parse(console::write_input_script(script));
        for (int i = 0; i < std::ssize(frames); ++i) RC_ASSERT(back.at(i + 1) == frames[i]);
      },
      100);
}

TEST_CASE("recording an earlier frame forgets the later ones") {
  console::InputScript script = parse("1 -\n5 left\n9 up\n");
  script.record(5, console::Input{{console::bit(console::Button::x)}});
  CHECK(script == parse("1 -\n5 x\n"));
}

TEST_CASE("a tap between two frames lasts one frame") {
  const console::Input tap{{console::bit(console::Button::o)}};
  console::FrameInput frames;
  frames.add_step(tap);
  frames.add_step({});
  CHECK(frames.take(true) == tap);
  frames.add_step(tap);
  CHECK(frames.take(true) == tap);
  frames.add_step(tap);
  frames.add_step({});
  CHECK(frames.take(true) == console::Input{});
}

}  // namespace
}  // namespace cantrip::session
