#pragma once

#include <string_view>

#include "script/compiler.h"
#include "script/inspect.h"

namespace cantrip::script {

// Watches a console's code run, for coverage, profiles and breakpoints. It changes nothing that a
// cart can see.
class Observer {
 public:
  virtual ~Observer() = default;

  // Announces a program before any of its instructions run, perhaps more than once. The prelude is
  // a program too.
  virtual void loaded(const SharedProgram& program) = 0;

  // Returns whether executing() is to be called for this instruction. The others run at full speed.
  // It is asked after loaded(), so an observer that changes its mind must be attached again.
  virtual bool watches(const Program& /*program*/, const Function& /*function*/,
                       int /*position*/) const {
    return true;
  }

  // An instruction is about to run, and will cost `instruction.cost`. Returning false interrupts
  // the step just before it; see Console::is_interrupted(). A tool script cannot be interrupted.
  virtual bool executing(const Program& program, const Function& function,
                         const Instruction& instruction, StackFrame frame) = 0;

  // An error is about to end a coroutine, whose coresume() will return it. The message is P8SCII.
  virtual void caught(std::string_view /*message*/) {}
};

}  // namespace cantrip::script
