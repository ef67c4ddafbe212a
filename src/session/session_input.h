#pragma once

#include <cstdint>
#include <optional>

#include "base/result.h"
#include "console/console.h"
#include "console/input/frame_input.h"
#include "console/input/input_script.h"
#include "session/platform/platform.h"
#include "session/run_options.h"

namespace cantrip::session {

// Chooses all that a Session's run depends on besides its cart: the seed, the clock and each step's
// input, whether they are live or come from --input.
class SessionInput {
 public:
  static Result<SessionInput> open(const Platform& platform, const RunOptions& options);

  Fixed seed() const { return seed_; }
  // Returns the date at which the run starts, or no value if the run uses the real clock.
  std::optional<console::Timestamp> start() const { return start_; }

  // Returns null unless --input names a crash report.
  const console::CrashReport* report() const {
    return script_ && script_->report ? &*script_->report : nullptr;
  }

  // Returns the input for the console's next step. A script overrides `live` up to its last line,
  // and from then until a button is pressed.
  const console::Input& next(const console::Console& console, const console::Input& live);
  // Lets the script take over again, for a console that is powered on again.
  void begin_again() { taken_over_ = false; }

  // Returns the frame of the last line of --input, or 0.
  int64_t last_scripted_frame() const;

 private:
  SessionInput(const Platform& platform, const RunOptions& options,
               std::optional<console::InputScript> script);
  void begin_frame(const console::Console& console);

  std::optional<console::InputScript> script_;
  Fixed seed_;
  std::optional<console::Timestamp> start_;
  bool is_recording_;
  console::FrameInput gathered_;
  console::Input input_;
  bool input_known_ = false;  // not so after loading a state from the middle of a frame
  bool taken_over_ = false;
};

}  // namespace cantrip::session
