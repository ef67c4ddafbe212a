#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fixed.h"
#include "base/result.h"
#include "console/host.h"
#include "console/input/input.h"
#include "console/input/timestamp.h"

namespace cantrip::console {

inline constexpr int input_script_version = 2;
inline constexpr size_t max_input_script_size = 16 << 20;

// What a web page adds to the script of a run that has failed, so that it replays anywhere.
struct CrashReport {
  int64_t last_frame = 0;
  std::string cart;    // the first cart's path, from the same folder as those of the overlays
  std::string domain;  // stat(102)
  MemorySaves saves;   // as the run first found each
  std::map<int64_t, std::string> pastes;  // by the first frame that could read each

  bool operator==(const CrashReport&) const = default;
};

// All that the players do in a run, frame by frame. docs/command-line.md describes its text.
struct InputScript {
  // What is held stays so until the next change. Typing and movement happen in `frame` alone.
  struct Change {
    int64_t frame = 1;
    Input input;

    bool operator==(const Change&) const = default;
  };

  std::vector<Change> changes;  // by rising frame
  // A recording notes the seed and the date, so that it replays exactly.
  std::optional<Fixed> seed;
  std::optional<Timestamp> start;
  std::optional<CrashReport> report;

  // Returns the input for the first step of a frame. The other steps get held_part() of it.
  Input at(int64_t frame) const;
  // Replaces whatever the script says about `frame` and later, as after a rewind.
  void record(int64_t frame, const Input& input);

  bool operator==(const InputScript&) const = default;
};

// Returns an input without the things that happen once: typing, the wheel and the pointer's
// movement.
Input held_part(Input input);

// `name` is for messages.
Result<InputScript> parse_input_script(const std::string& name, std::string_view bytes);
std::string write_input_script(const InputScript& script);

}  // namespace cantrip::console
