// Names and indexing: where a variable is, and how to read and write it.

#include "script/compiler/generator.h"
#include "script/costs.h"
#include "script/natives.h"

namespace cantrip::script {
namespace {

int native_named(std::string_view name) {
#define CANTRIP_INTERNAL(number, internal) \
  if (name == #internal) return number;
  CANTRIP_INTERNAL_NATIVES(CANTRIP_INTERNAL)
#undef CANTRIP_INTERNAL
  // A state may bring a prelude of its own, so the name may not be a native's at all.
  const api::ApiFunction* api = api::find_api(name);
  return api != nullptr ? static_cast<int>(api->id) : static_cast<int>(Internal::end_iteration);
}

}  // namespace

Generator::Variable Generator::variable(const Expression& target) {
  if (const auto* source = target.as<lang::Name>()) return name(*source);
  const auto& index = *target.as<lang::Index>();
  const auto* holder = index.object->as<lang::Name>();
  const Operand object =
      holder != nullptr ? table_in(name(*holder)) : in_register(evaluate(*index.object));
  const Operand key = evaluate(*index.key);
  code().line = index.span.line;
  return {.kind = Variable::Kind::indexed, .table = object, .key = key};
}

Generator::Variable Generator::name(const lang::Name& source) {
  code().line = source.span.line;
  if (source.local != nullptr) return local(source.local);
  if (const lang::Local* outer = outer_local(source.name)) return local(outer);
  if (program_.options.kind == ProgramKind::prelude) {
    return {.kind = Variable::Kind::native, .index = native_named(source.name)};
  }
  if (const std::optional<api::Api> api = predeclared(source)) {
    return {.kind = Variable::Kind::predeclared, .index = static_cast<int>(*api)};
  }

  const lang::Local* environment =
      source.environment != nullptr ? source.environment : outer_local("_ENV");
  if (environment == nullptr) return {.kind = Variable::Kind::global, .key = string(source.name)};
  const Operand object = table_in(local(environment));
  return {.kind = Variable::Kind::indexed, .table = object, .key = string(source.name)};
}

// Lua 5.2 indexes an upvalue in one instruction, so fetching that costs nothing.
Operand Generator::table_in(const Variable& holder) {
  if (holder.kind == Variable::Kind::local) return Operand::reg(holder.index);
  const bool has_temporary =
      holder.kind == Variable::Kind::indexed && code().is_temporary(holder.table);
  const int reg = has_temporary ? holder.table.value : code().reserve();
  if (holder.kind != Variable::Kind::upvalue) return load(holder, reg);
  emit(Opcode::get_upvalue, reg, cost::none, {.x = holder.index});
  return Operand::reg(reg);
}

Generator::Variable Generator::local(const lang::Local* source) {
  if (const std::optional<int> reg = code().register_of(source)) {
    return {.kind = Variable::Kind::local, .index = *reg};
  }
  return {.kind = Variable::Kind::upvalue, .index = code().upvalue_for(source)};
}

const lang::Local* Generator::outer_local(std::string_view wanted) const {
  for (const lang::Local& outer : outer_locals_) {
    if (outer.name == wanted) return &outer;
  }
  return nullptr;
}

std::optional<api::Api> Generator::predeclared(const Expression& expression) const {
  const auto* source = expression.as<lang::Name>();
  if (source == nullptr || source->local != nullptr || outer_local(source->name) != nullptr ||
      program_.options.kind == ProgramKind::prelude) {
    return std::nullopt;
  }
  const api::ApiFunction* api = api::find_api(source->name);
  if (api == nullptr || api->scope != api::ApiScope::local) return std::nullopt;
  return api->id;
}

// In PICO-8 they are registers at the top level, and upvalues below it.
int Generator::predeclared_cost() { return code().is_main() ? cost::move : cost::usual; }

Operand Generator::load(const Variable& source, int destination) {
  switch (source.kind) {
    case Variable::Kind::upvalue:
      emit(Opcode::get_upvalue, destination, cost::usual, {.x = source.index});
      break;
    case Variable::Kind::predeclared:
      emit(Opcode::get_predeclared, destination, predeclared_cost(), {.x = source.index});
      break;
    case Variable::Kind::global: {
      const bool is_table = program_.strings[source.key.value] == "_ENV";
      emit(is_table ? Opcode::get_globals : Opcode::get_global, destination, cost::usual,
           {.c = source.key});
      break;
    }
    case Variable::Kind::indexed:
      emit(Opcode::get_index, destination, cost::usual, {.b = source.table, .c = source.key});
      break;
    case Variable::Kind::local:
      move(destination, Operand::reg(source.index));
      break;
    case Variable::Kind::native:
      move(destination, {Operand::Kind::native, source.index});
      break;
  }
  return Operand::reg(destination);
}

void Generator::store(const Variable& target, Operand value) {
  if (target.kind == Variable::Kind::local) return move(target.index, value);
  const int reg = in_register(value).value;
  if (target.kind == Variable::Kind::upvalue) {
    emit(Opcode::set_upvalue, reg, cost::usual, {.x = target.index});
  } else if (target.kind == Variable::Kind::predeclared) {
    emit(Opcode::set_predeclared, reg, predeclared_cost(), {.x = target.index});
  } else if (target.kind == Variable::Kind::global) {
    emit(Opcode::set_global, reg, cost::usual, {.c = target.key});
  } else {
    emit(Opcode::set_index, reg, cost::usual, {.b = target.table, .c = target.key});
  }
}

}  // namespace cantrip::script
