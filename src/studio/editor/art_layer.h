#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "base/picture.h"

namespace cantrip::studio {

// What each of the 16 colours is shown as, in the form of the display palette's registers.
using DisplayPalette = std::array<uint8_t, 16>;

// Shows the art in the editors in a cart's own colours, while all else keeps the standard ones.
//
// A console shows only 16 colours at once, so this works as a green screen does. The editors draw
// some art and have it lifted into this layer, which leaves the key colour in its place. They then
// draw cursors and dialogs over that, and the art is put back wherever the key colour still shows.
class ArtLayer {
 public:
  // The editors must draw nothing over art in this colour.
  static constexpr uint8_t key_color = 3;

  ArtLayer();

  const DisplayPalette& palette() const { return palette_; }
  // Ignores a palette that is not usable.
  void set_palette(std::span<const uint8_t, 16> colors);
  // Returns whether enough colours differ to tell art apart. In a fade or a flash they do not.
  static bool is_usable(std::span<const uint8_t, 16> colors);

  // Lifts the part of a rectangle that is on the screen. `ram` is the editors' own.
  void lift(std::span<uint8_t, 0x10000> ram, int left, int top, int width, int height);
  // Puts the art back into the picture, and empties the layer for the next frame.
  void put_back(Picture& picture);

 private:
  static constexpr uint8_t no_art = 0xff;

  DisplayPalette palette_{};
  Picture art_{};
};

}  // namespace cantrip::studio
