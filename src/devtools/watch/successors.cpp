#include "devtools/watch/successors.h"

namespace cantrip::devtools {

Successors::Successors(const Outline& fresh) : fresh_(fresh) {
  const std::vector<script::Function>& functions = fresh.program()->functions;
  for (const script::Function& function : functions) {
    for (const script::Instruction& instruction : function.code) {
      if (instruction.opcode == script::Opcode::closure) {
        enclosing_[&functions[instruction.x]] = &function;
      }
    }
  }
}

void Successors::add_version(const Outline& old, const FunctionMatches& matches) {
  older_.push_back(old.program());
  for (const auto& [was, now] : matches) successors_[was->compiled] = now->compiled;
  // The last function is one that the compiler adds, by which the main loop finds the callbacks.
  successors_[&old.program()->functions.back()] = &fresh_.program()->functions.back();
}

void Successors::add_part(const Outline& part, lang::Span span) {
  const std::span<const SourceFunction> same = fresh_.functions_in(span);
  if (same.size() != part.functions().size()) return;
  older_.push_back(part.program());
  for (size_t index = 0; index < same.size(); ++index) {
    successors_[part.functions()[index].compiled] = same[index].compiled;
  }
}

void Successors::renew_closures(console::CodePatcher& patcher) const {
  patcher.renew_closures(fresh_.program(), successors_,
                         [this](const script::Function& function, size_t index) {
                           return is_top_local(function, index);
                         });
}

// Whether an upvalue comes from the top level, under a name that means only one variable there.
bool Successors::is_top_local(const script::Function& function, size_t index) const {
  const script::Function::Upvalue& upvalue = function.upvalues[index];
  const script::Function* enclosing = enclosing_.at(&function);
  if (enclosing != &fresh_.program()->functions.front()) {
    return !upvalue.from_register && is_top_local(*enclosing, upvalue.index);
  }
  const auto declared = fresh_.top_locals().find(upvalue.name);
  return upvalue.name == "_ENV" || (declared != fresh_.top_locals().end() && declared->second == 1);
}

}  // namespace cantrip::devtools
