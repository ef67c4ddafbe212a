#pragma once

#include <cstdint>
#include <optional>

#include "base/result.h"
#include "console/console.h"
#include "console/input/frame_input.h"
#include "console/input/input_script.h"
#include "session/platform/platform.h"
#include "session/run_options.h"

namespace cantrip {

// All that a Session's run depends on besides its cart: the seed, the clock and each step's input,
// whether they are live or come from --input. It keeps them for --record and for a replay.
class SessionInput {
 public:
  static Result<SessionInput> open(const Platform& platform, const RunOptions& options);

  Fixed seed() const { return seed_; }
  // No value means the real clock.
  std::optional<Timestamp> start() const { return recording_.start; }

  // For the console's next step. A script overrides `live` up to its last line, and from then until
  // a button is pressed.
  const Input& next(const Console& console, const Input& live);
  // What that step got when it was first played.
  const Input& replayed(const Console& console);
  // For a console that is powered on again, and is to replay so many frames.
  void begin_again(int64_t frames_to_replay);

  const InputScript& recording() const { return recording_; }
  // Without those after the cart has ended.
  int64_t frames_played() const { return frames_played_; }
  // That of the last line of --input, or 0.
  int64_t last_scripted_frame() const;

 private:
  SessionInput(const Platform& platform, const RunOptions& options,
               std::optional<InputScript> script);
  void begin_frame(const Console& console);

  std::optional<InputScript> script_;
  Fixed seed_;
  InputScript recording_;
  bool is_recording_;
  FrameInput gathered_;
  Input input_;
  bool input_known_ = false;  // not so after loading a state from the middle of a frame
  bool taken_over_ = false;
  int64_t frames_played_ = 0;
};

}  // namespace cantrip
