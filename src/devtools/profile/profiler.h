#pragma once

#include <array>
#include <unordered_map>

#include "api/api.h"
#include "console/inspector.h"
#include "devtools/profile/profile.h"
#include "devtools/shared/program_records.h"
#include "script/observer.h"

namespace cantrip::devtools {

// Counts every cycle that a console spends while this exists. Nothing is sampled.
class Profiler final : public script::Observer {
 public:
  explicit Profiler(console::Console& console);
  ~Profiler() override;
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;

  // Returns the profile. Call it once, at the end of the run.
  Profile finish();

  void loaded(const script::SharedProgram& program) override;
  bool executing(const script::Program& program, const script::Function& function,
                 const script::Instruction& instruction, script::StackFrame frame) override;

 private:
  // The node and the line that an instruction's cycles count towards. The prelude's instructions
  // count towards their caller.
  struct Site {
    int node = 0;
    int64_t* line = nullptr;
  };

  struct Record {
    explicit Record(script::SharedProgram profiled);

    script::SharedProgram program;
    std::vector<int64_t> line_cycles;
    std::vector<int> function_numbers;  // in Profile::functions, or 0 until the first call
  };

  int function_number(Record& record, const script::StackFrame& frame);
  int api_number(int api);
  int callee(int node, int function);
  Site site_of(const script::StackFrame& frame);
  Site site_of_caller(const script::StackFrame& frame);
  void enter_thread(lua::Thread* thread);
  void spend(int node, int64_t cycles);
  void settle_api_call();
  void end_pass();

  console::Console& console_;
  console::Inspector inspector_;
  int64_t first_frame_;
  Profile profile_;
  ProgramRecords<Record> programs_;
  std::array<int, api::api_function_count> api_numbers_{};
  std::unordered_map<const void*, Site> sites_;  // by StackFrame::id()

  // These describe the last instruction that ran.
  const lua::Thread* thread_ = nullptr;
  const void* frame_ = nullptr;
  int depth_ = 0;  // of that thread
  Site* site_ = nullptr;
  Record* record_ = nullptr;  // null in the prelude
  Site last_;
  bool was_call_or_return_ = true;
  int api_called_ = 0;  // its number among the functions, or 0
  int64_t system_cycles_;

  Profile::Pass pass_;
  std::vector<int64_t> pass_cycles_;  // by function
  int64_t flip_mark_;
  bool is_starting_up_;
};

}  // namespace cantrip::devtools
