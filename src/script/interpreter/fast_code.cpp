#include "script/interpreter/fast_code.h"

#include <array>
#include <bit>
#include <optional>
#include <utility>

#include "api/api.h"
#include "script/operators.h"

namespace cantrip::script {
namespace {

// A Family names the first of an operator's two or three kinds, which follow it in CANTRIP_OPS.
struct Family {
  OpKind first;
  bool is_symmetric = false;
};

std::optional<Family> family_of(BinaryOperator op) {
  switch (op) {
    case BinaryOperator::add:
      return Family{OpKind::add, true};
    case BinaryOperator::multiply:
      return Family{OpKind::multiply, true};
    case BinaryOperator::bit_and:
      return Family{OpKind::bit_and, true};
    case BinaryOperator::bit_or:
      return Family{OpKind::bit_or, true};
    case BinaryOperator::bit_xor:
      return Family{OpKind::bit_xor, true};
    case BinaryOperator::subtract:
      return Family{OpKind::subtract};
    case BinaryOperator::divide:
      return Family{OpKind::divide};
    case BinaryOperator::floor_divide:
      return Family{OpKind::floor_divide};
    case BinaryOperator::modulo:
      return Family{OpKind::modulo};
    case BinaryOperator::power:
      return Family{OpKind::power};
    case BinaryOperator::shift_left:
      return Family{OpKind::shift_left};
    case BinaryOperator::shift_right:
      return Family{OpKind::shift_right};
    case BinaryOperator::shift_right_logical:
      return Family{OpKind::shift_right_logical};
    case BinaryOperator::rotate_left:
      return Family{OpKind::rotate_left};
    case BinaryOperator::rotate_right:
      return Family{OpKind::rotate_right};
    default:
      return std::nullopt;
  }
}

Family family_of(api::Api function) {
  switch (function) {
    case api::Api::fn_min:
      return {OpKind::min, true};
    case api::Api::fn_max:
      return {OpKind::max, true};
    case api::Api::fn_band:
      return {OpKind::bit_and, true};
    case api::Api::fn_bor:
      return {OpKind::bit_or, true};
    case api::Api::fn_bxor:
      return {OpKind::bit_xor, true};
    case api::Api::fn_shl:
      return {OpKind::shift_left};
    case api::Api::fn_shr:
      return {OpKind::shift_right};
    case api::Api::fn_lshr:
      return {OpKind::shift_right_logical};
    case api::Api::fn_rotl:
      return {OpKind::rotate_left};
    case api::Api::fn_rotr:
      return {OpKind::rotate_right};
    default:
      return {OpKind::apply};
  }
}

OpKind kind_of(UnaryOperator op) {
  switch (op) {
    case UnaryOperator::negate:
      return OpKind::negate;
    case UnaryOperator::bit_not:
      return OpKind::bit_not;
    case UnaryOperator::peek:
      return OpKind::peek;
    case UnaryOperator::peek2:
      return OpKind::peek2;
    case UnaryOperator::peek4:
      return OpKind::peek4;
    case UnaryOperator::length:
      return OpKind::length;
    default:
      return OpKind::logical_not;
  }
}

// Returns the kind for a primitive whose operands are all registers, if it has one of its own.
std::optional<OpKind> kind_of(api::Api function) {
  switch (function) {
    case api::Api::fn_flr:
      return OpKind::floor;
    case api::Api::fn_ceil:
      return OpKind::ceil;
    case api::Api::fn_sin:
      return OpKind::sin;
    case api::Api::fn_cos:
      return OpKind::cos;
    case api::Api::fn_bnot:
      return OpKind::bit_not;
    case api::Api::fn_peek:
      return OpKind::peek;
    case api::Api::fn_peek2:
      return OpKind::peek2;
    case api::Api::fn_peek4:
      return OpKind::peek4;
    case api::Api::fn_poke:
      return OpKind::poke;
    case api::Api::fn_poke2:
      return OpKind::poke2;
    case api::Api::fn_poke4:
      return OpKind::poke4;
    default:
      return std::nullopt;
  }
}

// Some constants allow a mask or a plain shift. `c` becomes the number of places.
void reduce_strength(Op& op) {
  const Fixed constant = op.constant.number();
  const bool is_power_of_two = constant.raw > 0 && std::has_single_bit(constant.bits());
  const auto shift = [&op](OpKind kind, int places) {
    if (places < 0 || places > 31) return;
    op.kind = kind;
    op.c = static_cast<uint8_t>(places);
  };
  if (op.kind == OpKind::modulo_k && is_power_of_two) {
    op.kind = OpKind::bit_and_k;
    op.constant = Fixed{constant.raw - 1};
  } else if (op.kind == OpKind::divide_k && is_power_of_two) {
    shift(OpKind::halve, std::countr_zero(constant.bits()) - 16);
  } else if (op.kind == OpKind::floor_divide_k && is_power_of_two) {
    shift(OpKind::floor_halve, std::countr_zero(constant.bits()) - 16);
  } else if (op.kind == OpKind::shift_left_k) {
    shift(OpKind::left_by, constant.to_int());
  } else if (op.kind == OpKind::shift_right_k) {
    shift(OpKind::right_by, constant.to_int());
  } else if (op.kind == OpKind::shift_right_logical_k) {
    shift(OpKind::logical_right_by, constant.to_int());
  }
}

// Picks the member of a family that suits the operands. The register beside a constant goes in `b`,
// whichever side it is on.
void choose_from(Family family, const Instruction& instruction, Op& op) {
  int member = 0;
  if (instruction.b.is_number()) {
    op.b = op.c;
    member = family.is_symmetric ? 1 : 2;
  } else if (instruction.c.is_number()) {
    member = 1;
  }
  op.kind = static_cast<OpKind>(static_cast<int>(family.first) + member);
  reduce_strength(op);
}

// Numbers have a total order, so every comparison is a `<` or `<=` with the operands arranged.
void choose_comparison(const Instruction& instruction, Op& op) {
  bool is_strict = instruction.opcode == Opcode::jump_if_less;
  bool truth = instruction.variant != 0;
  if (instruction.b.is_number() || (instruction.c.is_register() && !truth)) {
    std::swap(op.b, op.c);
    is_strict = !is_strict;
    truth = !truth;
  }
  if (instruction.b.is_register() && instruction.c.is_register()) {
    op.kind = is_strict ? OpKind::jump_if_less : OpKind::jump_if_less_equal;
    return;
  }
  if (!is_strict) {
    if (op.constant.number().raw == Fixed::largest) return;
    op.constant = op.constant.number() + Fixed{1};
  }
  op.kind = truth ? OpKind::jump_if_less_k : OpKind::jump_unless_less_k;
}

OpKind choose_equality(const Instruction& instruction, Value constant) {
  const bool truth = instruction.variant != 0;
  if (instruction.c.is_register()) return truth ? OpKind::jump_if_equal : OpKind::jump_if_unequal;
  if (constant.is(Tag::long_string)) return OpKind::general;
  return truth ? OpKind::jump_if_equal_k : OpKind::jump_if_unequal_k;
}

OpKind choose_return(const Instruction& instruction, const Function& function) {
  if (function.is_vararg || instruction.count == all_values) return OpKind::return_values;
  if (instruction.count == 0) return OpKind::return_none;
  return instruction.count == 1 ? OpKind::return_one : OpKind::return_several;
}

// Returns whether one result is all that a call needs, with no nil after it.
bool needs_no_padding(const Instruction& call) {
  return call.wanted == all_values || call.wanted == 0 || call.wanted == 1;
}

// Some natives take less time than a call does, and have a kind of call that does their work in
// place. The name is only a guess at what will be called, which the handler checks each time.
OpKind choose_call(const Instruction& call, Value global_name) {
  if (call.count != 1 || !needs_no_padding(call) || !global_name.is_string()) return OpKind::call;
  const std::string_view name = global_name.text();
  if (name == "abs") return OpKind::call_abs;
  if (name == "sgn") return OpKind::call_sgn;
  if (name == "sqrt") return OpKind::call_sqrt;
  return name == "rnd" ? OpKind::call_rnd : OpKind::call;
}

OpKind choose_predeclared_call(const Instruction& call) {
  const auto is = [&call](api::Api function, int count) {
    return static_cast<api::Api>(call.x) == function && call.count == count;
  };
  if (!needs_no_padding(call)) return OpKind::call_predeclared;
  if (is(api::Api::fn_mid, 3)) return OpKind::call_mid;
  if (is(api::Api::fn_pget, 2)) return OpKind::call_pget;
  if (is(api::Api::fn_sget, 2)) return OpKind::call_sget;
  if (is(api::Api::fn_pset, 3) && call.wanted == 0) return OpKind::call_pset;
  return OpKind::call_predeclared;
}

// Picks the kind for an instruction whose operands need no rearranging.
OpKind plain_kind(const Instruction& instruction, const Op& op, const Function& function) {
  const bool has_name = op.constant.is(Tag::short_string);
  const auto by_key = [&](OpKind field, OpKind index, OpKind index_k) {
    if (instruction.c.is_register()) return index;
    return has_name ? field : index_k;
  };
  switch (instruction.opcode) {
    case Opcode::move:
      return instruction.b.is_register() ? OpKind::move : OpKind::load;
    case Opcode::get_upvalue:
      return OpKind::get_upvalue;
    case Opcode::set_upvalue:
      return OpKind::set_upvalue;
    case Opcode::get_predeclared:
      return OpKind::get_predeclared;
    case Opcode::set_predeclared:
      return OpKind::set_predeclared;
    case Opcode::close:
      return OpKind::close;
    case Opcode::get_global:
      return has_name ? OpKind::get_global : OpKind::general;
    case Opcode::set_global:
      return has_name ? OpKind::set_global : OpKind::general;
    case Opcode::get_method:
      return has_name ? OpKind::get_method : OpKind::general;
    case Opcode::get_index:
      return by_key(OpKind::get_field, OpKind::get_index, OpKind::get_index_k);
    case Opcode::set_index:
      return by_key(OpKind::set_field, OpKind::set_index, OpKind::set_index_k);
    case Opcode::new_table:
      return op.count == instruction.count ? OpKind::new_table : OpKind::general;
    case Opcode::set_list:
      return op.count > 0 ? OpKind::set_list : OpKind::general;
    case Opcode::concat:
      return OpKind::concat;
    case Opcode::unary:
      return kind_of(static_cast<UnaryOperator>(instruction.variant));
    case Opcode::jump:
      return op.offset > 0 ? OpKind::jump : OpKind::loop;
    case Opcode::jump_if_true:
      return instruction.variant != 0 ? OpKind::jump_if_true : OpKind::jump_if_false;
    case Opcode::jump_if_equal:
      return choose_equality(instruction, op.constant);
    case Opcode::for_prepare:
      return OpKind::for_prepare;
    case Opcode::for_loop:
      return OpKind::for_loop;
    case Opcode::iterate:
      return OpKind::iterate;
    case Opcode::iterate_loop:
      return OpKind::iterate_loop;
    case Opcode::call_predeclared:
      return choose_predeclared_call(instruction);
    case Opcode::tail_call:
      return OpKind::tail_call;
    case Opcode::return_values:
      return choose_return(instruction, function);
    default:
      return OpKind::general;
  }
}

void choose_kind(const Instruction& instruction, const Function& function, Op& op) {
  if (instruction.opcode == Opcode::binary) {
    const auto family = family_of(static_cast<BinaryOperator>(instruction.variant));
    if (family) choose_from(*family, instruction, op);
  } else if (instruction.opcode == Opcode::primitive) {
    const auto api = static_cast<api::Api>(instruction.variant);
    const std::optional<OpKind> own = kind_of(api);
    op.offset = instruction.variant;
    if (own && !instruction.b.is_number() && !instruction.c.is_number()) {
      op.kind = *own;
    } else {
      choose_from(family_of(api), instruction, op);
    }
  } else if (instruction.opcode == Opcode::jump_if_less ||
             instruction.opcode == Opcode::jump_if_less_equal) {
    choose_comparison(instruction, op);
  } else {
    op.kind = plain_kind(instruction, op, function);
  }
}

}  // namespace

Value constant_value(Operand constant, std::span<const Value> strings) {
  switch (constant.kind) {
    case Operand::Kind::boolean:
      return Value::boolean(constant.value != 0);
    case Operand::Kind::number:
      return Fixed{constant.value};
    case Operand::Kind::string:
      return strings[constant.value];
    case Operand::Kind::native:
      return Value::native(static_cast<uint8_t>(constant.value));
    default:
      return {};
  }
}

std::vector<Op> derive_fast_code(const Function& function, std::span<const Value> strings) {
  std::vector<Op> code(function.code.size());
  std::array<Value, 256> global_names;  // of the global that each register was last given
  for (int position = 0; position < std::ssize(code); ++position) {
    const Instruction& instruction = function.code[position];
    Op& op = code[position];
    op.a = instruction.a;
    op.b = static_cast<uint8_t>(instruction.b.value);
    op.c = static_cast<uint8_t>(instruction.c.value);
    op.count = static_cast<int16_t>(instruction.count);
    op.wanted = instruction.wanted;
    op.constant = constant_value(instruction.b, strings);
    if (op.constant.is_nil()) op.constant = constant_value(instruction.c, strings);
    op.charge = instruction.cost_before + instruction.cost;
    op.offset = instruction.x;
    if (instruction.is_jump()) {
      op.offset = (instruction.x - position) * static_cast<int32_t>(sizeof(Op));
      op.charge -= function.code[instruction.x].cost_before;
    }
    if (instruction.opcode == Opcode::get_global) global_names[op.a] = op.constant;
    if (instruction.opcode == Opcode::call) {
      op.kind = choose_call(instruction, std::exchange(global_names[op.a], {}));
    } else {
      choose_kind(instruction, function, op);
    }
  }
  return code;
}

}  // namespace cantrip::script
