#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/picture.h"
#include "studio/canvas.h"
#include "studio/filter.h"

namespace cantrip::studio {

// A label or a thumbnail, laid over part of the screen. It keeps its own colours, and as much of
// its detail as the window has pixels for.
struct Inset {
  std::shared_ptr<const Picture> picture;
  int x = 0;  // screen pixels
  int y = 0;
  int size = 0;

  bool operator==(const Inset&) const = default;
};

enum class Pointer { shown, hidden, locked };

// The square of a window that the screen fills.
struct Viewport {
  int x = 0;
  int y = 0;
  int size = screen_size;

  // Returns the largest square that fits, centred. With `whole_pixels`, the screen's pixels are all
  // one size.
  static Viewport fit(int width, int height, bool whole_pixels) {
    int size = std::max(1, std::min(width, height));
    if (whole_pixels && size > screen_size) size -= size % screen_size;
    return {(width - size) / 2, (height - size) / 2, size};
  }

  // Returns the screen pixel that lies `offset` window pixels from the viewport's edge. `offset`
  // may be negative.
  int to_screen(int offset) const {
    return (offset * screen_size - (offset < 0 ? size - 1 : 0)) / size;
  }
  int to_window(int pixel) const { return pixel * size / screen_size; }

  bool operator==(const Viewport&) const = default;
};

// The code editor and the prompt are not held to the console's screen. They fill the window with a
// panel, over part of which the screen may lie.
struct Panel {
  Canvas canvas;
  int scale = 1;                   // window pixels to one of the canvas
  std::optional<Viewport> screen;  // in window pixels

  bool operator==(const Panel&) const = default;
};

// Everything that the window shows.
struct View {
  Picture picture{};
  std::vector<Inset> insets;
  std::optional<Panel> panel;
  std::string title;  // UTF-8
  Pointer pointer = Pointer::shown;
  Filter filter = Filter::sharp;
  bool whole_pixels = true;
  bool wants_text = false;  // if not, an input method must leave the keys alone
  bool is_playing = false;  // a cart is running, so the screen saver must wait

  bool operator==(const View&) const = default;
};

}  // namespace cantrip::studio
