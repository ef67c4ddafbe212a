#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "base/font.h"
#include "machine/draw/geometry.h"
#include "machine/machine.h"
#include "machine/text/style.h"

namespace cantrip::machine {

// How far a call of print() has got. It can be put away in the middle of a string and taken up
// later, and any values that come back from a saved state are safe.
struct PrintJob {
  // Begins a job at `start`, or else at the cursor, in which case the screen may scroll. A start
  // also sets the margin that later calls return to.
  static PrintJob begin(Ram& ram, std::optional<Point> start);

  uint32_t position = 0;  // in the text
  Point cursor;
  Point home;
  Point reach;       // the greatest x and y of the cursor, which print() returns
  Point last_glyph;  // where the cursor was before it, and before any wrap
  int16_t last_advance = 0;
  int16_t tallest = 0;  // cell on this line
  int16_t wrap_limit = screen_size;
  int16_t tab_width = 0;  // 0 for the font's
  uint8_t delay = 0;      // frames after each glyph
  // After \*, the code that ends at `position` is still to be run `repeats` times.
  uint8_t repeats = 0;
  uint32_t repeated_length = 1;
  bool scrolls = false;
  bool ends_line = true;
  bool has_waited = false;  // in which case print() returns nothing
  // After \v, the cursor goes back to `after_decoration` once it has drawn a glyph.
  bool decorating = false;
  Point after_decoration;
  TextStyle style;

  // States hold these fields in this order. New ones go at the end, since a job from an older state
  // leaves the fields that it lacks at their defaults.
  template <class Io>
  void fields(Io& io) {
    uint8_t unused = 0;  // in version 1, the byte that \* repeats
    io(position, cursor, home, reach, last_glyph, last_advance, tallest, wrap_limit, tab_width,
       delay, repeats, unused, scrolls, ends_line, style);
    io(repeated_length, has_waited, decorating, after_decoration);
  }
  static constexpr size_t fields_in_version_1 = 25;
  // Converts the style of a job that was read from a version 1 state.
  void upgrade_from_version_1(const Ram& ram);
};

struct PrintProgress {
  int cycles = 0;
  int frames_to_wait = 0;  // before going on
  bool finished = false;
};

// Prints until the text ends or asks to wait. So that the time is bounded, it also stops after
// about half a frame's worth of cycles.
PrintProgress continue_print(Machine& machine, PrintJob& job, std::string_view text);

// Prints as print(text, x, y, color) does, but without waiting, and for a few frames' worth of
// cycles at most. `text` is P8SCII. Returns the greatest x that the cursor reached, so printing off
// the screen measures a string.
int print_at(Machine& machine, std::string_view text, int x, int y, int color);

}  // namespace cantrip::machine
