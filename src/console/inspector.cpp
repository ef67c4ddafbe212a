#include "console/inspector.h"

#include <utility>

#include "console/lifecycle.h"
#include "console/system.h"
#include "console/top_level.h"

namespace cantrip::console {

const cart::Cart& Inspector::first_cart() const { return system_.first; }
const script::SharedProgram& Inspector::program() const { return system_.program; }

// A new thread could have the address of the last, but not its serial number.
uint32_t Inspector::run_number() const {
  const lua::Value root = system_.vm->roots[root::cart_thread];
  return root.is(lua::Tag::thread) ? lua::serial_of(root) : 0;
}

Host& Inspector::host() const { return system_.host; }
machine::Machine& Inspector::machine() const { return system_.machine; }

const Clock& Inspector::clock() const { return system_.clock; }
const lua::Meter& Inspector::meter() const { return system_.vm->meter; }
int64_t Inspector::frame_budget() const { return system_.frame_budget(); }

Fixed Inspector::cpu_since_flip() const {
  return system_.share_of_frame(clock().cycles_spent(meter()) - clock().run.flip_mark);
}

int64_t Inspector::work_of_collecting() const { return system_.vm->work_of_collecting; }

lua::Thread* Inspector::thread() const {
  const int slot = system_.menu.running_item != 0       ? root::menu_thread
                   : system_.script_thread() != nullptr ? root::script_thread
                                                        : root::cart_thread;
  const lua::Value root = system_.vm->roots[slot];
  return root.is(lua::Tag::thread) ? lua::innermost_thread(root.thread()) : nullptr;
}

lua::Thread* Inspector::cart_thread() const {
  const lua::Value root = system_.vm->roots[root::cart_thread];
  return root.is(lua::Tag::thread) ? root.thread() : nullptr;
}

std::vector<lua::Thread*> Inspector::threads() const {
  if (thread() == nullptr) return {};
  std::vector<lua::Thread*> threads = script::suspended_threads(*system_.vm);
  threads.insert(threads.begin(), thread());
  return threads;
}

std::vector<script::StackFrame> Inspector::call_stack(size_t most) const {
  return cantrip::script::call_stack(thread(), most);
}

lua::Value Inspector::globals() const { return system_.vm->globals; }
lua::Value Inspector::predeclared(int function) const { return system_.vm->predeclared[function]; }
lua::Value Inspector::find_object(uint32_t serial) const {
  return script::find_object(*system_.vm, serial);
}
uint32_t Inspector::next_serial() const { return system_.vm->heap.account.next_serial; }
std::vector<script::Variable> Inspector::top_locals() const {
  return console::top_locals(*system_.vm);
}

bool Inspector::abandon_callback() const {
  script::Vm& vm = *system_.vm;
  const std::optional<script::StackFrame> loop = main_loop_frame(vm);
  const bool can_go_on = system_.phase == Phase::running || system_.phase == Phase::failed;
  if (!is_in_main_loop() || !can_go_on || vm.is_interrupted) return false;
  if (system_.menu.running_item != 0 || system_.script_thread() != nullptr) return false;
  if (!loop || !loop->unwind_to_here(thread())) return false;
  vm.failure = {};
  system_.error.reset();
  system_.phase = Phase::running;
  return true;
}

void Inspector::fail(Error error) const {
  system_.error = std::move(error);
  end_cart(system_, Phase::failed);
}

void Inspector::show_screen() const { system_.show_screen(); }

}  // namespace cantrip::console
