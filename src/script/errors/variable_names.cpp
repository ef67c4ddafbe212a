#include "script/errors/variable_names.h"

#include <algorithm>

#include "base/suggest.h"

namespace cantrip::script {
namespace {

bool is_active(const Function::Local& local, int position) {
  return local.begin <= position && position < local.end;
}

bool writes_register(const Instruction& instruction, int reg) {
  switch (instruction.opcode) {
    case Opcode::set_upvalue:
    case Opcode::set_predeclared:
    case Opcode::set_global:
    case Opcode::set_index:
    case Opcode::set_list:
    case Opcode::return_values:
    case Opcode::close:
      return false;
    case Opcode::get_method:
      return reg == instruction.a || reg == instruction.a + 1;
    case Opcode::vararg:
      return reg >= instruction.a;
    default:
      if (instruction.is_jump()) return false;
      return instruction.is_call() ? reg >= instruction.a : reg == instruction.a;
  }
}

// Returns the position of the instruction that last set a temporary, unless a jump could have
// skipped it.
std::optional<int> last_write(const Function& function, int position, int reg) {
  int writer = position - 1;
  while (writer >= 0 && !writes_register(function.code[writer], reg)) --writer;
  if (writer < 0) return std::nullopt;
  for (int before = writer - 1; before >= 0 && function.code[before].live > reg - 1; --before) {
    const Instruction& instruction = function.code[before];
    if (instruction.is_jump() && instruction.x > writer && instruction.x <= position) {
      return std::nullopt;
    }
  }
  return writer;
}

std::string api_name(int number) { return std::string(api::api_functions()[number].name); }

// Following a chain such as a.b.c to its start would search the function once for each link.
enum class Fields { named, skipped };

std::optional<VariableName> name_at(const Routine& routine, int position, int reg, Fields fields) {
  const Function& function = *routine.function;
  for (const Function::Local& local : function.locals) {
    if (local.reg == reg && is_active(local, position)) return VariableName{"local", local.name};
  }
  const std::optional<int> writer = last_write(function, position, reg);
  if (!writer) return std::nullopt;

  const Instruction& source = function.code[*writer];
  const std::string key = source.c.kind == Operand::Kind::string
                              ? routine.module->program->strings[source.c.value]
                              : "?";
  switch (source.opcode) {
    case Opcode::move:
      if (!source.b.is_register()) return std::nullopt;
      return name_at(routine, *writer, source.b.value, fields);
    case Opcode::get_upvalue:
      return VariableName{"upvalue", function.upvalues[source.x].name};
    case Opcode::get_predeclared:
      return VariableName{"upvalue", api_name(source.x)};
    case Opcode::get_global:
      return VariableName{"global", key};
    case Opcode::get_method:
      return VariableName{"method", key};
    case Opcode::get_index: {
      if (fields == Fields::skipped) return std::nullopt;
      const auto object = name_at(routine, *writer, source.b.value, Fields::skipped);
      return VariableName{object && object->name == "_ENV" ? "global" : "field", key};
    }
    default:
      return std::nullopt;
  }
}

std::vector<std::string> names_set_by(const Program& program, Opcode opcode) {
  std::vector<std::string> names;
  for (const Function& function : program.functions) {
    for (const Instruction& instruction : function.code) {
      if (instruction.opcode == opcode && instruction.c.kind == Operand::Kind::string) {
        names.push_back(program.strings[instruction.c.value]);
      }
    }
  }
  return names;
}

}  // namespace

std::optional<VariableName> name_of(const Frame* frame, Operand operand) {
  if (!operand.is_register()) return std::nullopt;
  const Instruction& instruction = current_instruction(frame);
  if (instruction.opcode == Opcode::call_predeclared) {
    return VariableName{"upvalue", api_name(instruction.x)};
  }
  return name_at(routine_of(frame), next_position(frame) - 1, operand.value, Fields::named);
}

std::optional<std::string> intended_name(const Vm& vm, const Frame* frame,
                                         const VariableName& nil) {
  if (nil.kind == "local" || nil.kind == "upvalue") return std::nullopt;
  const Routine& routine = routine_of(frame);
  const bool is_global = nil.kind == "global";
  std::vector<std::string> known =
      names_set_by(*routine.module->program, is_global ? Opcode::set_global : Opcode::set_index);
  if (std::find(known.begin(), known.end(), nil.name) != known.end()) return std::nullopt;

  if (is_global) {
    for (const Entry& entry : entries_of(vm.globals)) {
      if (entry.key.is_string() && !entry.value.is_nil()) known.emplace_back(entry.key.text());
    }
    for (const LocalSlot& local : locals_at(frame, next_position(frame) - 1)) {
      known.emplace_back(local.name);
    }
    // The writer may have meant a local of an enclosing function, which this one then never
    // mentions.
    for (const Function& outer : routine.module->program->functions) {
      if (outer.line > routine.function->line || outer.last_line < routine.function->last_line) {
        continue;
      }
      for (const Function::Local& local : outer.locals) known.push_back(local.name);
    }
  }
  return closest_name(nil.name, known);
}

std::vector<LocalSlot> locals_at(const Frame* frame, int position) {
  std::vector<LocalSlot> slots;
  for (const Function::Local& local : routine_of(frame).function->locals) {
    if (is_active(local, position)) {
      slots.push_back({local.name, registers(frame) + local.reg, local.captured});
    }
  }
  return slots;
}

}  // namespace cantrip::script
