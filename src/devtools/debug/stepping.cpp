#include "devtools/debug/stepping.h"

#include "devtools/debug/instructions.h"

namespace cantrip::devtools::debug {
namespace {

using script::Opcode;

// Tells a call in progress from the others, even after a state has been loaded.
struct CallLevel {
  explicit CallLevel(const script::StackFrame& frame)
      : thread(lua::info(frame.thread()).serial), height(frame.height()) {}

  uint32_t thread;
  int height;
};

class Stepper : public Detector {
 public:
  bool watches_all() const final { return true; }
};

class AnyStatement final : public Stepper {
 public:
  void executing(const Site& site, const Upcoming& next) override {
    if (next.is_statement) site.report(Stop::Reason::step);
  }
};

// Follows one call forwards to its next statement, and into its caller when it returns. Once there
// is no caller that the user has written, as after _update, any statement will do.
class NextInCall final : public Stepper {
 public:
  enum class Wanted { statement, instruction, nothing };

  NextInCall(const console::Inspector& inspector, CallLevel call, Wanted wanted)
      : run_number_(inspector.run_number()), call_(call), wanted_(wanted) {}

  void begin(const Site& site, const std::optional<Upcoming>& next) override {
    if (site.inspector.run_number() != run_number_) is_lost_ = true;
    if (next && follow(*next)) note_leaving(*next);
  }

  void executing(const Site& site, const Upcoming& next) override {
    const bool is_in_call = follow(next);
    const Opcode opcode = next.instruction.opcode;
    const bool is_wanted = is_in_call && wanted_ != Wanted::nothing;
    const bool has_own_line = opcode != Opcode::jump && opcode != Opcode::close;
    if (next.is_statement ? is_lost_ || is_wanted
                          : is_wanted && wanted_ == Wanted::instruction && has_own_line) {
      site.report(Stop::Reason::step);
    }
    if (is_in_call) note_leaving(next);
  }

  void caught(const Site& site, std::string_view /*message*/) override {
    if (lua::info(site.inspector.thread()).serial == call_.thread) is_lost_ = true;
  }

 private:
  // Returns whether the instruction belongs to the call.
  bool follow(const Upcoming& next) {
    const CallLevel level(next.frame);
    if (is_lost_ || level.thread != call_.thread || level.height > call_.height) return false;
    if (level.height < call_.height && wanted_ == Wanted::nothing) wanted_ = Wanted::statement;
    call_ = level;
    is_lost_ = next.frame.is_hidden();
    return !is_lost_;
  }

  // A tail call puts another function at the same height.
  void note_leaving(const Upcoming& next) {
    if (next.instruction.opcode == Opcode::tail_call) wanted_ = Wanted::nothing;
    if (next.instruction.opcode != Opcode::return_values) return;
    const std::optional<script::StackFrame> caller = next.frame.caller();
    is_lost_ = !caller || caller->thread() != next.frame.thread();
  }

  uint32_t run_number_;
  CallLevel call_;
  Wanted wanted_;
  bool is_lost_ = false;
};

// Reports each instruction that could have begun a call, and perhaps the call's statements. The
// last of these before some moment in that call is then its previous statement, or its beginning.
class EarlierInCall final : public Stepper {
 public:
  EarlierInCall(CallLevel call, bool wants_statements)
      : call_(call), wants_statements_(wants_statements) {}

  void executing(const Site& site, const Upcoming& next) override {
    const CallLevel level(next.frame);
    if (level.thread != call_.thread ? starts_thread(site, next) : is_wanted(level, next)) {
      site.report(Stop::Reason::step);
    }
  }

 private:
  bool is_wanted(CallLevel level, const Upcoming& next) const {
    if (level.height != call_.height) return level.height < call_.height;
    return (wants_statements_ && next.is_statement) || next.instruction.opcode == Opcode::tail_call;
  }

  bool starts_thread(const Site& site, const Upcoming& next) const {
    if (api_called(site, next) != api::Api::fn_coresume) return false;
    const lua::Value resumed = argument(next, 0);
    return resumed.is(lua::Tag::thread) && lua::info(resumed.thread()).serial == call_.thread &&
           lua::info(resumed.thread()).status == lua::ThreadStatus::fresh;
  }

  CallLevel call_;
  bool wants_statements_;
};

// Reports every instruction of a caller, the last of which is the call.
class InCaller final : public Stepper {
 public:
  explicit InCaller(CallLevel caller) : caller_(caller) {}

  void executing(const Site& site, const Upcoming& next) override {
    const CallLevel level(next.frame);
    if (level.thread == caller_.thread && level.height == caller_.height) {
      site.report(Stop::Reason::step);
    }
  }

 private:
  CallLevel caller_;
};

}  // namespace

std::unique_ptr<Detector> make_stepper(const console::Inspector& inspector, Move move,
                                       Direction direction) {
  const std::vector<script::StackFrame> frames = inspector.call_stack(2);
  if (move == Move::in || frames.empty()) return std::make_unique<AnyStatement>();
  const bool is_to_caller = move == Move::out && frames.size() > 1;
  const CallLevel call(is_to_caller ? frames.back() : frames.front());
  if (direction == Direction::forwards) {
    using enum NextInCall::Wanted;
    const NextInCall::Wanted wanted = is_to_caller        ? instruction
                                      : move == Move::out ? nothing
                                                          : statement;
    return std::make_unique<NextInCall>(inspector, call, wanted);
  }
  if (is_to_caller) return std::make_unique<InCaller>(call);
  // No instruction begins the function of a menu item.
  if (!frames.front().caller() && frames.front().position() == 0) {
    return std::make_unique<AnyStatement>();
  }
  return std::make_unique<EarlierInCall>(call, move == Move::over);
}

std::unique_ptr<Detector> make_next_stepper(const console::Inspector& inspector, Move move,
                                            const std::optional<Upcoming>& found) {
  if (!found || found->frame.is_hidden()) return std::make_unique<AnyStatement>();
  if (found->is_statement || move != Move::over) return nullptr;
  return make_stepper(inspector, move, Direction::backwards);
}

}  // namespace cantrip::devtools::debug
