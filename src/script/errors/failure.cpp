#include "script/errors/failure.h"

#include <algorithm>

#include "base/concat.h"
#include "script/errors/variable_names.h"
#include "script/inspect.h"
#include "script/interpreter/calls.h"

namespace cantrip::script {
namespace {

// The thread's top may be stale, so it is raised to keep all the frame's values alive for the
// traceback.
void record(Vm& vm, std::string message, std::string suggestion) {
  set_top(vm.thread, frame_end(vm.thread->ci));
  vm.failure = {std::move(message), std::move(suggestion), vm.thread};
}

void stop_cart(Vm& vm) {
  info(vm.thread).status = ThreadStatus::dead;
  vm.stop = Stop::failed;
}

void fail(Vm& vm, std::string message, std::string suggestion) {
  record(vm, std::move(message), std::move(suggestion));
  if (info(vm.thread).resumer == nullptr) return stop_cart(vm);
  if (vm.observer != nullptr) vm.observer->caught(vm.failure.message);

  // The message names no file, since a path would make what the cart does depend on where it is
  // kept.
  const std::vector<StackFrame> frames = call_stack(vm.thread, 1);
  const int line = frames.empty() ? 0 : frames.front().line();
  const Value text = vm.string(concat("[string \"cart\"]:", line, ": ", vm.failure.message));
  vm.failure = {};
  vm.meter.spend_work(work::word_error);
  vm.meter.spend_work(work::scan_byte, std::ssize(text.text()));
  fail_coroutine(vm, text);
}

// A cart that catches an error can read its message, which must then be just what PICO-8 gives.
bool is_caught(const Vm& vm) { return info(vm.thread).resumer != nullptr; }

std::optional<ComputedField> find_computed_field(const Vm& vm, Operand operand) {
  return is_caught(vm) ? std::nullopt : computed_field_of(vm, vm.thread->ci, operand);
}

std::optional<VariableName> find_name(Vm& vm, Operand operand) {
  vm.meter.spend_work(work::search_instruction, std::ssize(routine_of(vm.thread->ci).code));
  if (const std::optional<ComputedField> field = find_computed_field(vm, operand)) {
    return VariableName{"field", field->code};
  }
  return name_of(vm.thread->ci, operand);
}

// Returns what may explain a nil: the key that found nothing, a global that _ENV hides, or a "did
// you mean". The search is slow, so it is skipped when the cart itself will catch the error.
std::string hint_for(Vm& vm, Value value, Operand operand) {
  if (!value.is_nil() || is_caught(vm)) return {};
  const std::optional<VariableName> name = find_name(vm, operand);
  if (!name) return {};
  if (const std::optional<ComputedField> field = find_computed_field(vm, operand)) {
    return field->key_values;
  }
  if (name->kind == "global" && !raw_field(vm.globals, name->name).is_nil()) {
    return concat("a local _ENV hides the global '", name->name, "'");
  }
  const std::optional<std::string> meant = intended_name(vm, vm.thread->ci, *name);
  return meant ? concat("'", name->name, "' is nil; did you mean '", *meant, "'?") : std::string{};
}

}  // namespace

void fail(Vm& vm, std::string message) { fail(vm, std::move(message), {}); }

void fail_fatally(Vm& vm, std::string message) {
  record(vm, std::move(message), {});
  stop_cart(vm);
}

void fail_out_of_memory(Vm& vm) { fail_fatally(vm, "out of memory"); }

void fail_too_slow(Vm& vm) {
  fail_fatally(vm, "too much work in one frame, in code that cannot be paused");
}

void warn_of_guess(Vm& vm, const std::string& message) {
  const std::vector<StackFrame> frames = call_stack(vm.thread, 1);
  const std::string place =
      frames.empty() ? ""
                     : concat(frames.front().place().file, ":", frames.front().place().line, ": ");
  vm.warn(concat(place, message, "; the cart goes on, but PICO-8 may stop here"));
}

void fail_with_nil_hint(Vm& vm, std::string message, Value value, Operand operand) {
  fail(vm, std::move(message), hint_for(vm, value, operand));
}

void fail_operand(Vm& vm, std::string_view action, Value value, Operand operand) {
  const std::string what = concat("a ", type_name(value), " value");
  const std::optional<VariableName> name = find_name(vm, operand);
  fail_with_nil_hint(
      vm,
      name ? concat("attempt to ", action, " ", name->kind, " '", name->name, "' (", what, ")")
           : concat("attempt to ", action, " ", what),
      value, operand);
}

void fail_call(Vm& vm, Value function) {
  const Instruction& instruction = current_instruction(vm.thread->ci);
  fail_operand(vm, "call", function,
               instruction.opcode == Opcode::iterate ? Operand{} : Operand::reg(instruction.a));
}

// Lua does not say which variable was nil, so the suggestion does.
void fail_comparison(Vm& vm, Value left, Value right) {
  const Instruction& instruction = current_instruction(vm.thread->ci);
  const Value culprit = left.is_nil() ? left : right;
  const Operand operand = left.is_nil() ? instruction.b : instruction.c;
  std::string suggestion = hint_for(vm, culprit, operand);
  if (culprit.is_nil() && (suggestion.empty() || find_computed_field(vm, operand))) {
    if (const auto name = find_name(vm, operand)) {
      suggestion = concat(name->kind, " '", name->name, "' is nil", suggestion.empty() ? "" : "; ",
                          suggestion);
    }
  }
  fail(vm,
       type_name(left) == type_name(right)
           ? concat("attempt to compare two ", type_name(left), " values")
           : concat("attempt to compare ", type_name(left), " with ", type_name(right)),
       std::move(suggestion));
}

}  // namespace cantrip::script
