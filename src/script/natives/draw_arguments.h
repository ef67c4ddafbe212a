#pragma once

#include "machine/draw/state.h"
#include "machine/machine.h"
#include "script/native.h"

// Arguments that several drawing functions share.
namespace cantrip::natives {

// Reads two arguments as a point, rounding each down.
[[gnu::always_inline]] inline Point point_at(const Call& call, int index) {
  return {call.integer(index), call.integer(index + 1)};
}

// Reads four arguments as a corner, a width and a height.
inline Rect sized_rect_at(const Call& call, int index) {
  return Rect::sized(point_at(call, index), call.integer(index + 2), call.integer(index + 3));
}

// As in PICO-8, a nil that is passed counts as 0, not as missing. Carts index past the end of a
// list of colours and expect black.
inline Fixed number_or_missing(const Call& call, int index, Fixed if_missing) {
  return index < call.count() ? call.number(index) : if_missing;
}

// A colour argument becomes the pen, for this call and later ones.
inline void take_pen(Call& call, int index) {
  if (index < call.count()) set_pen(call.machine.ram, call.number(index));
}

// Charges the cycles of a drawing call, and ends it with no results.
inline Outcome charged(Call& call, int cycles) {
  call.charge(cycles);
  return call.results();
}

}  // namespace cantrip::natives
