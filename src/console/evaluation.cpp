#include "console/evaluation.h"

#include <algorithm>
#include <utility>

#include "console/system.h"

namespace cantrip::console {

std::vector<script::Variable> Evaluation::variables_at(Console& console, Level level) {
  if (!level) return {};
  const std::vector<script::StackFrame> frames = Inspector(console).call_stack(*level + 1);
  return *level < frames.size() ? frames.back().variables() : std::vector<script::Variable>{};
}

Result<script::SharedProgram> Evaluation::compile(Console& console, Level level, std::string code) {
  std::vector<std::string> names;
  for (const script::Variable& local : Inspector(console).top_locals()) {
    if (local.name != "_ENV") names.push_back(local.name);
  }
  for (const script::Variable& local : variables_at(console, level)) names.push_back(local.name);
  std::sort(names.begin(), names.end());
  names.erase(std::unique(names.begin(), names.end()), names.end());
  return cantrip::script::compile(Source::from_file("", std::move(code)),
                                  {script::ProgramKind::snippet, std::move(names)});
}

Evaluation::Evaluation(Console& console, Level level, const script::SharedProgram& program)
    : console_(console),
      level_(level),
      run_number_(Inspector(console).run_number()),
      script_(console, {&program, 1},
              [this](const std::string& name) { return variable_for(name); }) {}

lua::Upvalue* Evaluation::variable_for(const std::string& name) {
  for (const script::Variable& local : variables_at(console_, level_)) {
    if (local.name != name) continue;
    if (local.upvalue != nullptr) return local.upvalue;
    copies_.push_back({name, console_.system().vm->heap.new_upvalue(local.get()), local.get()});
    return copies_.back().upvalue;
  }
  return nullptr;
}

ToolScript::State Evaluation::run(int64_t& cycles) {
  const ToolScript::State state = script_.run(cycles);
  if (!has_restarted_cart()) store_copies();
  return state;
}

void Evaluation::store_copies() {
  for (const script::Variable& local : variables_at(console_, level_)) {
    for (const Copy& copy : copies_) {
      const lua::Value value = lua::variable_of(copy.upvalue);
      if (copy.name == local.name && value != copy.original) local.set(value);
    }
  }
}

}  // namespace cantrip::console
