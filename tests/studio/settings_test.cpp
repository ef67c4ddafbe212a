#include "studio/settings/player_settings.h"

#include <doctest/doctest.h>

namespace cantrip::studio {

namespace {

std::string mistakes_in(std::string_view text) {
  std::string report;
  for (const Error& error : parse_settings("s", text).mistakes) report += error.describe() + '\n';
  return report;
}

std::vector<std::string> keys_for(const PlayerSettings& settings, Action action) {
  std::vector<std::string> names;
  for (const Binding& binding : settings.keys) {
    if (binding.action == action) names.push_back(key_name(binding.trigger));
  }
  return names;
}

}  // namespace

TEST_CASE("the default file has no mistakes and a key for every hotkey") {
  CHECK(mistakes_in(default_settings()) == "");
  const PlayerSettings settings = parse_settings("s", "").settings;
  CHECK(settings.volume == 100);
  for (size_t hotkey = 0; hotkey < hotkey_names.size(); ++hotkey) {
    CHECK(!keys_for(settings, static_cast<Hotkey>(hotkey)).empty());
  }
}

TEST_CASE("a version 1 file is read") {
  const auto [settings, mistakes] = parse_settings("s", R"(version = 1
volume = 30
mute = on
full_screen = on
width = 640
height = auto
whole_pixels = off
vsync = off
[keys]
o = space, left_ctrl
p7.pause = keypad_0
quit = none
[controller]
x = right_trigger
)");
  CHECK(mistakes.empty());
  CHECK(settings.volume == 30);
  CHECK((settings.mute && settings.full_screen && !settings.whole_pixels && !settings.vsync));
  CHECK((settings.width == 640 && settings.height == 0));
  using Names = std::vector<std::string>;
  CHECK(keys_for(settings, PlayerButton{0, console::Button::o}) == Names{"space", "left_ctrl"});
  CHECK(keys_for(settings, PlayerButton{0, console::Button::x}) == Names{"x", "v", "m"});
  CHECK(keys_for(settings, PlayerButton{7, console::Button::pause}) == Names{"keypad_0"});
  CHECK(keys_for(settings, Hotkey::quit).empty());
  CHECK(settings.controller.back() ==
        Binding{*parse_controller_button("right_trigger"), PlayerButton{0, console::Button::x}});
}

TEST_CASE("spelling and line ends make no difference") {
  const auto typed =
      parse_settings("s",
                     "\xef\xbb\xbf"
                     "Full Screen=Yes ; mine\r\n[ Keys ]\r\n\tSave-State = Ctrl + S,Left Shift,");
  CHECK(typed.mistakes.empty());
  CHECK(typed.settings ==
        parse_settings("s", "full_screen = on\n[keys]\nsave_state = ctrl+s, left_shift").settings);
}

TEST_CASE("quotes and no-break spaces make no difference") {
  const auto typed =
      parse_settings("s", "volume =\u00a0\"20\"\n[keys]\no = \"a\", \"b\"\nx = \"c, d\"");
  CHECK(typed.mistakes.empty());
  CHECK(typed.settings == parse_settings("s", "volume=20\n[keys]\no=a,b\nx=c,d").settings);
}

TEST_CASE("each mistake is reported with its line, and the other lines count") {
  constexpr std::string_view text =
      "version = 2\nvolume = 101\nmute = on\nmute = off\nvsync\no = z\n"
      "[keys]\njump = z\nx = v, spcae\n[mouse]\nx = 1\n";
  CHECK(mistakes_in(text) ==
        "s:1: version 2 is from a newer cantrip; this one reads version 1\n"
        "s:2: volume is a whole number from 0 to 100, not '101'\n"
        "s:4: 'mute' is already set on line 3\n"
        "s:5: expected 'name = value', not 'vsync'\n"
        "s:6: 'o' belongs under [keys] or [controller]\n"
        "s:8: there is no action called 'jump'\n"
        "s:9: there is no key called 'spcae'\n"
        "s:10: the sections are [keys] and [controller], not '[mouse]'\n");
  CHECK(parse_settings("s", text).settings == parse_settings("s", "mute = on").settings);
}

TEST_CASE("a volume may have its percent sign") {
  CHECK(parse_settings("s", "volume = 60 %").settings.volume == 60);
}

TEST_CASE("a wrong size is told of auto") {
  CHECK(mistakes_in("width = max") ==
        "s:1: width is auto or a whole number from 128 to 16384, not 'max'\n");
}

TEST_CASE("a setting that is added at the end of the file is told where to go") {
  CHECK(mistakes_in("[controller]\nvolume = 50\nmute = on") ==
        "s:2: 'volume = 50' belongs at the top, above the sections\n"
        "s:3: 'mute = on' belongs at the top, above the sections\n");
}

TEST_CASE("punctuation does not silently take an action's keys away") {
  for (const std::string keys : {"", ";", "#", ",", "a; b"}) {
    CAPTURE(keys);
    const auto [settings, mistakes] = parse_settings("s", "[keys]\no = " + keys);
    CHECK(mistakes.size() == 1);
    CHECK(settings == parse_settings("s", "").settings);
  }
}

TEST_CASE("changing a setting leaves the rest of the file") {
  CHECK(with_setting("# mine\nVolume = 10  # quiet\n", "volume", "20") ==
        "# mine\nVolume = 20  # quiet\n");
  CHECK(with_setting("version = 1\n\n[keys]\nmute = f1", "mute", "on") ==
        "version = 1\nmute = on\n\n[keys]\nmute = f1\n");
}

}  // namespace cantrip::studio
