#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "lua/value.h"
#include "script/bytecode.h"
#include "script/lua_names.h"

// What the dispatch loop runs. It is derived from the bytecode when a program is loaded, one Op for
// each Instruction, so a position means the same in both. An Op does the common case of its
// instruction and leaves every other case to execute().
namespace cantrip::script {

// In a name, _k means that the right operand is `constant`, and k_ that the left one is.
#define CANTRIP_SYMMETRIC_OPS(X, name) X(name) X(name##_k)
#define CANTRIP_ORDERED_OPS(X, name) X(name) X(name##_k) X(k_##name)

// clang-format off
#define CANTRIP_OPS(X)                                                                             \
  X(general) X(observe)                                                                            \
  X(move) X(load) X(get_upvalue) X(set_upvalue) X(get_predeclared) X(set_predeclared) X(close)     \
  X(get_global) X(set_global) X(get_field) X(set_field) X(get_method)                              \
  X(get_index) X(get_index_k) X(set_index) X(set_index_k) X(new_table) X(set_list) X(concat)       \
  CANTRIP_SYMMETRIC_OPS(X, add) CANTRIP_SYMMETRIC_OPS(X, multiply)                                 \
  CANTRIP_SYMMETRIC_OPS(X, bit_and) CANTRIP_SYMMETRIC_OPS(X, bit_or)                               \
  CANTRIP_SYMMETRIC_OPS(X, bit_xor) CANTRIP_SYMMETRIC_OPS(X, min) CANTRIP_SYMMETRIC_OPS(X, max)    \
  CANTRIP_ORDERED_OPS(X, subtract) CANTRIP_ORDERED_OPS(X, divide)                                  \
  CANTRIP_ORDERED_OPS(X, floor_divide) CANTRIP_ORDERED_OPS(X, modulo)                              \
  CANTRIP_ORDERED_OPS(X, shift_left) CANTRIP_ORDERED_OPS(X, shift_right)                           \
  CANTRIP_ORDERED_OPS(X, shift_right_logical) CANTRIP_ORDERED_OPS(X, rotate_left)                  \
  CANTRIP_ORDERED_OPS(X, rotate_right) CANTRIP_ORDERED_OPS(X, power) CANTRIP_ORDERED_OPS(X, apply) \
  X(halve) X(floor_halve) X(left_by) X(right_by) X(logical_right_by)                               \
  X(negate) X(bit_not) X(floor) X(ceil) X(sin) X(cos) X(length) X(logical_not)                     \
  X(peek) X(peek2) X(peek4) X(poke) X(poke2) X(poke4)                                              \
  X(jump) X(loop) X(jump_if_true) X(jump_if_false)                                                 \
  X(jump_if_equal) X(jump_if_unequal) X(jump_if_equal_k) X(jump_if_unequal_k)                      \
  X(jump_if_less) X(jump_if_less_equal) X(jump_if_less_k) X(jump_unless_less_k)                    \
  X(for_prepare) X(for_loop) X(iterate) X(iterate_loop)                                            \
  X(call) X(call_predeclared) X(tail_call)                                                         \
  X(return_none) X(return_one) X(return_several) X(return_values)                                  \
  X(call_abs) X(call_sgn) X(call_sqrt) X(call_rnd) X(call_mid) X(call_pset)                        \
  X(call_pget) X(call_sget)

// The pairs of neighbouring Ops that published carts run most often. The first of such a pair gets
// the kind `first_then_second`, which does both with no dispatch between them.
#define CANTRIP_FUSED_OPS(X)                                                                       \
  X(get_global, get_global) X(get_global, load) X(get_global, move) X(get_global, call)            \
  X(get_global, get_field) X(get_global, get_index) X(get_global, add) X(get_global, add_k)        \
  X(get_global, multiply) X(get_global, multiply_k) X(set_global, get_global)                      \
  X(move, move) X(move, load) X(move, call) X(move, call_predeclared) X(get_upvalue, move)         \
  X(load, load) X(load, call) X(load, call_predeclared)                                            \
  X(get_field, get_field) X(get_field, get_global) X(get_field, add) X(get_field, jump_if_less_k)  \
  X(get_field, jump_if_false) X(get_index, get_field) X(get_index, get_index)                      \
  X(add, add) X(add, get_global) X(add, set_global) X(add, set_field) X(add, for_loop)             \
  X(multiply, add) X(multiply, multiply) X(multiply, get_global) X(multiply_k, add)
// clang-format on

enum class OpKind : uint8_t {
#define CANTRIP_OP(name) name,
#define CANTRIP_FUSED_OP(first, second) first##_then_##second,
  CANTRIP_OPS(CANTRIP_OP) CANTRIP_FUSED_OPS(CANTRIP_FUSED_OP)
#undef CANTRIP_OP
#undef CANTRIP_FUSED_OP
};

struct Op {
  OpKind kind = OpKind::general;
  uint8_t a = 0;
  uint8_t b = 0;
  uint8_t c = 0;
  // The meaning depends on the kind:
  //   a jump                    the distance to its target, in bytes
  //   a global, field or method an inline cache: the byte offset of the node that last held the key
  //   iterate                   the same for the key that pairs() gave last
  //   an upvalue                its index in the closure
  //   new_table                 the size of its array
  //   set_list                  the index of its first element
  //   a predeclared local, or   the number of the API function
  //   `apply`
  // A cache is checked against the key at each use, so any value is safe and no state holds it.
  int32_t offset = 0;
  // The cycles that a call, a return or a taken jump pays. bytecode.h explains the scheme.
  int32_t charge = 0;
  int16_t count = 0;
  int16_t wanted = 0;
  Value constant;

  Op* target() { return reinterpret_cast<Op*>(reinterpret_cast<char*>(this) + offset); }
};

// Makes a function's Ops. `strings` are the program's constants, interned.
std::vector<Op> derive_fast_code(const Function& function, std::span<const Value> strings);

Value constant_value(Operand constant, std::span<const Value> strings);

}  // namespace cantrip::script
