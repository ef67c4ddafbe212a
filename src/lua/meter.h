#pragma once

#include <cstdint>

#include "base/work_rates.h"

namespace cantrip::lua {

// What running code may still spend. The interpreter leaves its fast path when `cycles_left` or
// `bytes_until_gc` is below zero, so every other limit acts through one of those two.
struct Meter {
  int64_t cycles_left = 0;     // below zero, a debt that the next frame pays
  int64_t system_cycles = 0;   // the running total of charge()
  int64_t bytes_until_gc = 0;  // in virtual sizes
  int64_t work_left = work::per_frame;
  int64_t work_until_failure = work::overdraft;  // set afresh for each run, so no state holds it

  // Charges the cost of an API call, as PICO-8 counts it.
  void charge(int64_t cycles) {
    cycles_left -= cycles;
    system_cycles += cycles;
  }

  // Spends the work of `count` items. Once this returns false the cart is about to fail, and the
  // caller may cut its work short with any harmless result.
  bool spend_work(WorkRate rate, int64_t count = 1) {
    const int64_t work = rate.sixteenths * count / 16;
    if (rate.is_repeatable && (work_left -= work) < 0) end_frame();
    if ((work_until_failure -= work) >= 0) return true;
    bytes_until_gc = -1;
    return false;
  }

  // Gives up the rest of the frame's cycles.
  void end_frame() {
    if (cycles_left >= 0) cycles_left = -1;
  }

  // Every allocation is billed here, towards the next collection and as work.
  void allocate(int64_t virtual_bytes) {
    bytes_until_gc -= virtual_bytes;
    spend_work(work::allocate_byte, virtual_bytes);
  }

  bool is_overdrawn() const { return work_until_failure < 0; }

  template <class Io>
  void fields(Io& io) {
    io(cycles_left, system_cycles, work_left, bytes_until_gc);
  }
};

}  // namespace cantrip::lua
