#pragma once

#include <cstdint>

#include "base/fixed.h"
#include "lua/meter.h"

namespace cantrip::console {

// Frames, the cart's time and its use of the virtual CPU.
struct Clock {
  static constexpr int cycles_per_second = 1 << 23;

  // These count from power-on.
  int64_t steps = 0;
  int64_t frame = 0;
  uint8_t steps_left = 0;  // of this frame

  // This part starts afresh whenever a cart does.
  struct Run {
    bool in_main_loop = false;  // start-up is over, and the cart's update and draw are being called
    bool at_60 = false;
    bool at_half_rate = false;  // two updates for each draw
    uint32_t sixtieths = 2;     // time() is one frame at 30 fps before anything has run

    bool holding = false;  // a frame that runs out of cycles is not shown
    bool drawing = false;
    bool in_loop_flip = false;  // the main loop's own flip, which does not advance time
    uint8_t frames_held = 0;

    // These marks are readings of cycles_spent() and Meter::system_cycles, at the last flip and
    // update.
    int64_t flip_mark = 0;
    int64_t flip_system_mark = 0;
    int64_t update_mark = 0;
    Fixed last_load;

    // A slow pass of the main loop keeps the buttons that it began with. But an update that waits
    // for a button has to get it in the end.
    bool holds_input() const {
      constexpr int longest_hold = 8;
      return holding && frames_held < longest_hold;
    }

    template <class Io>
    void fields(Io& io) {
      io(at_60, at_half_rate, sixtieths, holding, drawing, in_loop_flip, frames_held, flip_mark,
         flip_system_mark, update_mark, last_load);
      if (io.version() >= 2) io(in_main_loop);
    }
  } run;

  int64_t cycles_granted = 0;

  int target_rate() const { return run.at_60 ? 60 : 30; }
  int steps_per_frame() const { return run.at_60 ? 1 : 2; }
  void advance_time() { run.sixtieths += steps_per_frame(); }
  Fixed time() const { return Fixed::from_raw(int64_t{run.sixtieths} * Fixed::one / 60); }

  int64_t cycles_spent(const lua::Meter& meter) const { return cycles_granted - meter.cycles_left; }
  void set_cycles_left(lua::Meter& meter, int64_t cycles) {
    cycles_granted += cycles - meter.cycles_left;
    meter.cycles_left = cycles;
  }
  void mark(const lua::Meter& meter) {
    run.flip_mark = cycles_spent(meter);
    run.flip_system_mark = meter.system_cycles;
  }

  bool valid() const {
    const auto is_sane = [](int64_t count) { return count >= -(1LL << 60) && count <= 1LL << 60; };
    return steps >= 0 && frame >= 0 && frame - 1 <= steps && steps_left < 2 && is_sane(steps) &&
           is_sane(cycles_granted) && is_sane(run.flip_mark) && is_sane(run.flip_system_mark) &&
           is_sane(run.update_mark);
  }
  template <class Io>
  void fields(Io& io) {
    io(steps, frame, steps_left, run, cycles_granted);
  }
};

}  // namespace cantrip::console
