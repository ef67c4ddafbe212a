#pragma once

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

#include "devtools/debug/detector.h"
#include "script/observer.h"
#include "session/session.h"

namespace cantrip::devtools::debug {

// Runs a session's steps, old or new, under some detectors, and goes to any moment of them.
//
// A step is run in one of two ways. Usually only the instructions that a detector watches are
// observed, and the rest run at full speed. But to stop, to step, or to go on from the middle of a
// step, every instruction is counted. So a breakpoint that is hit at speed has its step run again,
// counting, to learn which moment that was.
class Tracer final : private script::Observer {
 public:
  Tracer(session::Session& session, CodeMap& code);
  ~Tracer() override;
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  // Call it when something else has changed or replaced the console.
  void attach();
  // Call it again whenever a detector would watch other instructions. Marks from before are then
  // good only if they were counted.
  void use(std::vector<Detector*> detectors);

  // Goes on with the step until there are hits, it is at `limit`, or the step has ended. Only a new
  // step takes `live`.
  std::vector<Hit> run(const console::Input& live, std::optional<Moment> limit = std::nullopt);
  void go_to(Moment moment);
  void go_to(const Mark& mark);

  Moment now() const;
  // Returns the instruction that the cart has been stopped before, if any.
  std::optional<Upcoming> upcoming() const;

 private:
  // For each instruction of a program, the detectors that watch it, one to a bit.
  using Watchers = uint8_t;
  static constexpr Watchers statement_bit = 0x80;
  struct Plan {
    std::weak_ptr<const script::Program> program;
    std::vector<std::vector<Watchers>> functions;
  };

  void loaded(const script::SharedProgram& program) override;
  bool watches(const script::Program& program, const script::Function& function,
               int position) const override;
  bool executing(const script::Program& program, const script::Function& function,
                 const script::Instruction& instruction, script::StackFrame frame) override;
  void caught(std::string_view message) override;

  void select(const script::Program& program, const script::Function& function) const;
  bool starts_statement(const script::Function& function, const script::Instruction& instruction,
                        Watchers watchers) const;
  void prepare(bool counts);
  void drive(const console::Input& live);
  void replay_until(int64_t step, int64_t instruction, int64_t event);
  bool is_at_cut() const;
  Site site();

  session::Session& session_;
  session::Timeline& timeline_;
  CodeMap& code_;

  std::vector<Detector*> detectors_;
  std::unordered_map<const script::Program*, Plan> plans_;
  mutable struct {
    const script::Function* function = nullptr;
    const ProgramMap* map = nullptr;
    const Watchers* watchers = nullptr;
  } selected_;
  bool is_attached_as_planned_ = false;
  int64_t loads_ = 0;

  bool is_driving_ = false;  // the observer also hears of tool scripts, and of others' steps
  bool is_detecting_ = false;
  bool has_begun_ = false;  // the detectors have been told of this step

  // These are about the step that is under way.
  bool is_counting_ = false;
  int64_t instructions_ = 0;
  int64_t events_ = 0;
  int64_t last_instruction_ = 0;
  int64_t last_event_ = 0;
  std::optional<int64_t> cut_;
  const script::Instruction* previous_ = nullptr;
  bool is_at_statement_ = false;
  std::vector<Hit> hits_;
};

}  // namespace cantrip::devtools::debug
