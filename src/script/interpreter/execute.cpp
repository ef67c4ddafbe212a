#include "script/interpreter/execute.h"

#include <algorithm>
#include <array>

#include "base/concat.h"
#include "machine/machine.h"
#include "script/convert.h"
#include "script/costs.h"
#include "script/errors/failure.h"
#include "script/interpreter/calls.h"
#include "script/interpreter/iterators.h"
#include "script/interpreter/strings.h"
#include "script/memory.h"

namespace cantrip::script {
namespace {

constexpr int longest_index_chain = 100;

bool is_text(Value value) { return value.is_string() || value.is_number(); }

// One instruction in progress.
class Execution {
 public:
  explicit Execution(Vm& vm)
      : vm_(vm),
        frame_(vm.thread->ci),
        registers_(registers(frame_)),
        module_(*routine_of(frame_).module),
        instruction_(current_instruction(frame_)) {}

  void run();
  void finish(Value result);

 private:
  Value value_of(Operand operand) const {
    return operand.is_register() ? registers_[operand.value]
                                 : constant_value(operand, module_.strings);
  }
  Value b() const { return value_of(instruction_.b); }
  Value c() const { return value_of(instruction_.c); }
  Value* a() const { return registers_ + instruction_.a; }
  int count_from(const Value* first) const {
    if (instruction_.count != all_values) return instruction_.count;
    return std::max(0, static_cast<int>(top(vm_.thread) - first));
  }

  Value& upvalue() const { return variable_of(upvalues_of(closure_of(frame_))[instruction_.x]); }
  std::optional<Fixed> number_in(Value value) const { return vm_.number_in(value); }

  bool try_metamethod(Event event, Value left, Value right);
  void collect_if_needed();
  void pay();
  void take_jump();
  void call(Value* function);
  void get_index(Value object, Value key);
  void set_index(Value object, Value key, Value value);
  void binary();
  void unary();
  void join();
  void join_with_metamethods(std::span<const Value> parts);
  void primitive();
  void equal();
  void order();
  void for_prepare();
  void for_loop();
  void iterate();
  void iterate_loop();
  void set_list();
  void vararg();
  void closure();

  Vm& vm_;
  Frame* frame_;
  Value* registers_;
  Module& module_;
  const Instruction& instruction_;
};

void Execution::run() {
  switch (instruction_.opcode) {
    case Opcode::move:
      return finish(b());
    case Opcode::get_upvalue:
      return finish(upvalue());
    case Opcode::set_upvalue:
      upvalue() = *a();
      return;
    case Opcode::get_predeclared:
      return finish(vm_.predeclared[instruction_.x]);
    case Opcode::set_predeclared:
      vm_.predeclared[instruction_.x] = *a();
      return;
    case Opcode::get_globals:
      return finish(vm_.globals);
    case Opcode::get_global:
      return get_index(vm_.globals, c());
    case Opcode::set_global:
      return set_index(vm_.globals, c(), *a());
    case Opcode::get_index:
      return get_index(b(), c());
    case Opcode::set_index:
      return set_index(b(), c(), *a());
    case Opcode::get_method:
      a()[1] = b();
      return get_index(a()[1], c());
    case Opcode::new_table:
      *a() = vm_.heap.new_table(instruction_.x, instruction_.count);
      return collect_if_needed();
    case Opcode::set_list:
      return set_list();
    case Opcode::binary:
      return binary();
    case Opcode::unary:
      return unary();
    case Opcode::concat:
      return join();
    case Opcode::primitive:
      return primitive();
    case Opcode::jump:
      return take_jump();
    case Opcode::jump_if_true:
      return finish(b());
    case Opcode::jump_if_equal:
      return equal();
    case Opcode::jump_if_less:
    case Opcode::jump_if_less_equal:
      return order();
    case Opcode::for_prepare:
      return for_prepare();
    case Opcode::for_loop:
      return for_loop();
    case Opcode::iterate:
      return iterate();
    case Opcode::iterate_loop:
      return iterate_loop();
    case Opcode::call:
      return call(a());
    case Opcode::call_predeclared:
      *a() = vm_.predeclared[instruction_.x];
      return call(a());
    case Opcode::tail_call:
      pay();
      return tail_call(vm_, a(), count_from(a() + 1));
    case Opcode::return_values:
      pay();
      return return_values(vm_, a(), count_from(a()));
    case Opcode::vararg:
      return vararg();
    case Opcode::closure:
      return closure();
    case Opcode::close:
      return close_upvalues(vm_.thread, a());
  }
}

void Execution::finish(Value result) {
  if (instruction_.is_jump()) {
    if (result.is_true() == (instruction_.variant != 0)) take_jump();
  } else if (instruction_.opcode != Opcode::set_index &&
             instruction_.opcode != Opcode::set_global) {
    *a() = result;
  }
}

bool Execution::try_metamethod(Event event, Value left, Value right) {
  Value handler = vm_.metamethod(left, event);
  if (handler.is_nil()) handler = vm_.metamethod(right, event);
  if (handler.is_nil()) return false;
  call_metamethod(vm_, handler, {left, right});
  return true;
}

void Execution::collect_if_needed() {
  set_top(vm_.thread, registers_ + instruction_.live);
  collect_if_due(vm_);
}

void Execution::pay() { vm_.meter.cycles_left -= instruction_.cost_before + instruction_.cost; }

// Every loop has a backward jump, so that is where the cycles are tested.
void Execution::take_jump() {
  const Routine& routine = routine_of(frame_);
  const bool is_backward = instruction_.x < next_position(frame_);
  pay();
  vm_.meter.cycles_left += routine.function->code[instruction_.x].cost_before;
  set_next_op(frame_, &routine.code[instruction_.x]);
  if (is_backward && vm_.meter.cycles_left < 0) {
    set_top(vm_.thread, registers_ + instruction_.live);
    vm_.stop = Stop::out_of_cycles;
  }
}

void Execution::call(Value* function) {
  pay();
  call_value(vm_, function, count_from(function + 1), instruction_.wanted);
}

void Execution::get_index(Value object, Value key) {
  for (int depth = 0; depth < longest_index_chain; ++depth) {
    if (object.is_string()) {
      vm_.meter.charge(cost::string_index);
      return finish(character_at(vm_, object.text(), number_in(key).value_or(Fixed{}).to_int()));
    }
    if (!object.is_table()) {
      return fail_operand(vm_, "index", object, depth == 0 ? instruction_.b : Operand{});
    }
    const Value value = get(object.table(), key);
    const Value handler = value.is_nil() ? vm_.metamethod(object, Event::index) : Value{};
    if (handler.is_nil()) return finish(value);
    if (handler.is_function()) return call_metamethod(vm_, handler, {object, key});
    object = handler;
  }
  fail(vm_, "loop in gettable");
}

void Execution::set_index(Value object, Value key, Value value) {
  for (int depth = 0; depth < longest_index_chain; ++depth) {
    if (!object.is_table()) {
      return fail_operand(vm_, "index", object, depth == 0 ? instruction_.b : Operand{});
    }
    const Value handler = vm_.metamethod(object, Event::new_index);
    if (handler.is_nil() || !get(object.table(), key).is_nil()) {
      if (key.is_nil()) return fail(vm_, "table index is nil");
      const int64_t bytes_until_gc = vm_.meter.bytes_until_gc;
      set(vm_.heap, object.table(), key, value);
      if (vm_.meter.bytes_until_gc != bytes_until_gc) collect_if_needed();
      return;
    }
    if (handler.is_function()) return call_metamethod(vm_, handler, {object, key, value});
    object = handler;
  }
  fail(vm_, "loop in settable");
}

void Execution::binary() {
  const auto op = static_cast<BinaryOperator>(instruction_.variant);
  const std::optional<Fixed> left = number_in(b());
  const std::optional<Fixed> right = number_in(c());
  if (left && right) {
    if (op == BinaryOperator::power) vm_.meter.charge(cost::of_power(*right));
    return finish(calculate(op, *left, *right));
  }
  if (try_metamethod(event_of(op), b(), c())) return;
  const Operand culprit = left ? instruction_.c : instruction_.b;
  fail_operand(vm_, "perform arithmetic on", value_of(culprit), culprit);
}

void Execution::unary() {
  const auto op = static_cast<UnaryOperator>(instruction_.variant);
  const Value operand = b();
  if (op == UnaryOperator::logical_not) return finish(Value::boolean(!operand.is_true()));
  if (op == UnaryOperator::length) {
    if (try_metamethod(Event::length, operand, operand)) return;
    if (operand.is_table()) return finish(Value::integer(length(operand.table())));
    if (operand.is_string()) return finish(Value::integer(std::ssize(operand.text())));
    return fail_operand(vm_, "get length of", operand, instruction_.b);
  }

  const std::optional<Fixed> number = number_in(operand);
  if (!number) {
    if (try_metamethod(event_of(op), operand, operand)) return;
    return fail_operand(vm_, "perform arithmetic on", operand, instruction_.b);
  }
  const machine::Ram& ram = vm_.machine.ram;
  switch (op) {
    case UnaryOperator::negate:
      return finish(-*number);
    case UnaryOperator::bit_not:
      return finish(~*number);
    case UnaryOperator::peek:
      return finish(Value::integer(ram.peek(number->to_int())));
    case UnaryOperator::peek2:
      return finish(Value::integer(ram.peek2(number->to_int())));
    default:
      return finish(Fixed{ram.peek4(number->to_int())});
  }
}

void Execution::join() {
  const std::span<const Value> parts{registers_ + instruction_.b.value,
                                     static_cast<size_t>(instruction_.count)};
  std::string& text = vm_.scratch;
  text.clear();
  for (const Value part : parts) {
    if (part.is_string()) {
      text += part.text();
    } else if (part.is_number()) {
      text += to_string(part.number());
    } else {
      return join_with_metamethods(parts);
    }
    if (std::ssize(text) > vm_.memory_limit) return fail_out_of_memory(vm_);
  }
  vm_.meter.charge(std::ssize(text) / cost::characters_per_concat_cycle);
  *a() = vm_.string(text);
  collect_if_needed();
}

void Execution::join_with_metamethods(std::span<const Value> parts) {
  if (parts.size() == 2 && try_metamethod(Event::concat, parts[0], parts[1])) return;
  const auto has_handler = [this](Value part) {
    return !vm_.metamethod(part, Event::concat).is_nil();
  };
  if (std::any_of(parts.begin(), parts.end(), has_handler)) {
    const std::vector<Value> off_stack(parts.begin(), parts.end());
    return call_metamethod(vm_, vm_.helper(Helper::concat), off_stack);
  }
  // Lua works from the right, two at a time, and blames the left one of a pair first.
  int culprit = static_cast<int>(parts.size()) - 1;
  if (!is_text(parts[culprit - 1])) --culprit;
  while (is_text(parts[culprit])) --culprit;
  fail_operand(vm_, "concatenate", parts[culprit], Operand::reg(instruction_.b.value + culprit));
}

void Execution::primitive() {
  std::array<Value, 3> slots = {Value{}, b(), c()};
  vm_.call.set_arguments(slots.data(), instruction_.count);
  if (vm_.natives[instruction_.variant](vm_.call) != Outcome{0}) finish(slots[0]);
}

// As in Lua 5.2, __eq is called only if both tables have the same one.
void Execution::equal() {
  const Value left = b();
  const Value right = c();
  if (vm_.equal(left, right)) return finish(Value::boolean(true));
  const Value handler = vm_.metamethod(left, Event::equal);
  if (handler.is_nil() || handler != vm_.metamethod(right, Event::equal)) return finish({});
  call_metamethod(vm_, handler, {left, right});
}

void Execution::order() {
  const Value left = b();
  const Value right = c();
  const bool is_strict = instruction_.opcode == Opcode::jump_if_less;
  const auto conclude = [&](auto x, auto y) { finish(Value::boolean(is_strict ? x < y : x <= y)); };
  if (Value::both_numbers(left, right)) return conclude(left.number(), right.number());
  if (left.is_string() && right.is_string()) {
    const auto bytes = std::min(std::ssize(left.text()), std::ssize(right.text()));
    if (!vm_.meter.spend_work(work::compare_byte, bytes)) return;
    return conclude(left.text(), right.text());
  }

  if (try_metamethod(is_strict ? Event::less : Event::less_equal, left, right)) return;
  Value less = vm_.metamethod(right, Event::less);
  if (less.is_nil()) less = vm_.metamethod(left, Event::less);
  if (!less.is_nil()) {
    return call_metamethod(vm_, vm_.helper(Helper::not_less), {less, left, right});
  }
  fail_comparison(vm_, left, right);
}

void Execution::for_prepare() {
  static constexpr std::array<std::string_view, 3> names = {"initial value", "limit", "step"};
  Value* loop = a();
  for (int index = 0; index < std::ssize(names); ++index) {
    const std::optional<Fixed> number = number_in(loop[index]);
    if (!number) {
      return fail_with_nil_hint(vm_, concat("'for' ", names[index], " must be a number"),
                                loop[index], Operand::reg(instruction_.a + index));
    }
    loop[index] = *number;
  }
  loop[3] = loop[0];
  if (!within_limit(loop[0].number().raw, loop[1].number(), loop[2].number())) take_jump();
}

// The sum is wider than a number, so that a loop up to 32767 ends and does not wrap.
void Execution::for_loop() {
  Value* loop = a();
  const int64_t counter = int64_t{loop[0].number().raw} + loop[2].number().raw;
  if (!within_limit(counter, loop[1].number(), loop[2].number())) return;
  loop[0] = loop[3] = Fixed::from_raw(counter);
  take_jump();
}

void Execution::iterate() {
  pay();
  Value* loop = a();
  const auto position = [loop] { return position_after(loop[1].table(), loop[2]); };
  if (iterate_in_place(vm_.meter, loop, instruction_.wanted, position, [](int) {})) return;
  std::copy_n(loop, 3, loop + 3);
  call_value(vm_, loop + 3, 2, instruction_.wanted);
}

void Execution::iterate_loop() {
  Value* loop = a();
  if (loop[3].is_nil()) return;
  loop[2] = loop[3];
  take_jump();
}

void Execution::set_list() {
  if (!a()->is_table()) return fail_operand(vm_, "index", *a(), {});
  Table* table = a()->table();
  const int count = count_from(a() + 1);
  const auto last = static_cast<uint32_t>(instruction_.x + count - 1);
  if (last > table->alimit && table->alimit < max_array_size) {
    resize(vm_.heap, table, last, node_count(table));
  }
  for (int index = 0; index < count; ++index) {
    set(vm_.heap, table, instruction_.x + index, a()[1 + index]);
  }
  collect_if_needed();
}

void Execution::vararg() {
  const int extra = frame_->u.l.nextraargs;
  const int count = instruction_.wanted == all_values ? extra : instruction_.wanted;
  Value* first = a();
  if (!reserve_stack(vm_, vm_.thread, first, count)) return fail_out_of_memory(vm_);
  const Value* values = registers(frame_) - 1 - extra;
  for (int index = 0; index < count; ++index) {
    first[index] = index < extra ? values[index] : Value{};
  }
  set_top(vm_.thread, first + count);
  vm_.meter.spend_work(work::visit_slot, count);
}

void Execution::closure() {
  Routine& routine = module_.routines[instruction_.x];
  const std::vector<Function::Upvalue>& wanted = routine.function->upvalues;
  const auto captured = [&](size_t index) {
    return wanted[index].from_register
               ? vm_.heap.capture(vm_.thread, registers_ + wanted[index].index)
               : upvalues_of(closure_of(frame_))[wanted[index].index];
  };

  // Each capture searches the open upvalues, of which this frame has at most one to a register.
  vm_.meter.spend_work(work::visit_slot, std::ssize(wanted) * routine_of(frame_).frame_size);
  bool is_same = routine.last_closure != nullptr;
  for (size_t index = 0; is_same && index < wanted.size(); ++index) {
    is_same = upvalues_of(routine.last_closure)[index] == captured(index);
  }
  if (!is_same) {
    routine.last_closure = vm_.new_closure(routine);
    for (size_t index = 0; index < wanted.size(); ++index) {
      upvalues_of(routine.last_closure)[index] = captured(index);
    }
  }
  *a() = routine.last_closure;
  collect_if_needed();
}

}  // namespace

void execute(Vm& vm) { Execution(vm).run(); }

void interpret(Vm& vm) {
  while (vm.stop == Stop::none) {
    Frame* frame = vm.thread->ci;
    const bool is_observed = next_op(frame)->kind == OpKind::observe;
    set_next_op(frame, next_op(frame) + 1);
    if (!is_observed || vm.notify_observer()) execute(vm);
  }
}

void finish_instruction(Vm& vm, Value result) { Execution(vm).finish(result); }

}  // namespace cantrip::script
