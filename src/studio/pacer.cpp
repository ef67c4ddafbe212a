#include "studio/pacer.h"

#include "console/console.h"

namespace cantrip::studio {

Nanoseconds Pacer::next_due() const {
  return start_ + Nanoseconds{std::chrono::seconds(steps_)} / console::steps_per_second;
}

Nanoseconds Pacer::take_step(Nanoseconds time) {
  if (time - next_due() > longest_catch_up) *this = Pacer{time};
  const Nanoseconds due = next_due();
  ++steps_;
  return due;
}

}  // namespace cantrip::studio
