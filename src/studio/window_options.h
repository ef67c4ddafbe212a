#pragma once

#include <optional>

namespace cantrip::studio {

// What the command line says about the window. Each value overrides the settings file for one run.
struct WindowOptions {
  std::optional<int> width;  // pixels
  std::optional<int> height;
  std::optional<int> volume;  // percent
  std::optional<bool> full_screen;
  bool sound_report = false;  // on the sound queue, to standard error every ten seconds
  bool has_browser = true;    // if not, the window plays no cart but its first
};

}  // namespace cantrip::studio
