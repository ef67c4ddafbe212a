// The dispatch loop. It is one function, with threaded jumps between its handlers, so that the
// compiler can keep the interpreter's few variables in machine registers.

#include "script/interpreter/dispatch.h"

#include <algorithm>
#include <array>

#include "machine/draw/pixel.h"
#include "machine/machine.h"
#include "machine/random.h"
#include "script/costs.h"
#include "script/interpreter/calls.h"
#include "script/interpreter/execute.h"
#include "script/interpreter/iterators.h"
#include "script/interpreter/strings.h"
#include "script/interpreter/table_access.h"
#include "script/memory.h"

namespace cantrip::script {
namespace {

// Divides by 2^places, rounding toward zero.
constexpr Fixed halve(Fixed number, int places) {
  return {(number.raw + ((number.raw >> 31) & ((1 << places) - 1))) >> places};
}

machine::Point point_of(const Value* numbers) {
  return {numbers[0].number().to_int(), numbers[1].number().to_int()};
}

void pset(machine::Ram& ram, const Value* numbers) {
  set_pen(ram, numbers[2].number());
  set_screen_pixel(ram, point_of(numbers));
}

// Returns whether two values that are not identical could still be equal.
bool may_be_equal(const Vm& vm, Value left, Value right) {
  if (left.tag() != right.tag()) return false;
  return left.is(Tag::long_string) || !vm.metamethod(left, Event::equal).is_nil();
}

// A pairs() loop caches the node of its last key, which saves searching for that key again.
bool iterate_with_cache(Meter& meter, Op* op, Value* loop) {
  const auto find_position = [op, loop] {
    const Table* table = loop[1].table();
    const Entry* cached = entry_at(table, op->offset);
    if (cached->key != loop[2] || loop[2].is_nil()) return position_after(table, loop[2]);
    return static_cast<int>(table->alimit + offset_of(table, cached) / sizeof(Entry) + 1);
  };
  const auto note_position = [op, loop](int position) {
    op->offset = static_cast<int32_t>((position - loop[1].table()->alimit) * sizeof(Entry));
  };
  return iterate_in_place(meter, loop, op->wanted, find_position, note_position);
}

}  // namespace

// NOLINTBEGIN(bugprone-macro-parentheses)
#define LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)

#define A r[op->a]
#define B r[op->b]
#define C r[op->c]
#define K op->constant

#define DISPATCH goto* handlers[static_cast<size_t>(op->kind)]
#define NEXT \
  ++op;      \
  DISPATCH
#define JUMP            \
  cycles -= op->charge; \
  op = op->target();    \
  DISPATCH
#define JUMP_IF(condition) \
  if (condition) {         \
    JUMP;                  \
  }                        \
  NEXT
#define JUMP_BACK                               \
  cycles -= op->charge;                         \
  if (UNLIKELY(cycles < 0)) goto out_of_cycles; \
  op = op->target();                            \
  DISPATCH

// SAVE writes the loop's variables back, before anything outside it looks at the frame or the
// meter.
#define SAVE                  \
  set_next_op(frame, op + 1); \
  vm.meter.cycles_left = cycles

// This does as Meter::charge() does.
#define CHARGE(cost) (cycles -= (cost), vm.meter.system_cycles += (cost))

// `body` sees the number x, or the numbers x and y, as Values.
#define WITH_NUMBER(operand, body)              \
  {                                             \
    const Value x = operand;                    \
    if (UNLIKELY(!x.is_number())) goto general; \
    body;                                       \
  }
#define WITH_NUMBERS(body)                                  \
  {                                                         \
    const Value x = B;                                      \
    const Value y = C;                                      \
    if (UNLIKELY(!Value::both_numbers(x, y))) goto general; \
    body;                                                   \
  }
#define ON_NUMBER(name, operand, body) \
  name:                                \
  WITH_NUMBER(operand, body) NEXT;
#define ON_NUMBERS(name, body) \
  name:                        \
  WITH_NUMBERS(body) NEXT;
#define SYMMETRIC(name, result) \
  ON_NUMBERS(name, A = result)  \
  ON_NUMBER(name##_k, B, const Value y = K; A = result)
#define ORDERED(name, result)                   \
  SYMMETRIC(name, result)                       \
  k_##name : {                                  \
    const Value x = K;                          \
    const Value y = B;                          \
    if (UNLIKELY(!y.is_number())) goto general; \
    A = result;                                 \
    NEXT;                                       \
  }
#define APPLY(name, left, right)              \
  name : {                                    \
    primitive_slots = {Value{}, left, right}; \
    goto apply_native;                        \
  }

// `body` sees the node that the inline cache leads to.
#define WITH_FIELD(holder, on_miss, body)         \
  {                                               \
    table = holder;                               \
    Entry* entry = cached_entry(table, op);       \
    if (UNLIKELY(entry == nullptr)) goto on_miss; \
    body;                                         \
  }
#define READ_ELEMENT(operand)                                                                 \
  {                                                                                           \
    key = operand;                                                                            \
    if (UNLIKELY(!B.is_table() || key.array_index() >= B.table()->alimit)) goto search_index; \
    const Value value = array_of(B.table())[static_cast<size_t>(key.array_index())];          \
    if (UNLIKELY(value.is_nil())) goto search_index;                                          \
    A = value;                                                                                \
  }

// A step is the common case of a kind that CANTRIP_FUSED_OPS names. It falls through to whatever
// follows it, and any other case leaves for code that ends in a dispatch of its own.
#define STEP_move A = B
#define STEP_load A = K
#define STEP_get_upvalue A = variable_of(upvalues_of(r[-1].closure())[op->offset])
#define STEP_get_global WITH_FIELD(vm.globals, search_field, A = entry->value)
#define STEP_set_global WITH_FIELD(vm.globals, place_field, entry->value = A)
#define STEP_get_field                       \
  if (UNLIKELY(!B.is_table())) goto general; \
  WITH_FIELD(B.table(), search_field, A = entry->value)
#define STEP_set_field                       \
  if (UNLIKELY(!B.is_table())) goto general; \
  WITH_FIELD(B.table(), place_field, entry->value = A)
#define STEP_get_index READ_ELEMENT(C)
#define STEP_add WITH_NUMBERS(A = Value::add(x, y))
#define STEP_add_k WITH_NUMBER(B, A = Value::add(x, K))
#define STEP_multiply WITH_NUMBERS(A = x.number() * y.number())
#define STEP_multiply_k WITH_NUMBER(B, A = x.number() * K.number())
#define STEP_jump_if_false goto jump_if_false
#define STEP_jump_if_less_k goto jump_if_less_k
#define STEP_for_loop goto for_loop
#define STEP_call goto call
#define STEP_call_predeclared goto call_predeclared

#define ALONE(name) \
  name:             \
  STEP_##name;      \
  NEXT;
#define FUSED(first, second)            \
  first##_then_##second : STEP_##first; \
  ++op;                                 \
  STEP_##second;                        \
  NEXT;
// NOLINTEND(bugprone-macro-parentheses)

// NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size)
void dispatch(Vm& vm) {
#define HANDLER(name) &&name,
#define FUSED_HANDLER(first, second) &&first##_then_##second,
  // NOLINTNEXTLINE(*-avoid-c-arrays)
  static const void* const handlers[] = {CANTRIP_OPS(HANDLER) CANTRIP_FUSED_OPS(FUSED_HANDLER)};

  Frame* frame = nullptr;
  Value* r = nullptr;
  Op* op = nullptr;
  int64_t cycles = 0;
  std::array<Value, 3> primitive_slots;
  // A handler passes these to the code that it shares with others.
  Table* table = nullptr;
  Value key;
  Write write{};

reload:
  if (UNLIKELY(vm.stop != Stop::none)) return;
  frame = vm.thread->ci;
  r = registers(frame);
  op = next_op(frame);
  cycles = vm.meter.cycles_left;
  DISPATCH;

general:
  SAVE;
  execute(vm);
  goto reload;

observe : {
  SAVE;
  if (!vm.notify_observer()) return;
  const Routine& routine = routine_of(frame);
  goto* handlers[static_cast<size_t>(routine.observed_kinds[op - routine.code.data()])];
}

  CANTRIP_FUSED_OPS(FUSED)

  // Variables

  ALONE(move)
  ALONE(load)
  ALONE(get_upvalue)
set_upvalue:
  variable_of(upvalues_of(r[-1].closure())[op->offset]) = A;
  NEXT;
get_predeclared:
  A = vm.predeclared[op->offset];
  NEXT;
set_predeclared:
  vm.predeclared[op->offset] = A;
  NEXT;
close:
  close_upvalues(vm.thread, &A);
  NEXT;

  // Tables

  ALONE(get_global)
get_method:
  r[op->a + 1] = B;
  ALONE(get_field)
search_field : {
  const Value value = plainly_lacks(table, K) ? Value{} : read_field(vm, table, op);
  if (UNLIKELY(value == miss)) goto general;
  A = value;
  NEXT;
}

  ALONE(set_global)
  ALONE(set_field)
place_field:
  if (add_at_home(table, K, A)) {
    NEXT;
  }
  vm.meter.cycles_left = cycles;
  write = write_field(vm, table, op, A);
written:
  cycles = vm.meter.cycles_left;
  if (UNLIKELY(write == Write::refused)) goto general;
  if (LIKELY(write == Write::done || vm.meter.bytes_until_gc >= 0)) {
    NEXT;
  }
  SAVE;
  set_top(vm.thread, r + current_instruction(frame).live);
  collect_if_due(vm);
  goto reload;

new_table:
  vm.meter.cycles_left = cycles;
  A = vm.heap.new_table(op->offset, op->count);
  write = Write::allocated;
  goto written;
set_list : {
  // This allocates nothing, but execute() would run a collection that is due here.
  if (UNLIKELY(!A.is_table() || op->offset - 1U + op->count > A.table()->alimit ||
               vm.meter.bytes_until_gc < 0)) {
    goto general;
  }
  Value* slots = &array_of(A.table())[op->offset - 1];
  for (int index = 0; index < op->count; ++index) slots[index] = r[op->a + 1 + index];
  NEXT;
}
concat : {
  vm.meter.cycles_left = cycles;
  const Value joined = join_strings(vm, {&B, static_cast<size_t>(op->count)});
  if (UNLIKELY(joined == miss)) goto general;
  A = joined;
  write = Write::allocated;
  goto written;
}

  ALONE(get_index)
get_index_k:
  READ_ELEMENT(K) NEXT;
search_index : {
  if (B.is_string() && key.is_number()) {
    CHARGE(cost::string_index);
    A = character_at(vm, B.text(), key.number().to_int());
    NEXT;
  }
  const Value value = read_index(vm, B, key);
  if (UNLIKELY(value == miss)) goto general;
  A = value;
  NEXT;
}

#define SET_INDEX(name, operand)                                               \
  name:                                                                        \
  key = operand;                                                               \
  if (LIKELY(B.is_table() && key.array_index() < B.table()->alimit)) {         \
    Value& slot = array_of(B.table())[static_cast<size_t>(key.array_index())]; \
    if (LIKELY(B.table()->metatable == nullptr || !slot.is_nil())) {           \
      slot = A;                                                                \
      NEXT;                                                                    \
    }                                                                          \
  }                                                                            \
  goto place_index;
  SET_INDEX(set_index, C)
  SET_INDEX(set_index_k, K)
place_index:
  vm.meter.cycles_left = cycles;
  write = write_index(vm, B, key, A);
  goto written;

  // Arithmetic

  ALONE(add)
  ALONE(add_k)
  ALONE(multiply)
  ALONE(multiply_k)
  SYMMETRIC(bit_and, Value::bit_and(x, y))
  SYMMETRIC(bit_or, Value::bit_or(x, y))
  SYMMETRIC(bit_xor, Value::bit_xor(x, y))
  SYMMETRIC(min, Value::less(x, y) ? x : y)
  SYMMETRIC(max, Value::less(x, y) ? y : x)
  ORDERED(subtract, Value::subtract(x, y))
  ORDERED(divide, x.number() / y.number())
  ORDERED(floor_divide, floor_divide(x.number(), y.number()))
  ORDERED(modulo, x.number() % y.number())
  ORDERED(power, (CHARGE(cost::of_power(y.number())), power(x.number(), y.number())))
  ORDERED(shift_left, shift_left(x.number(), y.number()))
  ORDERED(shift_right, shift_right(x.number(), y.number()))
  ORDERED(shift_right_logical, shift_right_logical(x.number(), y.number()))
  ORDERED(rotate_left, rotate_left(x.number(), y.number()))
  ORDERED(rotate_right, rotate_right(x.number(), y.number()))
  ON_NUMBER(halve, B, A = halve(x.number(), op->c))
  ON_NUMBER(floor_halve, B, A = floor(halve(x.number(), op->c)))
  ON_NUMBER(left_by, B, A = Fixed::from_raw(x.number().bits() << op->c))
  ON_NUMBER(right_by, B, A = Fixed{x.number().raw >> op->c})
  ON_NUMBER(logical_right_by, B, A = Fixed::from_raw(x.number().bits() >> op->c))
  ON_NUMBER(negate, B, A = -x.number())
  ON_NUMBER(bit_not, B, A = ~x.number())
  ON_NUMBER(floor, B, A = floor(x.number()))
  ON_NUMBER(ceil, B, A = ceil(x.number()))
  ON_NUMBER(sin, B, A = sin(x.number()))
  ON_NUMBER(cos, B, A = cos(x.number()))
  ON_NUMBER(peek, B, A = Value::integer(vm.machine.ram.peek(x.number().to_int())))
  ON_NUMBER(peek2, B, A = Value::integer(vm.machine.ram.peek2(x.number().to_int())))
  ON_NUMBER(peek4, B, A = Fixed{vm.machine.ram.peek4(x.number().to_int())})
  ON_NUMBERS(poke,
             vm.machine.ram.poke(x.number().to_int(), static_cast<uint8_t>(y.number().to_int())))
  ON_NUMBERS(poke2,
             vm.machine.ram.poke2(x.number().to_int(), static_cast<int16_t>(y.number().to_int())))
  ON_NUMBERS(poke4, vm.machine.ram.poke4(x.number().to_int(), y.number().raw))

  APPLY(apply, B, C)
  APPLY(apply_k, B, K)
  APPLY(k_apply, K, B)
apply_native:
  vm.meter.cycles_left = cycles;
  vm.call.set_arguments(primitive_slots.data(), 2);
  if (vm.natives[op->offset](vm.call) != Outcome{0}) A = primitive_slots[0];
  cycles = vm.meter.cycles_left;
  NEXT;

length:
  if (B.is_string()) {
    A = Value::integer(std::ssize(B.text()));
    NEXT;
  }
  if (UNLIKELY(!B.is_table() || B.table()->metatable != nullptr)) goto general;
  A = Value::integer(length(B.table()));
  NEXT;
logical_not:
  A = Value::boolean(!B.is_true());
  NEXT;

  // Jumps

jump:
  JUMP;
loop:
  JUMP_BACK;
jump_if_true:
  JUMP_IF(B.is_true());
jump_if_false:
  JUMP_IF(!B.is_true());
jump_if_equal:
  if (B.is_object() && B != C && UNLIKELY(may_be_equal(vm, B, C))) goto general;
  JUMP_IF(B == C);
jump_if_unequal:
  if (B.is_object() && B != C && UNLIKELY(may_be_equal(vm, B, C))) goto general;
  JUMP_IF(B != C);
jump_if_equal_k:
  JUMP_IF(B == K);
jump_if_unequal_k:
  JUMP_IF(B != K);
jump_if_less:
  if (UNLIKELY(!Value::both_numbers(B, C))) goto general;
  JUMP_IF(Value::less(B, C));
jump_if_less_equal:
  if (UNLIKELY(!Value::both_numbers(B, C))) goto general;
  JUMP_IF(!Value::less(C, B));
jump_if_less_k:
  if (UNLIKELY(!B.is_number())) goto general;
  JUMP_IF(Value::less(B, K));
jump_unless_less_k:
  if (UNLIKELY(!B.is_number())) goto general;
  JUMP_IF(!Value::less(B, K));

  // Loops

for_prepare : {
  Value* loop = &A;
  if (UNLIKELY(!Value::both_numbers(loop[0], loop[1]) || !loop[2].is_number())) goto general;
  loop[3] = loop[0];
  JUMP_IF(!within_limit(loop[0].number().raw, loop[1].number(), loop[2].number()));
}
for_loop : {
  Value* loop = &A;
  const int64_t counter = int64_t{loop[0].number().raw} + loop[2].number().raw;
  if (UNLIKELY(!within_limit(counter, loop[1].number(), loop[2].number()))) {
    NEXT;
  }
  loop[0] = loop[3] = Fixed::from_raw(counter);
  JUMP_BACK;
}
iterate:
  vm.meter.cycles_left = cycles - op->charge;
  if (UNLIKELY(!iterate_with_cache(vm.meter, op, &A))) goto general;
  cycles = vm.meter.cycles_left;
  ++op;
iterate_loop:
  if (UNLIKELY(r[op->a + 3].is_nil())) {
    NEXT;
  }
  r[op->a + 2] = r[op->a + 3];
  JUMP_BACK;

out_of_cycles:
  SAVE;
  set_top(vm.thread, r + current_instruction(frame).live);
  set_next_op(frame, op->target());
  vm.stop = Stop::out_of_cycles;
  return;

  // Calls
  //
  // A call finds its function in R[a] with the arguments after it, and leaves its results from
  // R[a]. Nothing is copied: the callee's registers begin at its first argument.
  //
  //   caller    ... | f | x | y |           R[a] is f
  //   callee        | f | x | y | ...       r[-1] is f, and r[0] is x
  //
  // A native is called from here, and writes its results over the same slots. A closure gets the
  // next Frame of the thread's list, and the loop goes on with its first Op, so no C++ frame is
  // added. Anything unusual goes to calls.cpp: varargs, __call, a stack that must grow, a native
  // that waits or gives too few results, a collection that is due, or the end of the cycles.

#define COUNT_FROM(first)                      \
  (LIKELY(op->count != all_values) ? op->count \
                                   : std::max(0, static_cast<int>(top(vm.thread) - (first))))

// This does a native's work in place, if the function is the one that was guessed, its arguments
// x[0] to x[last] are numbers, and nothing has to happen after it.
#define INLINED(name, last, price, body)                                                \
  {                                                                                     \
    static_assert((last) <= 2, "only the first, middle and last arguments are tested"); \
    const Value* x = &A + 1;                                                            \
    if (UNLIKELY(A != native_value(api::Api::fn_##name) ||                              \
                 !Value::both_numbers(x[0], x[(last) / 2]) || !x[last].is_number() ||   \
                 ((cycles - op->charge - (price)) | vm.meter.bytes_until_gc) < 0)) {    \
      goto call;                                                                        \
    }                                                                                   \
    cycles -= op->charge;                                                               \
    CHARGE(price);                                                                      \
    body;                                                                               \
    set_top(vm.thread, &A + 1);                                                         \
    NEXT;                                                                               \
  }

call_abs:
  INLINED(abs, 0, 0, A = abs(x[0].number()))
call_sgn:
  INLINED(sgn, 0, 0, A = sign(x[0].number()))
call_sqrt:
  INLINED(sqrt, 0, cost::sqrt, A = sqrt(x[0].number()))
call_rnd:
  INLINED(rnd, 0, cost::rnd, A = machine::random_below(vm.machine.ram, x[0].number()))
call_mid:
  A = vm.predeclared[op->offset];
  INLINED(mid, 2, 0, A = middle(x[0].number(), x[1].number(), x[2].number()))
call_pset:
  A = vm.predeclared[op->offset];
  INLINED(pset, 2, 0, pset(vm.machine.ram, x))
call_pget:
  A = vm.predeclared[op->offset];
  INLINED(pget, 1, 0, A = Value::integer(screen_pixel(vm.machine.ram, point_of(x))))
call_sget:
  A = vm.predeclared[op->offset];
  INLINED(sget, 1, 0, A = Value::integer(sheet_pixel(vm.machine.ram, point_of(x))))

call_predeclared:
  A = vm.predeclared[op->offset];
call : {
  Value* function = &A;
  int count = COUNT_FROM(function + 1);
  cycles -= op->charge;
  set_next_op(frame, op + 1);

  if (function->is(Tag::native)) {
    vm.meter.cycles_left = cycles;
    vm.call.set_arguments(function, count);
    const Outcome outcome = vm.natives[function->native_number()](vm.call);
    cycles = vm.meter.cycles_left;
    const int results = static_cast<int>(outcome);
    if (UNLIKELY(results < op->wanted || (results | cycles | vm.meter.bytes_until_gc) < 0)) {
      conclude_native(vm, outcome, op->wanted);
      goto reload;
    }
    r = registers(frame);
    set_top(vm.thread, &A + results);
    NEXT;
  }

  if (LIKELY(function->is(Tag::closure))) {
    Routine& routine = routine_of(function->closure());
    Value* end = function + 1 + routine.frame_size;
    if (LIKELY(!routine.is_vararg && frame->next != nullptr && end <= stack_end(vm.thread) &&
               (cycles | vm.meter.bytes_until_gc) >= 0)) {
      r = function + 1;
      for (; UNLIKELY(count < routine.parameter_count); ++count) r[count] = {};
      vm.thread->ci = frame = frame->next;
      frame->func.p = as_slot(function);
      frame->top.p = as_slot(end);
      frame->nresults = op->wanted;
      op = routine.code.data();
      DISPATCH;
    }
  }
  vm.meter.cycles_left = cycles;
  call_value(vm, function, count, op->wanted);
  goto reload;
}

tail_call:
  cycles -= op->charge;
  SAVE;
  tail_call(vm, &A, COUNT_FROM(&A + 1));
  goto reload;

#define RETURN_TO_CALLER                   \
  vm.thread->ci = frame = frame->previous; \
  r = registers(frame);                    \
  op = next_op(frame);                     \
  DISPATCH

return_none:
  if (UNLIKELY(frame->nresults != 0 || cycles < 0)) goto return_values;
  cycles -= op->charge;
  RETURN_TO_CALLER;
return_one:
  if (UNLIKELY(frame->nresults < all_values || frame->nresults > 1 || cycles < 0)) {
    goto return_values;
  }
  r[-1] = A;
  set_top(vm.thread, r);
  cycles -= op->charge;
  RETURN_TO_CALLER;
return_several:
  if (UNLIKELY(frame->nresults != op->count || cycles < op->charge)) goto return_values;
  for (int index = 0; index < op->count; ++index) r[index - 1] = r[op->a + index];
  vm.meter.cycles_left = cycles - op->charge;
  vm.meter.spend_work(work::visit_slot, op->count);
  cycles = vm.meter.cycles_left;
  RETURN_TO_CALLER;
return_values:
  cycles -= op->charge;
  SAVE;
  return_values(vm, &A, COUNT_FROM(&A));
  goto reload;
}

}  // namespace cantrip::script
