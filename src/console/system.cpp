#include "console/system.h"

#include <algorithm>

#include "base/concat.h"
#include "machine/display.h"

namespace cantrip::console {

const script::NativeTable& native_table() {
  static constexpr script::NativeTable table = [] {
    script::NativeTable entries{};
#define CANTRIP_API(number, name, ...) entries[number] = natives::api_##name;
#include "api/functions.def"
#undef CANTRIP_API
#define CANTRIP_INTERNAL(number, name) entries[number] = natives::internal_##name;
    CANTRIP_INTERNAL_NATIVES(CANTRIP_INTERNAL)
#undef CANTRIP_INTERNAL
    return entries;
  }();
  return table;
}

System::System(cart::Cart first_cart, Host& its_host, Settings its_settings)
    : host(its_host),
      settings(std::move(its_settings)),
      vm(make_vm()),
      first(first_cart),
      cart(std::move(first_cart)) {
  constexpr int largest_cpu_scale = 1 << 20;
  settings.cpu_scale = std::clamp(settings.cpu_scale, 1, largest_cpu_scale);
  parameter = settings.parameter;
}

void System::warn(const std::string& text) {
  constexpr size_t most_warnings = 100;
  if (warnings.size() == most_warnings ||
      std::find(warnings.begin(), warnings.end(), text) != warnings.end()) {
    return;
  }
  warnings.push_back(text);
  host.warn(text);
}

void System::warn(std::string_view call, const Error& reason) {
  warn(concat(call, ": ", reason.describe()));
}

std::unique_ptr<script::Vm> System::make_vm() {
  auto made = std::make_unique<script::Vm>(machine, *this, native_table());
  if (settings.reference_interpreter) made->interpreter = script::Interpreter::reference;
  made->warn = [this](const std::string& text) { warn(text); };
  // Some of PICO-8's sizes are inferred, so a count that is a little too high must not end a game.
  if (!settings.strict_memory) made->memory_limit += script::pico8_memory_limit / 4;
  return made;
}

void System::show_screen() { machine::present(machine.ram, shown); }

Fixed System::share_of_frame(int64_t cycles) const {
  const int64_t budget = Clock::cycles_per_second / clock.target_rate();
  const int64_t scaled = std::clamp<int64_t>(cycles / settings.cpu_scale, 0, budget * INT16_MAX);
  return Fixed::from_raw(scaled * Fixed::one / budget);
}

lua::Thread* System::script_thread() const {
  const lua::Value root = vm->roots[root::script_thread];
  return root.is(lua::Tag::thread) ? root.thread() : nullptr;
}

void System::set_cart(cart::Cart next) {
  if (next.source != cart.source) program = nullptr;
  cart = std::move(next);
}

}  // namespace cantrip::console
