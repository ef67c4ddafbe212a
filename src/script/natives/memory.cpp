#include <algorithm>

#include "machine/costs.h"
#include "machine/machine.h"
#include "script/native.h"

namespace cantrip::natives {
namespace {

// `read(address)` gives the unit of `size` bytes that is there.
template <typename Read>
Outcome peek_units(Call& call, int size, Read read) {
  const int address = call.integer(0);
  if (call.count() < 2) return call.results(read(address));
  // A missing count means 1, but a count of nil means 0.
  const int count = std::max(0, call.integer(1));
  call.charge(machine::cost::peek_or_poke(count));
  return call.many_results(count, [&](int index) { return read(address + index * size); });
}

template <typename Write>
Outcome poke_units(Call& call, int size, Write write) {
  const int address = call.integer(0);
  const int count = std::max(1, call.count() - 1);
  for (int index = 0; index < count; ++index) write(address + index * size, call.number(index + 1));
  call.charge(machine::cost::peek_or_poke(count));
  return call.results();
}

}  // namespace

Outcome api_peek(Call& call) {
  return peek_units(call, 1, [&ram = call.machine.ram](int address) { return ram.peek(address); });
}

Outcome api_peek2(Call& call) {
  return peek_units(call, 2, [&ram = call.machine.ram](int address) { return ram.peek2(address); });
}

Outcome api_peek4(Call& call) {
  return peek_units(call, 4,
                    [&ram = call.machine.ram](int address) { return Fixed{ram.peek4(address)}; });
}

Outcome api_poke(Call& call) {
  return poke_units(call, 1, [&ram = call.machine.ram](int address, Fixed value) {
    ram.poke(address, static_cast<uint8_t>(value.to_int()));
  });
}

Outcome api_poke2(Call& call) {
  return poke_units(call, 2, [&ram = call.machine.ram](int address, Fixed value) {
    ram.poke2(address, static_cast<int16_t>(value.to_int()));
  });
}

Outcome api_poke4(Call& call) {
  return poke_units(call, 4, [&ram = call.machine.ram](int address, Fixed value) {
    ram.poke4(address, value.raw);
  });
}

Outcome api_memcpy(Call& call) {
  const int length = call.integer(2);
  call.machine.ram.copy(call.integer(0), call.integer(1), length);
  call.charge(machine::cost::copy(length));
  return call.results();
}

Outcome api_memset(Call& call) {
  const int length = call.integer(2);
  call.machine.ram.fill(call.integer(0), static_cast<uint8_t>(call.integer(1)), length);
  call.charge(machine::cost::set(length));
  return call.results();
}

}  // namespace cantrip::natives
