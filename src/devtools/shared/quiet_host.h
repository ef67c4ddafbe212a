#pragma once

#include <functional>
#include <string>

#include "console/console.h"
#include "console/input/input_script.h"
#include "session/file_host.h"
#include "session/platform/platform.h"

namespace cantrip::devtools {

// The host of a cart under test. It reads other carts, keeps saves in memory, always gives the same
// date, and has no effect on the world.
class QuietHost : public session::FileHost {
 public:
  using Listener = std::function<void(std::string_view text)>;

  // `root` is what --root says. `listener` gets what the cart writes with printh.
  QuietHost(const session::Platform& platform, const std::string& root, Listener listener = {})
      : session::FileHost(platform, {.root = root}), listener_(std::move(listener)) {}

  void print(std::string_view text) override {
    if (listener_) listener_(text);
  }
  void warn(std::string_view /*message*/) override {}

 private:
  void inform(std::string_view /*message*/) override {}

  Listener listener_;
};

// Returns how many steps the frame took.
inline int play_frame(console::Console& console, const console::Input& input) {
  console.step(input);
  if (console.between_frames()) return 1;
  console.step(console::held_part(input));
  return 2;
}

}  // namespace cantrip::devtools
