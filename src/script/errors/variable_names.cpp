#include "script/errors/variable_names.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "base/suggest.h"
#include "script/convert.h"
#include "script/inspect.h"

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

std::string quoted_value(Value value) {
  constexpr size_t longest = 40;
  if (value.is_string()) return concat('"', value.text().substr(0, longest), '"');
  if (value.is_number() || value.is_boolean()) return to_text(value);
  return value.is_nil() ? "nil" : concat("a ", type_name(value));
}

// Turns instructions back into the expression that they were compiled from. A part that is not a
// variable, a field or simple arithmetic is written "...".
class Decompiler {
 public:
  struct Term {
    std::string code = "...";
    std::optional<Value> value = {};  // if it can still be read without running any code
    bool is_operation = false;
    std::string key_values = {};  // what the variables in it hold, if it is used as a key
  };

  Decompiler(const Vm& vm, const Frame* frame)
      : vm_(vm), frame_(frame), function_(*routine_of(frame).function) {}

  // Returns the operand as the instruction at `position` saw it.
  Term term(Operand operand, int position, int depth = 0) const {
    constexpr int deepest = 4;
    if (operand.is_number()) {
      return {to_string(Fixed::from_raw(operand.value)), Fixed::from_raw(operand.value)};
    }
    if (operand.kind == Operand::Kind::string) return {concat('"', text(operand), '"')};
    if (operand.kind == Operand::Kind::boolean) return {operand.value != 0 ? "true" : "false"};
    if (operand.kind == Operand::Kind::nil) return {"nil"};
    if (!operand.is_register() || depth > deepest) return {};
    for (const Function::Local& local : function_.locals) {
      if (local.reg == operand.value && is_active(local, position)) {
        return variable(local.name, registers(frame_)[local.reg]);
      }
    }
    const std::optional<int> writer = last_write(function_, position, operand.value);
    return writer ? result_of(*writer, depth + 1) : Term{};
  }

 private:
  static Term variable(const std::string& code, Value value) {
    return {code, value, false, concat(code, " is ", quoted_value(value))};
  }

  const std::string& text(Operand string) const {
    return routine_of(frame_).module->program->strings[string.value];
  }

  Term result_of(int position, int depth) const {
    const Instruction& source = function_.code[position];
    const auto part = [&](Operand operand) { return term(operand, position, depth); };
    switch (source.opcode) {
      case Opcode::move:
        return part(source.b);
      case Opcode::get_upvalue:
        return variable(function_.upvalues[source.x].name,
                        variable_of(upvalues_of(closure_of(frame_))[source.x]));
      case Opcode::get_globals:
        return variable("_ENV", vm_.globals);
      case Opcode::get_global:
        return variable(text(source.c), raw_field(vm_.globals, text(source.c)));
      case Opcode::get_index:
        return source.c.kind == Operand::Kind::string ? field(part(source.b), text(source.c))
                                                      : element(part(source.b), part(source.c));
      case Opcode::binary:
        return operation(part(source.b), source.variant, part(source.c));
      case Opcode::unary:
        if (static_cast<lang::UnaryOperator>(source.variant) != lang::UnaryOperator::length) break;
        return {concat('#', part(source.b).code)};
      default:
        break;
    }
    return {};
  }

  // A nil that a metatable may stand in for is not known to be the field's value.
  static Term member(const std::string& code, const Term& table, Value value) {
    const bool is_known = table.value && (!value.is_nil() || metatable_of(*table.value).is_nil());
    return is_known ? variable(code, value) : Term{code};
  }
  static Term field(const Term& table, const std::string& name) {
    return member(table.code == "_ENV" ? name : concat(table.code, '.', name), table,
                  raw_field(table.value.value_or(Value{}), name));
  }
  static Term element(const Term& table, const Term& key) {
    const std::string code = concat(table.code, '[', key.code, ']');
    if (!key.value) return {code};
    return member(code, table, raw_field(table.value.value_or(Value{}), *key.value));
  }

  static Term operation(const Term& left, size_t binary_operator, const Term& right) {
    static constexpr std::array signs = {'+', '-', '*', '/', '\\', '%', '^'};
    if (binary_operator >= signs.size()) return {};
    const auto enclosed = [](const Term& side) {
      return side.is_operation ? concat('(', side.code, ')') : side.code;
    };
    const bool has_both = !left.key_values.empty() && !right.key_values.empty();
    return {concat(enclosed(left), signs[binary_operator], enclosed(right)), std::nullopt, true,
            concat(left.key_values, has_both ? ", " : "", right.key_values)};
  }

  const Vm& vm_;
  const Frame* frame_;
  const Function& function_;
};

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

std::optional<ComputedField> computed_field_of(const Vm& vm, const Frame* frame, Operand operand) {
  const std::optional<VariableName> name = name_of(frame, operand);
  if (!name || name->name != "?") return std::nullopt;
  const Function& function = *routine_of(frame).function;
  const int position = next_position(frame) - 1;
  const std::optional<int> writer = last_write(function, position, operand.value);
  if (!writer || function.code[*writer].opcode != Opcode::get_index) return std::nullopt;
  const Decompiler decompiler(vm, frame);
  return ComputedField{decompiler.term(operand, position).code,
                       decompiler.term(function.code[*writer].c, *writer).key_values};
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
