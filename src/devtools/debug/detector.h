#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "console/inspector.h"
#include "devtools/debug/code_map.h"
#include "devtools/debug/types.h"

namespace cantrip::devtools::debug {

// A point in a cart's time: just before the nth instruction of one of the timeline's steps.
// Instruction 0 is the start of the step.
struct Moment {
  int64_t step = 0;
  int64_t instruction = 0;

  auto operator<=>(const Moment&) const = default;  // NOLINT(modernize-use-nullptr)
};

// A moment as it is noted in passing. Counting every instruction is slow, so most steps count only
// those that a detector watches. Tracer::go_to() finds the moment from that count.
struct Mark {
  static constexpr int64_t uncounted = -1;

  Moment moment;  // whose instruction may be `uncounted`
  int64_t event = 0;

  bool operator==(const Mark&) const = default;
};

// A reason to stop, which a breakpoint's trigger may yet turn down.
struct Hit {
  Mark mark;
  Stop::Reason reason = Stop::Reason::step;
  std::string message;
  int breakpoint = 0;  // its id, or 0
};

// What a detector is told of the present, and where it reports.
struct Site {
  void report(Stop::Reason reason, std::string message = {}, int breakpoint = 0) const {
    hits.push_back({mark, reason, std::move(message), breakpoint});
  }

  console::Inspector inspector;
  Mark mark;
  std::vector<Hit>& hits;
  int64_t loads = 0;  // changes whenever a state has been loaded, and so every object has moved
};

// An instruction that is about to run.
struct Upcoming {
  const ProgramMap& map;
  const script::Instruction& instruction;
  script::StackFrame frame;
  bool is_statement = false;  // stepping stops here
};

// Looks for one kind of place to stop while a Tracer runs the cart, in either direction.
class Detector {
 public:
  virtual ~Detector() = default;

  // With this, it is shown every instruction, and watches() is not asked.
  virtual bool watches_all() const { return false; }
  virtual bool watches(const ProgramMap& /*map*/, const script::Function& /*function*/,
                       int /*position*/) {
    return false;
  }

  // The cart is about to run from the start of a step, or from where it was stopped. If that is
  // before an instruction, it is `next`, and executing() is not called for it.
  virtual void begin(const Site& /*site*/, const std::optional<Upcoming>& /*next*/) {}
  virtual void executing(const Site& /*site*/, const Upcoming& /*next*/) {}
  // The running instruction has failed, and ends its coroutine.
  virtual void caught(const Site& /*site*/, std::string_view /*message*/) {}
  virtual void end_step(const Site& /*site*/) {}
};

}  // namespace cantrip::devtools::debug
