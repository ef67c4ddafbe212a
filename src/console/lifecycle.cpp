#include "console/lifecycle.h"

#include <algorithm>
#include <utility>

#include "cart/cart_file.h"
#include "console/save_file.h"
#include "machine/random.h"
#include "script/errors/traceback.h"
#include "script/memory.h"

namespace cantrip::console {
namespace {

void fail(System& system, Error error) {
  if (error.place.file.empty()) error.place.file = system.cart.name;
  system.error = std::move(error);
  end_cart(system, Phase::failed);
}

void grant_frame(System& system, int64_t cycles, int64_t work) {
  lua::Meter& meter = system.vm->meter;
  system.clock.set_cycles_left(meter, std::min<int64_t>(meter.cycles_left, 0) + cycles);
  meter.work_left = work;
  system.this_frame = {};
}

// Ends a frame whose cycles ran out before any flip. While the main loop is in a slow pass, the old
// picture stays up, but only for so many frames, since the pass may never end.
void end_unflipped_frame(System& system) {
  constexpr int longest_hold = 30;
  Clock::Run& run = system.clock.run;
  if (run.holding && run.frames_held < longest_hold) {
    ++run.frames_held;
    return;
  }
  if (!run.drawing) system.show_screen();
  if (!run.holding) system.clock.advance_time();
}

bool is_in_menu_callback(const System& system) {
  return system.phase == Phase::paused && system.menu.running_item != 0;
}

void run_menu_callback(System& system) {
  lua::Thread* thread = system.vm->roots[root::menu_thread].thread();
  const script::Stop stop = system.vm->run(thread);
  if (stop == script::Stop::failed) return fail(system, script::describe_failure(*system.vm));
  if (stop == script::Stop::returned) {
    finish_menu_callback(system, lua::top(thread) > lua::stack_begin(thread) + 1 &&
                                     lua::stack_begin(thread)[1].is_true());
  }
  handle_request(system);
}

}  // namespace

void reset_registers(System& system) {
  const Fixed seed = Fixed::from_raw(machine::next_random(system.machine.ram));
  system.machine.reset_registers();
  machine::seed_random(system.machine.ram, seed);
}

void start_cart(System& system, std::optional<Fixed> seed) {
  flush_save(system);
  system.save = {};
  reset_registers(system);
  if (seed) machine::seed_random(system.machine.ram, *seed);
  std::copy(system.cart.rom.begin(), system.cart.rom.end(), system.machine.ram.at(0));
  system.machine.sound.stop_all();
  system.menu = {};
  system.phase = Phase::running;
  system.error.reset();

  script::Vm& vm = *system.vm;
  vm.roots = {};
  vm.failure = {};
  // The frame that was interrupted is begun again.
  if (std::exchange(vm.is_interrupted, false) && system.clock.frame > 0) --system.clock.frame;
  const bool is_restart = vm.globals != nullptr;
  vm.reset_globals();
  // Collecting now keeps the code of earlier carts from piling up, in memory and in states.
  if (is_restart) script::collect(vm);
  if (system.settings.system_program) {
    lua::set(vm.heap, vm.globals, vm.string("host"), script::native_value(script::Internal::host));
  }
  system.clock.run = {};
  system.clock.set_cycles_left(vm.meter, 0);
  system.clock.mark(vm.meter);

  // A program from an old state keeps its old meaning only until the cart restarts.
  if (system.program == nullptr || system.program->options.revision != lang::language_revision) {
    Result<script::SharedProgram> compiled =
        script::compile(system.cart.source, {.replaced_names = system.settings.replaced_names});
    if (!compiled) return fail(system, compiled.error());
    system.program = *compiled;
  }
  if (const std::optional<Error>& error = system.program->tolerated) {
    system.warn(Error{error->place, error->message + "; the cart is played anyway"}.describe());
  }
  // A cart's only outer variable is _ENV, and only if it assigns to that.
  const auto environment = [&vm](const std::string&) { return vm.heap.new_upvalue(vm.globals); };
  vm.roots[root::cart_thread] = vm.start(vm.load(system.program, environment));
}

void end_cart(System& system, Phase phase) {
  if (phase != Phase::shut_down || !system.clock.run.holding) system.show_screen();
  system.phase = phase;
  flush_save(system);
}

void begin_frame(System& system) {
  ++system.clock.frame;
  if (system.phase != Phase::running && !is_in_menu_callback(system)) return;
  if (system.script_thread() != nullptr) {
    return grant_frame(system, Clock::cycles_per_second,
                       work::per_cycle * Clock::cycles_per_second);
  }
  grant_frame(system, system.frame_budget(), work::per_frame * system.settings.cpu_scale);
  if (is_in_menu_callback(system) || !system.clock.run.holds_input()) {
    system.controls.sample(system.machine.ram);
  }
}

void run_frame(System& system) {
  if (is_in_menu_callback(system)) return run_menu_callback(system);
  if (system.phase != Phase::running) return;

  const int slot = system.script_thread() != nullptr ? root::script_thread : root::cart_thread;
  switch (system.vm->run(system.vm->roots[slot].thread())) {
    case script::Stop::failed:
      return fail(system, script::describe_failure(*system.vm));
    case script::Stop::returned:
      return end_cart(system, Phase::finished);
    case script::Stop::out_of_cycles:
      return end_unflipped_frame(system);
    default:
      return handle_request(system);
  }
}

void handle_request(System& system) {
  switch (std::exchange(system.request, Request::none)) {
    case Request::flip:
      if (system.phase == Phase::running) system.host.flipped(system.shown);
      return;
    case Request::restart:
      return start_cart(system);
    case Request::stop:
      return end_cart(system, Phase::stopped);
    case Request::finish:
      return end_cart(system, Phase::finished);
    case Request::shut_down:
      return end_cart(system, Phase::shut_down);
    case Request::pause:
      if (system.phase == Phase::running) open_menu(system);
      return;
    default:
      return;
  }
}

bool request_go_back(System& system) {
  if (system.breadcrumbs.empty()) return false;
  const Breadcrumb& crumb = system.breadcrumbs.back();
  Result<cart::Cart> found =
      system.host.find_cart(crumb.cart_name, cart::last_part(crumb.cart_name));
  if (!found && crumb.cart_name != system.first.name) {
    system.warn("go_back", found.error());
    return false;
  }
  system.set_cart(found ? std::move(*found) : system.first);
  system.parameter = crumb.parameter;
  system.breadcrumbs.pop_back();
  system.request = Request::restart;
  return true;
}

SaveData cartdata_in_ram(System& system) {
  SaveData data;
  std::copy_n(system.machine.ram.at(machine::addr::cart_data), data.size(), data.begin());
  return data;
}

void flush_save(System& system) {
  if (system.save.id.empty()) return;
  const SaveData now = cartdata_in_ram(system);
  const SaveSlots changed =
      differing_slots(now, system.cartdata_at_load.value_or(system.save.stored));
  if (changed.any()) {
    const Status written = system.host.write_save(system.save.id, now, changed);
    if (!written) return system.warn("cartdata", written.error());
  }
  system.save.stored = now;
  system.cartdata_at_load.reset();
}

}  // namespace cantrip::console
