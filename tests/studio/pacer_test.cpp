#include "studio/pacer.h"

#include <doctest/doctest.h>

namespace cantrip::studio {

using namespace std::chrono_literals;

namespace {

int take_due_steps(Pacer& pacer, Nanoseconds time) {
  int steps = 0;
  for (; pacer.next_due() <= time; ++steps) pacer.take_step(time);
  return steps;
}

}  // namespace

TEST_CASE("an hour has the same steps on a display of any rate") {
  for (const double hertz : {24.0, 50.0, 59.94, 60.0, 75.0, 144.0}) {
    CAPTURE(hertz);
    const Nanoseconds refresh{static_cast<int64_t>(1e9 / hertz)};
    Pacer pacer(0s);
    int steps = 0;
    for (Nanoseconds time = 0s; time < 1h; time += refresh) steps += take_due_steps(pacer, time);
    steps += take_due_steps(pacer, 1h - 1ms);
    CHECK(steps == 60 * 3600);
  }
}

TEST_CASE("a short stall is made up for, and a long one is not") {
  Pacer pacer(0s);
  CHECK(take_due_steps(pacer, 200ms) == 13);
  CHECK(take_due_steps(pacer, 5s) == 1);
  CHECK(pacer.next_due() == 5s + Nanoseconds{1s} / 60);
}

}  // namespace cantrip::studio
