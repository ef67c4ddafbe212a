#pragma once

#include "base/fixed.h"
#include "machine/draw/geometry.h"
#include "machine/kernel.h"
#include "machine/machine.h"

// Drawing from the sprite sheet. Screen positions are a cart's: the camera applies. Each draw_
// function returns its cost in cycles.
namespace cantrip::machine {

struct Flip {
  bool x = false;
  bool y = false;
};

// `to` is the top left corner and the size in pixels.
int draw_sprite(Ram& ram, int sprite, Rect to, Flip flip, Kernel kernel = best_kernel());
// A negative width or height of `to` flips the picture.
int draw_stretched(Ram& ram, Rect from, Rect to, Flip flip, Kernel kernel = best_kernel());
int draw_map(Ram& ram, Rect cells, Point to, int layers, Kernel kernel = best_kernel());

// Where on the map a textured line starts, and how far it moves for each pixel.
struct TextureWalk {
  Fixed u;
  Fixed v;
  Fixed du;
  Fixed dv;
};
int draw_textured_line(Machine& machine, Point from, Point to, TextureWalk along, int layers,
                       Kernel kernel = best_kernel());

}  // namespace cantrip::machine
