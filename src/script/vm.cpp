#include "script/vm.h"

#include <algorithm>
#include <utility>

#include "base/embedded.h"
#include "base/fixed_text.h"
#include "script/errors/failure.h"
#include "script/interpreter/calls.h"
#include "script/interpreter/dispatch.h"
#include "script/interpreter/execute.h"
#include "script/memory.h"

namespace cantrip::script {

EmbeddedFiles script_files();

namespace {

const SharedProgram& prelude() {
  static const SharedProgram program =
      *compile(Source::from_file("prelude.lua", std::string(script_files().files.front().bytes)),
               {.kind = ProgramKind::prelude});
  return program;
}

// Returns whether any number of values wait for the instruction at `position`, with the top at
// their end.
bool has_open_values(const Function& function, int position) {
  while (position > 0 && function.code[position - 1].opcode == Opcode::close) --position;
  if (position == 0) return false;
  const Instruction& last = function.code[position - 1];
  return last.opcode == Opcode::tail_call || last.wanted == all_values;
}

}  // namespace

Vm::Vm(machine::Machine& its_machine, console::System& its_system, const NativeTable& its_natives)
    : machine(its_machine), system(its_system), natives(its_natives) {
  std::transform(event_names.begin(), event_names.end(), event_strings.begin(),
                 [this](std::string_view text) { return heap.string(text); });

  meter.bytes_until_gc = meter.cycles_left = least_gc_interval;
  Thread* root = start(new_closure(module_for(prelude()).routines.front()));
  run(root);
  std::copy_n(stack_begin(root) + 1, helpers.size(), helpers.begin());

  // The cart's objects start from here, whatever the prelude made.
  constexpr uint32_t first_cart_serial = 256;
  heap.account = {.next_serial = first_cart_serial};
  gc_interval = least_gc_interval;
  meter = {.bytes_until_gc = least_gc_interval};
}

void Vm::reset_globals() {
  constexpr uint32_t room = 256;
  globals = heap.new_table(0, room);
  for (const api::ApiFunction& function : api::api_globals()) {
    set(heap, globals, string(function.name), native_value(function.id));
  }
  for (const api::ApiFunction& function : api::api_functions()) {
    predeclared[static_cast<size_t>(function.id)] = native_value(function.id);
  }
  for (const api::GlyphConstant& glyph : api::glyph_constants) {
    set(heap, globals, character(glyph.byte), glyph.value);
  }
  set(heap, globals, string(api::pause_menu_table_name), heap.new_table());
}

Module& Vm::module_for(const SharedProgram& program) {
  for (const std::unique_ptr<Module>& module : modules) {
    if (module->program == program) return *module;
  }
  modules.push_back(std::make_unique<Module>(heap, program));
  if (observer != nullptr) {
    observer->loaded(program);
    modules.back()->set_observer(observer);
  }
  return *modules.back();
}

Closure* Vm::new_closure(Routine& routine) {
  return heap.new_closure(&routine, static_cast<int>(routine.function->upvalues.size()));
}

void Vm::set_observer(Observer* watcher) {
  observer = watcher;
  for (const std::unique_ptr<Module>& module : modules) {
    if (observer != nullptr) observer->loaded(module->program);
    module->set_observer(observer);
  }
}

Thread* Vm::start(Value function, std::span<const Value> arguments) {
  Thread* root = heap.new_thread();
  stack_begin(root)[1] = function;
  begin_thread(*this, root, arguments);
  return root;
}

Stop Vm::run(Thread* root) {
  thread = innermost_thread(root);
  if (info(thread).status != ThreadStatus::running) return Stop::returned;
  info(thread).is_interrupted = false;
  if (!is_running_tool && std::exchange(is_interrupted, false)) {
    has_shown_instruction_ = next_op(thread->ci)->kind == OpKind::observe;
  } else if (meter.cycles_left < 0) {
    return Stop::out_of_cycles;
  }
  stop = Stop::none;
  if (!meter.is_overdrawn()) meter.work_until_failure = meter.work_left + work::overdraft;
  if (interpreter == Interpreter::fast) {
    dispatch(*this);
  } else {
    interpret(*this);
  }
  if (meter.is_overdrawn()) fail_too_slow(*this);
  meter.work_until_failure = work::overdraft;
  return stop;
}

bool Vm::notify_observer() {
  if (!is_running_tool && std::exchange(has_shown_instruction_, false)) return true;
  Frame* frame = thread->ci;
  const Routine& routine = routine_of(frame);
  const bool goes_on = observer->executing(*routine.module->program, *routine.function,
                                           current_instruction(frame), {thread, frame});
  if (goes_on || is_running_tool) return true;
  set_next_op(frame, next_op(frame) - 1);
  // The dispatch loop lets the top go stale, and a state or a collection may now depend on it.
  if (!has_open_values(*routine.function, next_position(frame))) set_top(thread, frame_end(frame));
  is_interrupted = info(thread).is_interrupted = true;
  stop = Stop::interrupted;
  return false;
}

std::optional<Fixed> Vm::number_in_text(std::string_view text) {
  return meter.spend_work(work::parse_digit, std::ssize(text)) ? parse_number(text) : std::nullopt;
}

Value Vm::new_character(uint8_t code) {
  const Meter before = meter;
  const char text = static_cast<char>(code);
  characters[code] = heap.string({&text, 1});
  meter = before;
  return characters[code];
}

}  // namespace cantrip::script
