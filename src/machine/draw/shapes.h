#pragma once

#include "base/fixed.h"
#include "machine/draw/geometry.h"
#include "machine/draw/state.h"
#include "machine/ram.h"

// Shapes, in the pen's colour. Positions are a cart's: the camera applies. Each draw_ function
// returns its cost in cycles.
namespace cantrip::machine {

int draw_line(Ram& ram, Point from, Point to);
int draw_rect(Ram& ram, Rect box, Paint paint);
int draw_rounded_rect(Ram& ram, Rect box, int radius, Paint paint);
int draw_oval(Ram& ram, Rect box, Paint paint);
int draw_circle(Ram& ram, Point center, Fixed radius, Paint paint);

}  // namespace cantrip::machine
