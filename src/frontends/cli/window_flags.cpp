#include "frontends/cli/window_flags.h"

namespace cantrip::cli {

std::vector<Option> with_window_flags(std::vector<Option> options) {
  options.insert(options.end(),
                 {
                     {"--width N", "The window's width in pixels", Range{0, 16384}},
                     {"--height N", "The window's height in pixels", Range{0, 16384}},
                     {"--full-screen", "Start in full screen"},
                     {"--windowed", "Start in a window"},
                     {"--volume N", "The volume in percent", Range{0, 100}},
                     {"--sound-report",
                      "Say every ten seconds how much sound is queued, and count its breaks"},
                 });
  return options;
}

studio::WindowOptions window_options(const Arguments& arguments) {
  studio::WindowOptions options;
  if (arguments.has("--width")) options.width = arguments.number_or("--width", 0);
  if (arguments.has("--height")) options.height = arguments.number_or("--height", 0);
  if (arguments.has("--volume")) options.volume = arguments.number_or("--volume", 0);
  if (arguments.has("--windowed")) options.full_screen = false;
  if (arguments.has("--full-screen")) options.full_screen = true;
  options.sound_report = arguments.has("--sound-report");
  return options;
}

}  // namespace cantrip::cli
