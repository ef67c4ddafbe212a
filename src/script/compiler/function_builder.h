#pragma once

#include <optional>
#include <vector>

#include "lang/syntax.h"
#include "script/bytecode.h"

namespace cantrip::script {

// These are the positions of jumps whose target is not yet known.
using Jumps = std::vector<int>;

// The bookkeeping of one function while it is compiled: code, registers, scopes and upvalues.
// Registers are a stack: the locals in scope come first, then temporaries.
class FunctionBuilder {
 public:
  static constexpr int max_registers = 254;
  static constexpr int max_upvalues = 255;

  explicit FunctionBuilder(FunctionBuilder* parent) : parent_(parent) {}

  int emit(Instruction instruction, int cost);
  int here() const { return static_cast<int>(function.code.size()); }
  void patch_jumps(const Jumps& jumps, int target);
  void patch_jumps_here(const Jumps& jumps) { patch_jumps(jumps, here()); }

  int first_free() const { return first_free_; }
  int reserve(int count = 1);
  void release_from(int reg) { first_free_ = reg; }
  bool is_temporary(Operand operand) const {
    return operand.is_register() && operand.value >= local_count();
  }

  // Brings the next register, which is already reserved, into scope. Null is a hidden local.
  void declare(const lang::Local* local, bool always_captured = false);
  int local_count() const { return static_cast<int>(scope_.size()); }
  const lang::Local* innermost_local(std::string_view name) const;
  // Closes upvalues if any local from `reg` up needs it.
  void close_from(int reg);
  void end_scope_at(int reg);

  std::optional<int> register_of(const lang::Local* local) const;
  int upvalue_for(const lang::Local* local);

  bool is_main() const { return parent_ == nullptr; }
  // Notes that the function has passed a limit. Its code need no longer make sense.
  void overflow();

  Function function;
  int line = 0;           // given to the instructions that are emitted
  SourceSpan statement;   // likewise
  int overflow_line = 0;  // where the function first passed a limit

 private:
  struct InScope {
    const lang::Local* local;
    int info;  // in function.locals, or -1
  };

  FunctionBuilder* parent_;
  int first_free_ = 0;
  std::vector<InScope> scope_;
  std::vector<const lang::Local*> upvalues_;
};

}  // namespace cantrip::script
