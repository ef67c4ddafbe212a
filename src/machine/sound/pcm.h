#pragma once

#include <array>
#include <cstdint>

#include "machine/ram.h"
#include "machine/sound/tone.h"

namespace cantrip::machine {

// The queue behind serial(0x808): unsigned 8-bit samples at a quarter of the output rate.
// Unverified: its capacity, gain and filter, and the wanted length.
struct Pcm {
  static constexpr int capacity = 2048;
  // A cart should keep this many bytes queued. stat(109) and stat(111) report it.
  static constexpr int wanted = 512;

  std::array<uint8_t, capacity> bytes{};
  uint16_t front = 0;
  uint16_t queued = 0;  // stat(108)
  uint8_t repeats = 0;  // of the front byte so far
  int16_t level = 0;    // the low-pass filter's last output

  // Queues bytes as a cart sees them, and returns how many there was room for.
  int push(const Ram& ram, int address, int length);
  void mix_into(const Ram& ram, TickSamples& samples);

  bool valid() const { return front < capacity && queued <= capacity; }
  template <class Io>
  void fields(Io& io) {
    io(bytes, front, queued, repeats, level);
  }
};

}  // namespace cantrip::machine
