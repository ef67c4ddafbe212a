// Saving and loading the state of a cart that has run for five seconds.

#include <benchmark/benchmark.h>

#include "../support/disk.h"
#include "console/console.h"
#include "session/cart_files.h"

namespace cantrip {
namespace {

// `action(console, state)` says whether it succeeded.
template <typename Action>
void measure(benchmark::State& runs, Action action) {
  const Result<cart::Cart> cart = session::read_cart(disk(), CANTRIP_SOURCE_DIR "/carts/wizard.p8");
  if (!cart) return runs.SkipWithError(cart.error().describe().c_str());
  console::Host host;
  console::Console console(*cart, host);
  for (int step = 0; step < 5 * console::steps_per_second; ++step) {
    console.step({.buttons = {console::bit(console::Button::right)}});
  }
  const std::vector<uint8_t> state = console.save_state();
  runs.counters["bytes"] = static_cast<double>(state.size());
  while (runs.KeepRunning()) {
    if (!action(console, state)) runs.SkipWithError("the state did not come through");
  }
}

void save_state(benchmark::State& runs) {
  measure(runs, [](const console::Console& console, const std::vector<uint8_t>& state) {
    return console.save_state().size() == state.size();
  });
}

void load_state(benchmark::State& runs) {
  measure(runs, [](console::Console& console, const std::vector<uint8_t>& state) {
    return static_cast<bool>(console.load_state(state));
  });
}

BENCHMARK(save_state)->Unit(benchmark::kMillisecond);
BENCHMARK(load_state)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cantrip
