#include <algorithm>
#include <array>

#include "script/compiler/generator.h"
#include "script/costs.h"

namespace cantrip::script {
namespace {

// A predeclared function that, given just these arguments, can neither fail nor wait.
struct Primitive {
  enum class Kind {
    maths,  // one result; further arguments would make no difference
    read,   // one result
    write,  // none
  };
  api::Api function;
  size_t arguments;
  Kind kind;
};

constexpr auto primitives = std::to_array<Primitive>({
    {api::Api::fn_flr, 1, Primitive::Kind::maths},
    {api::Api::fn_ceil, 1, Primitive::Kind::maths},
    {api::Api::fn_sin, 1, Primitive::Kind::maths},
    {api::Api::fn_cos, 1, Primitive::Kind::maths},
    {api::Api::fn_bnot, 1, Primitive::Kind::maths},
    {api::Api::fn_min, 2, Primitive::Kind::maths},
    {api::Api::fn_max, 2, Primitive::Kind::maths},
    {api::Api::fn_atan2, 2, Primitive::Kind::maths},
    {api::Api::fn_band, 2, Primitive::Kind::maths},
    {api::Api::fn_bor, 2, Primitive::Kind::maths},
    {api::Api::fn_bxor, 2, Primitive::Kind::maths},
    {api::Api::fn_shl, 2, Primitive::Kind::maths},
    {api::Api::fn_shr, 2, Primitive::Kind::maths},
    {api::Api::fn_lshr, 2, Primitive::Kind::maths},
    {api::Api::fn_rotl, 2, Primitive::Kind::maths},
    {api::Api::fn_rotr, 2, Primitive::Kind::maths},
    {api::Api::fn_peek, 1, Primitive::Kind::read},
    {api::Api::fn_peek2, 1, Primitive::Kind::read},
    {api::Api::fn_peek4, 1, Primitive::Kind::read},
    {api::Api::fn_mget, 2, Primitive::Kind::read},
    {api::Api::fn_fget, 2, Primitive::Kind::read},
    {api::Api::fn_sget, 2, Primitive::Kind::read},
    {api::Api::fn_pget, 2, Primitive::Kind::read},
    {api::Api::fn_poke, 2, Primitive::Kind::write},
    {api::Api::fn_poke2, 2, Primitive::Kind::write},
    {api::Api::fn_poke4, 2, Primitive::Kind::write},
});

// Returns whether another function could assign to this variable while a later argument is
// evaluated.
bool is_shared_local(const lang::Expression& expression) {
  const auto* name = without_brackets(expression).as<lang::Name>();
  return name != nullptr && name->local != nullptr && name->local->captured &&
         name->local->assigned;
}

}  // namespace

// Compiles a call, and returns the first of the registers in which it leaves `wanted` values.
int Generator::call(const lang::Call& source, int wanted, bool is_tail) {
  const int first = code().first_free();
  Instruction instruction{.wanted = static_cast<int16_t>(wanted)};
  Opcode opcode = is_tail ? Opcode::tail_call : Opcode::call;
  int cycles = cost::usual;

  if (source.method != nullptr) {
    const Operand object = in_register(evaluate(*source.callee));
    code().release_from(first);
    code().line = source.span.line;
    emit(Opcode::get_method, code().reserve(2), cost::usual,
         {.b = object, .c = string(source.method->value)});
  } else if (const std::optional<api::Api> api = predeclared(*source.callee); api && !is_tail) {
    opcode = Opcode::call_predeclared;
    instruction.x = static_cast<int>(*api);
    cycles += predeclared_cost();
    code().reserve();
    code().line = source.span.line;
  } else {
    push(*source.callee);
  }

  const bool is_open = push_list(source.arguments, all_values) == all_values;
  instruction.count = is_open ? all_values : code().first_free() - first - 1;
  code().release_from(first);
  code().reserve(std::max(wanted, 0));
  code().line = source.span.line;
  emit(opcode, first, cycles, instruction);
  return first;
}

// If nothing assigns to the name, the call can be compiled like an operator.
std::optional<api::Api> Generator::primitive(const lang::Call& source, bool is_statement) {
  if (program_.options.kind != ProgramKind::cart || source.method != nullptr) return std::nullopt;
  const std::optional<api::Api> api = predeclared(*source.callee);
  if (!api) return std::nullopt;
  const auto found = std::find_if(primitives.begin(), primitives.end(),
                                  [&](const Primitive& each) { return each.function == *api; });
  const std::string& name = source.callee->as<lang::Name>()->name;
  const auto& assigned = tree_.assigned_free_names;
  const auto& replaced = program_.options.replaced_names;
  if (found == primitives.end() || found->arguments != source.arguments.size() ||
      (found->kind == Primitive::Kind::write && !is_statement) ||
      (found->kind != Primitive::Kind::maths && ends_with_many_values(source)) ||
      std::binary_search(assigned.begin(), assigned.end(), name) ||
      std::count(replaced.begin(), replaced.end(), name) > 0) {
    return std::nullopt;
  }
  return api;
}

bool Generator::ends_with_many_values(const lang::Call& source) {
  const Expression& last = *source.arguments.back();
  if (last.kind != lang::Kind::call) return has_many_values(last);
  const auto known = ends_with_many_values_.find(&source);
  if (known != ends_with_many_values_.end()) return known->second;
  return ends_with_many_values_[&source] = has_many_values(last);
}

// A primitive is charged what the call would cost: loading the function, and moving each argument
// into place.
Operand Generator::apply_primitive(api::Api api, const lang::Call& source, int hint) {
  const int mark = code().first_free();
  int cycles =
      predeclared_cost() + cost::usual - (api == api::Api::fn_flr ? cost::flr_discount : 0);
  std::array<Operand, 2> operands;
  for (size_t index = 0; index < source.arguments.size(); ++index) {
    const Expression& argument = *source.arguments[index];
    const bool needs_copy = index + 1 < source.arguments.size() && is_shared_local(argument);
    operands[index] = needs_copy ? Operand::reg(push(argument)) : evaluate(argument);
    if (!code().is_temporary(operands[index])) cycles += cost::move;
  }
  const int count = static_cast<int>(source.arguments.size());
  if (!operands[0].is_number() || count == 1 || !operands[1].is_register()) {
    operands[0] = in_register(operands[0]);
  }
  if (count == 2 && !operands[1].is_number()) operands[1] = in_register(operands[1]);

  const int reg = result_register(mark, hint);
  code().line = source.span.line;
  emit(Opcode::primitive, reg, cycles,
       {.variant = static_cast<uint8_t>(api), .b = operands[0], .c = operands[1], .count = count});
  return Operand::reg(reg);
}

}  // namespace cantrip::script
