// A sixtieth of a second of sound. The limit is memcpy/734.

#include <benchmark/benchmark.h>

#include "machine/machine.h"

namespace cantrip {
namespace {

// A rising scale that loops.
void write_sfx(machine::Ram& ram, int number, int waveform, int filters) {
  int address = machine::Sfx::address(number);
  for (int i = 0; i < machine::notes_per_sfx; ++i, address += 2) {
    ram.set_register16(address, machine::Note{12 + i, waveform, 5, machine::Effect::none}.bits());
  }
  for (const int byte : {filters, 8, 0, machine::notes_per_sfx}) {
    ram[address++] = static_cast<uint8_t>(byte);
  }
}

void sound(benchmark::State& state) {
  machine::Machine machine;
  for (int channel = 0; channel < state.range(0); ++channel) {
    write_sfx(machine.ram, channel, static_cast<int>(state.range(1)),
              static_cast<int>(state.range(2)));
    machine.sound.sfx(machine.ram, channel, channel);
  }
  std::array<int16_t, 367> samples{};
  for ([[maybe_unused]] const auto iteration : state) {
    machine.sound.render(machine.ram, samples);
    benchmark::DoNotOptimize(samples);
  }
  state.SetBytesProcessed(state.iterations() * static_cast<int64_t>(sizeof samples));
}

constexpr int detune_reverb_and_dampen = 8 + 24 + 72;
BENCHMARK(sound)
    ->ArgNames({"channels", "waveform", "filters"})
    ->Args({0, 0, 0})
    ->ArgsProduct({{4}, benchmark::CreateDenseRange(0, 7, 1), {0}})
    ->Args({4, 0, detune_reverb_and_dampen});

}  // namespace
}  // namespace cantrip
