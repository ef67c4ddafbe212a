#include "console/console.h"

#include <utility>

#include "cart/names.h"
#include "console/lifecycle.h"
#include "console/state.h"
#include "console/system.h"
#include "script/memory.h"

namespace cantrip::console {
namespace {

bool shows_menu(const System& system) {
  return system.phase == Phase::paused && system.menu.running_item == 0;
}

void compose_picture(System& system) {
  if (!shows_menu(system)) return;
  system.with_menu = system.shown;
  draw_menu(system, system.with_menu);
}

}  // namespace

Console::Console(cart::Cart cart, Host& host, Settings settings)
    : system_(std::make_unique<System>(std::move(cart), host, std::move(settings))) {
  system_->program = system_->settings.program;
  start_cart(*system_, system_->settings.seed);
}

Console::~Console() = default;

void Console::step(const Input& input) {
  System& system = *system_;
  Clock& clock = system.clock;
  if (!is_interrupted()) {
    system.controls.receive(input, system.machine.ram);
    for (const auto& [pin, value] : input.gpio) {
      system.machine.ram[machine::addr::gpio + pin] = value;
    }
    steer_menu(system);
  }
  if (clock.steps_left == 0) {
    if (!is_interrupted()) begin_frame(system);
    run_frame(system);
    if (is_interrupted()) return;
    if (system.loop_gate == LoopGate::reached) {
      --clock.frame;
      return;
    }
    open_menu_if_requested(system);
    clock.steps_left = static_cast<uint8_t>(clock.steps_per_frame());
  }
  --clock.steps_left;
  compose_picture(system);

  // 22050 samples do not divide into 60 steps, so every other step makes one more.
  system.samples.resize(machine::sample_rate / steps_per_second + clock.steps % 2);
  system.machine.sound.render(system.machine.ram, system.samples, system.phase == Phase::paused);
  if (++clock.steps % steps_per_second == 0) flush_save(system);
}

bool Console::step_start_up() {
  system_->loop_gate = LoopGate::shut;
  step({});
  return std::exchange(system_->loop_gate, LoopGate::open) == LoopGate::reached;
}

int64_t Console::frame() const { return system_->clock.frame; }
bool Console::between_frames() const { return system_->clock.steps_left == 0 && !is_interrupted(); }
int Console::target_rate() const { return system_->clock.target_rate(); }

int64_t Console::seconds() const {
  const Clock& clock = system_->clock;
  return (clock.steps + clock.steps_per_frame()) / steps_per_second;
}

bool Console::reads_devices() const { return has_devices(system_->machine.ram); }
bool Console::locks_pointer() const { return pointer_is_locked(system_->machine.ram); }

Phase Console::phase() const { return system_->phase; }
bool Console::ended() const { return phase() != Phase::running && phase() != Phase::paused; }
const std::optional<Error>& Console::error() const { return system_->error; }

const Picture& Console::picture() const {
  return shows_menu(*system_) ? system_->with_menu : system_->shown;
}
std::span<const int16_t> Console::samples() const { return system_->samples; }
std::span<uint8_t, 0x10000> Console::ram() { return system_->machine.ram.bytes; }

const cart::Cart& Console::cart() const { return system_->cart; }
Fixed Console::cpu_load() const { return system_->clock.run.last_load; }
Fixed Console::memory_kib() const { return script::memory_in_kib(*system_->vm); }

void Console::restart() { start_cart(*system_); }

void Console::restart_first_cart() {
  System& system = *system_;
  if (system.cart.name != system.first.name) {
    // The host's copy has what cstore() has written since. There may be none, as in an archive.
    Result<cart::Cart> found =
        system.host.find_cart(system.first.name, cart::last_part(system.first.name));
    system.set_cart(system.first);
    if (found && found->source == system.first.source) system.cart.rom = found->rom;
  }
  system.parameter = system.settings.parameter;
  system.breadcrumbs.clear();
  start_cart(system);
}

void Console::resume() {
  if (system_->phase == Phase::stopped) system_->phase = Phase::running;
}

void Console::flush_saves() { flush_save(*system_); }

std::vector<uint8_t> Console::save_state() const { return write_state(*system_); }

Status Console::load_state(std::span<const uint8_t> state, StateMatch match) {
  Status status = read_state(*system_, state, match);
  compose_picture(*system_);
  return status;
}

bool Console::is_interrupted() const { return system_->vm->is_interrupted; }

void Console::set_observer(script::Observer* observer) { system_->vm->set_observer(observer); }

}  // namespace cantrip::console
