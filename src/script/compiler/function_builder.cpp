#include "script/compiler/function_builder.h"

#include <algorithm>

#include "script/costs.h"

namespace cantrip::script {

int FunctionBuilder::emit(Instruction instruction, int cost) {
  instruction.live = static_cast<uint8_t>(first_free_);
  instruction.cost = static_cast<int16_t>(cost);
  instruction.line = line;
  if (!function.code.empty() && !function.code.back().ends_run()) {
    instruction.cost_before = function.code.back().cost_before + function.code.back().cost;
  }
  function.code.push_back(instruction);
  function.statements.push_back(statement);
  return here() - 1;
}

void FunctionBuilder::patch_jumps(const Jumps& jumps, int target) {
  for (const int jump : jumps) function.code[jump].x = target;
}

int FunctionBuilder::reserve(int count) {
  first_free_ += count;
  function.frame_size = std::max(function.frame_size, first_free_);
  if (first_free_ > max_registers) overflow();
  return first_free_ - count;
}

void FunctionBuilder::declare(const lang::Local* local, bool always_captured) {
  if (local == nullptr) {
    scope_.push_back({nullptr, -1});
    return;
  }
  function.locals.push_back(
      {local->name, local_count(), here(), here(), local->captured || always_captured});
  scope_.push_back({local, static_cast<int>(function.locals.size()) - 1});
}

const lang::Local* FunctionBuilder::innermost_local(std::string_view name) const {
  for (auto entry = scope_.rbegin(); entry != scope_.rend(); ++entry) {
    if (entry->local != nullptr && entry->local->name == name) return entry->local;
  }
  return nullptr;
}

void FunctionBuilder::close_from(int reg) {
  const auto is_captured = [this](const InScope& entry) {
    return entry.local != nullptr && function.locals[entry.info].captured;
  };
  if (std::any_of(scope_.begin() + reg, scope_.end(), is_captured)) {
    emit({.opcode = Opcode::close, .a = static_cast<uint8_t>(reg)}, cost::none);
  }
}

void FunctionBuilder::end_scope_at(int reg) {
  for (; local_count() > reg; scope_.pop_back()) {
    if (scope_.back().local != nullptr) function.locals[scope_.back().info].end = here();
  }
  first_free_ = reg;
}

std::optional<int> FunctionBuilder::register_of(const lang::Local* local) const {
  for (int reg = local_count() - 1; reg >= 0; --reg) {
    if (scope_[reg].local == local) return reg;
  }
  return std::nullopt;
}

int FunctionBuilder::upvalue_for(const lang::Local* local) {
  const auto known = std::find(upvalues_.begin(), upvalues_.end(), local);
  if (known != upvalues_.end()) return static_cast<int>(known - upvalues_.begin());
  if (upvalues_.size() == max_upvalues) {
    overflow();
    return 0;
  }

  // The main function's upvalues are bound by name when it is loaded.
  Function::Upvalue upvalue{.name = local->name};
  if (parent_ != nullptr) {
    const std::optional<int> reg = parent_->register_of(local);
    upvalue.from_register = reg.has_value();
    upvalue.index = reg ? *reg : parent_->upvalue_for(local);
  }
  function.upvalues.push_back(upvalue);
  upvalues_.push_back(local);
  return static_cast<int>(upvalues_.size()) - 1;
}

void FunctionBuilder::overflow() {
  if (overflow_line == 0) overflow_line = std::max(line, 1);
}

}  // namespace cantrip::script
