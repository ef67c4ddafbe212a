#include "script/vm.h"

#include <algorithm>

#include "base/embedded.h"
#include "base/fixed_text.h"
#include "script/errors/failure.h"
#include "script/interpreter/calls.h"
#include "script/interpreter/dispatch.h"
#include "script/memory.h"

namespace cantrip {

EmbeddedFiles script_files();

namespace {

const SharedProgram& prelude() {
  static const SharedProgram program =
      *compile(Source::from_file("prelude.lua", std::string(script_files().files.front().bytes)),
               {.kind = ProgramKind::prelude});
  return program;
}

}  // namespace

Vm::Vm(Machine& its_machine, System& its_system, const NativeTable& its_natives)
    : machine(its_machine), system(its_system), natives(its_natives) {
  std::transform(event_names.begin(), event_names.end(), event_strings.begin(),
                 [this](std::string_view text) { return heap.string(text); });

  heap.account.allowance = meter.cycles_left = least_allowance;
  Thread* root = start(new_closure(module_for(prelude()).routines.front()));
  run(root);
  std::copy_n(stack_begin(root) + 1, helpers.size(), helpers.begin());

  // The cart's objects start from here, whatever the prelude made.
  constexpr uint32_t first_cart_serial = 256;
  heap.account = {least_allowance, first_cart_serial};
  full_allowance = least_allowance;
  meter = {};
}

void Vm::reset_globals() {
  constexpr uint32_t room = 256;
  globals = heap.new_table(0, room);
  for (const ApiFunction& function : api_globals()) {
    set(heap, globals, string(function.name), native_value(function.id));
  }
  for (const ApiFunction& function : api_functions()) {
    predeclared[static_cast<size_t>(function.id)] = native_value(function.id);
  }
  for (const GlyphConstant& glyph : glyph_constants) {
    set(heap, globals, character(glyph.byte), glyph.value);
  }
  set(heap, globals, string(pause_menu_table_name), heap.new_table());
}

Module& Vm::module_for(const SharedProgram& program) {
  for (const std::unique_ptr<Module>& module : modules) {
    if (module->program == program) return *module;
  }
  modules.push_back(std::make_unique<Module>(heap, program));
  if (observer != nullptr) {
    modules.back()->set_observed(true);
    observer->loaded(program);
  }
  return *modules.back();
}

Closure* Vm::new_closure(Routine& routine) {
  return heap.new_closure(&routine, static_cast<int>(routine.function->upvalues.size()));
}

void Vm::set_observer(Observer* watcher) {
  observer = watcher;
  for (const std::unique_ptr<Module>& module : modules) {
    module->set_observed(observer != nullptr);
    if (observer != nullptr) observer->loaded(module->program);
  }
}

Thread* Vm::start(Value function, std::span<const Value> arguments) {
  Thread* root = heap.new_thread();
  stack_begin(root)[1] = function;
  begin_thread(*this, root, arguments);
  return root;
}

Stop Vm::run(Thread* root) {
  for (thread = root; info(thread).status == ThreadStatus::normal;) {
    thread = top(thread)[-1].thread();
  }
  if (info(thread).status != ThreadStatus::running) return Stop::returned;
  if (meter.cycles_left < 0) return Stop::out_of_cycles;
  stop = Stop::none;
  if (heap.patience() >= 0) heap.set_patience(Heap::least_patience + meter.work_left);
  dispatch(*this);
  if (heap.patience() < 0) fail_too_slow(*this);
  heap.set_patience(Heap::least_patience);
  return stop;
}

std::optional<Fixed> Vm::number_in_text(std::string_view text) {
  constexpr int work_per_character = 3;
  return endure(work_per_character * std::ssize(text)) ? parse_number(text) : std::nullopt;
}

Value Vm::new_character(uint8_t code) {
  const Account account = heap.account;
  const char text = static_cast<char>(code);
  characters[code] = heap.string({&text, 1});
  heap.account = account;
  return characters[code];
}

}  // namespace cantrip
