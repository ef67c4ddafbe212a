#pragma once

#include <bit>
#include <cstdint>

#include "base/fixed.h"
#include "machine/ram.h"

// The generator behind rnd(). Its two words are in RAM, where carts save and restore them.
namespace cantrip::machine {

inline uint32_t next_random(Ram& ram) {
  uint8_t* state = ram.at(addr::random_state);
  const auto low = load_word<uint32_t>(state + 4);
  const uint32_t high = std::rotl(load_word<uint32_t>(state), 16) + low;
  store_word(state, high);
  store_word(state + 4, low + high);
  return high;
}

inline void seed_random(Ram& ram, Fixed seed) {
  const uint32_t masked = seed.bits() & 0x7fffffff;
  const uint32_t low = masked == 0 ? 0xdeadbeef : masked;
  store_word(ram.at(addr::random_state), low ^ 0xbead29ba);
  store_word(ram.at(addr::random_state + 4), low);
  for (int round = 0; round < 32; ++round) next_random(ram);
}

// A negative limit acts as a huge unsigned one.
inline Fixed random_below(Ram& ram, Fixed limit) {
  return limit.raw == 0 ? limit : Fixed::from_raw(next_random(ram) % limit.bits());
}

// Returns a number from 0 to `count` - 1, as rnd() picks from a table.
inline int random_index(Ram& ram, int count) {
  return static_cast<int>((next_random(ram) >> 8) % static_cast<uint32_t>(count));
}

}  // namespace cantrip::machine
