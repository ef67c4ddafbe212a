#pragma once

#include <optional>
#include <string>
#include <vector>

#include "console/inspector.h"
#include "console/tool_script.h"

namespace cantrip::console {

// Runs a piece of code as if it stood in one of the cart's frames: it can read and set that frame's
// variables, the top level's locals and the globals, even those that the frame's own _ENV
// hides. The cart pays no cycles for it.
class Evaluation {
 public:
  // A level is an index into Inspector::call_stack(), or into the stack of `thread` where one is
  // given. With none, code sees the top level alone.
  using Level = std::optional<size_t>;

  // Returns the frame's variables, or none if there is no such frame.
  static std::vector<script::Variable> variables_at(Console& console, Level level,
                                                    lua::Thread* thread = nullptr);
  // The code is P8SCII statements. To get the value of an expression, put `return` before it.
  static Result<script::SharedProgram> compile(Console& console, Level level, std::string code,
                                               lua::Thread* thread = nullptr);

  // The cart must not run until this has ended.
  Evaluation(Console& console, Level level, const script::SharedProgram& program,
             lua::Thread* thread = nullptr);

  // Runs the code for about `cycles` at most, as ToolScript::run() does.
  ToolScript::State run(int64_t& cycles);
  // Returns whether the code has called run() or load(), so that there is no frame to go back to.
  bool has_restarted_cart() const { return Inspector(console_).run_number() != run_number_; }
  std::span<const lua::Value> results() const { return script_.results(); }
  const Error& error() const { return script_.error(); }

 private:
  // A frame closes only the locals that its own code captures, so the code works on copies of them.
  struct Copy {
    std::string name;
    lua::Upvalue* upvalue;
    lua::Value original;
  };

  lua::Upvalue* variable_for(const std::string& name);
  void store_copies();

  Console& console_;
  Level level_;
  lua::Thread* thread_;
  uint32_t run_number_;
  std::vector<Copy> copies_;
  ToolScript script_;
};

}  // namespace cantrip::console
