#include "machine/machine.h"
#include "script/native.h"

namespace cantrip::natives {
namespace {

// Unverified: a call costs this much, except one without arguments, which is free and does nothing.
constexpr int call_cycles = 32;

}  // namespace

Outcome api_sfx(Call& call) {
  if (call.count() == 0) return call.results();
  call.charge(call_cycles);
  Machine& machine = call.machine;
  const std::optional<int> channel = machine.sound.sfx(
      machine.ram, call.integer(0), call.integer(1, -1), call.integer(2), call.integer(3));
  // Unverified: what a call that starts no sound returns.
  return channel ? call.results(*channel) : call.results();
}

Outcome api_music(Call& call) {
  if (call.count() == 0) return call.results();
  call.charge(call_cycles);
  Machine& machine = call.machine;
  machine.sound.music(machine.ram, call.integer(0), call.integer(1), call.integer(2));
  return call.results();
}

}  // namespace cantrip::natives
