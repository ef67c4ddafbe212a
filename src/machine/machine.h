#pragma once

#include <cstdint>
#include <type_traits>

#include "machine/ram.h"
#include "machine/sound/sound.h"

namespace cantrip::machine {

// The hardware: everything about a console that is not Lua. States are untrusted, so code that
// uses a field must survive any value in it that valid() accepts.
struct Machine {
  static constexpr uint8_t default_tline_precision = 13;

  Ram ram;
  Sound sound;
  // This is the number of fraction bits in tline()'s map coordinates, the one piece of draw state
  // that has no address.
  uint8_t tline_precision = default_tline_precision;

  // Does what reset() does, apart from seeding the random numbers.
  void reset_registers() {
    ram.reset_registers();
    tline_precision = default_tline_precision;
  }

  // Returns whether a state that was read through fields() is safe to use.
  bool valid() const { return sound.valid(); }
  template <class Io>
  void fields(Io& io) {
    io(ram, sound, tline_precision);
  }
};

static_assert(std::is_trivially_copyable_v<Machine>);

}  // namespace cantrip::machine
