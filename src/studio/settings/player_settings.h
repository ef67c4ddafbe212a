#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "studio/filter.h"
#include "studio/input/bindings.h"

namespace cantrip::studio {

inline constexpr int settings_version = 1;
inline constexpr size_t max_settings_size = 64 << 10;

// What the settings file says. The defaults are those of default_settings().
inline constexpr int max_text_size = 12;
inline constexpr int min_fast_forward_speed = 2;
inline constexpr int max_fast_forward_speed = 16;

struct PlayerSettings {
  int volume = 0;  // percent
  bool mute = false;
  bool full_screen = false;
  int width = 0;  // pixels, or 0 for whatever suits the display
  int height = 0;
  int text_size =
      0;  // window pixels to one of the code editor's, or 0 for whatever suits the window
  bool whole_pixels = false;
  Filter filter = Filter::sharp;
  int fast_forward_speed = 0;
  bool vsync = false;
  std::string download_from;  // a host, which is checked when it is used
  Bindings keys;
  Bindings controller;

  const Bindings& bindings(InputDevice device) const {
    return device == InputDevice::keyboard ? keys : controller;
  }
  bool operator==(const PlayerSettings&) const = default;
};

struct ParsedSettings {
  PlayerSettings settings;
  std::vector<Error> mistakes;  // each of these lines has been passed over
};

constexpr const char* on_or_off(bool on) { return on ? "on" : "off"; }

// Returns the text of the settings file that a new user gets.
std::string_view default_settings();

// Parses a settings file. A setting that it leaves out keeps its default. `name` is for messages.
ParsedSettings parse_settings(const std::string& name, std::string_view bytes);

// Returns the file with a new value for one setting, which is in `section`, such as "keys", or else
// above the sections. Comments are kept.
std::string with_setting(std::string_view bytes, std::string_view setting, std::string_view value,
                         std::string_view section = {});

}  // namespace cantrip::studio
