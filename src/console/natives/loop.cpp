// flip(), time(), and the natives behind the main loop in prelude.lua.

#include <utility>

#include "base/concat.h"
#include "console/system.h"
#include "script/errors/failure.h"

namespace cantrip::natives {
namespace {

void set_rate(System& system, int rate) {
  system.clock.run.at_60 = rate >= 60;
  system.clock.run.at_half_rate = false;
}

}  // namespace

Outcome api_flip(Call& call) {
  System& system = system_of(call);
  Clock& clock = system.clock;
  system.show_screen();
  if (call.vm.is_running_tool || system.phase == Phase::paused) {
    return request(call, Request::flip);
  }

  if (!clock.run.in_loop_flip) clock.advance_time();
  clock.run.in_loop_flip = clock.run.holding = false;
  clock.run.frames_held = 0;
  clock.run.last_load = system.share_of_frame(clock.cycles_spent(call.meter) - clock.run.flip_mark);
  clock.mark(call.meter);
  // A flip inside an update is a wait, so the cycles before it must not halve the frame rate.
  clock.run.update_mark = clock.run.flip_mark;
  return request(call, Request::flip);
}

Outcome api___flip(Call& call) { return api_flip(call); }

Outcome api_time(Call& call) { return call.results(system_of(call).clock.time()); }
Outcome api_t(Call& call) { return api_time(call); }

Outcome api_holdframe(Call& call) {
  system_of(call).clock.run.holding = true;
  return call.results();
}

Outcome api__set_fps(Call& call) {
  System& system = system_of(call);
  const int rate = call.integer(0);
  if (rate != 30 && rate != 60) system.warn("_set_fps: the only rates are 30 and 60");
  set_rate(system, rate);
  return call.results();
}

Outcome api__update_buttons(Call& call) {
  system_of(call).controls.sample_for_update(call.machine.ram);
  return call.results();
}

// The main loop does its own bookkeeping, which leaves nothing for these to do.
Outcome api__update_framerate(Call& call) { return call.results(); }
Outcome api__mark_cpu(Call& call) { return call.results(); }
Outcome api__startframe(Call& call) { return call.results(); }
Outcome api__set_mainloop_exists(Call& call) { return call.results(); }
Outcome api__get_menu_item_selected(Call& call) { return call.results(); }

Outcome internal_main_loop(Call& call) { return call.hand_over(Helper::main_loop); }
Outcome internal_finish(Call& call) { return request(call, Request::finish); }

// The argument is the name of a function that the main loop was about to call.
Outcome internal_warn_of_missing(Call& call) {
  constexpr size_t longest_name = 16;
  warn_of_guess(call.vm, concat(call.text(0).substr(0, longest_name), " is no longer a function"));
  return call.results();
}

// Starts the main loop. Its first pass gets a whole frame, however much of this one the start-up
// took.
Outcome internal_start_loop(Call& call) {
  System& system = system_of(call);
  // A forged state could otherwise call this for ever, and never run out of cycles.
  if (std::exchange(system.this_frame.has_started_loop, true)) return call.results();
  set_rate(system, call.integer(0));
  system.clock.run.in_main_loop = true;
  system.clock.set_cycles_left(call.meter, system.frame_budget());
  system.clock.mark(call.meter);
  if (system.loop_gate == LoopGate::open) return call.results();
  system.loop_gate = LoopGate::reached;
  return Call::wait();
}

Outcome internal_begin_pass(Call& call) {
  Clock::Run& run = system_of(call).clock.run;
  run.holding = true;
  run.in_loop_flip = false;
  return call.results(run.at_half_rate ? 2 : 1);
}

Outcome internal_begin_update(Call& call) {
  System& system = system_of(call);
  system.controls.sample_for_update(call.machine.ram);
  system.clock.advance_time();
  system.clock.run.update_mark = system.clock.cycles_spent(call.meter);
  return call.results();
}

Outcome internal_begin_draw(Call& call) {
  system_of(call).clock.run.drawing = true;
  return call.results();
}

// Unverified: the rate goes by the cost of one update and one draw, so that it recovers as soon as
// a full-rate pass would fit.
Outcome internal_end_pass(Call& call) {
  System& system = system_of(call);
  Clock::Run& run = system.clock.run;
  run.at_half_rate =
      system.clock.cycles_spent(call.meter) - run.update_mark > system.frame_budget();
  run.drawing = false;
  run.in_loop_flip = true;
  return call.results();
}

}  // namespace cantrip::natives
