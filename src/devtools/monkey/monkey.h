#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/result.h"
#include "cart/cart.h"
#include "console/input/input_script.h"
#include "session/platform/platform.h"

namespace cantrip::devtools {

struct MonkeyOptions {
  std::string root;  // as --root
  uint32_t seed = 1;
  // The monkey plays until either of these limits is reached.
  std::optional<int64_t> frames;
  std::optional<int> seconds;  // of real time
};

struct MonkeyReport {
  struct Fault {
    Error error;
    console::InputScript script;  // leads from power-on to the error
    int64_t frame = 0;
    int64_t frame_before_shrinking = 0;
  };

  int64_t games = 0;  // each from power-on
  int64_t frames = 0;
  int64_t steps = 0;
  std::string coverage;  // as Coverage::summary()
  std::optional<Fault> fault;
};

// Plays random input until the cart fails, the options' limit is reached or the user interrupts.
MonkeyReport play_at_random(const session::Platform& platform, const cart::Cart& cart,
                            const MonkeyOptions& options);

}  // namespace cantrip::devtools
