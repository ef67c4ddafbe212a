#pragma once

#include <string_view>

#include "machine/text/glyph_painter.h"
#include "machine/text/print.h"
#include "machine/text/typeface.h"

namespace cantrip::machine {

inline constexpr int default_tab_width = 16;

// Moves a print job's cursor and puts glyphs at it: everything but the reading of control codes.
class Typesetter {
 public:
  Typesetter(Ram& ram, PrintJob& job);

  int cycles() const { return cycles_; }
  void charge(int cycles) { cycles_ += cycles; }

  void put_glyphs(std::string_view codes);
  void put_bitmap(Bitmap ink, bool may_be_padded);
  // Has the next glyph drawn at this offset from the last one. The cursor then comes back.
  void start_decoration(Point offset);

  void move_to(Point p);
  void move_by(Point offset) { move_to(job_.cursor + offset); }
  void backspace();
  void tab();
  void newline();
  // Fills the clip rectangle, and moves the cursor to 0, 0.
  void clear(int color);

  // Writes bytes as poke() does. They may land on the cursor's own registers.
  void write(int address, std::string_view bytes);
  void store_cursor();

 private:
  void line_feed();
  void put(const Cell& cell, const GlyphPainter& painter);
  int screen_y() const { return job_.cursor.y - camera(ram_).y; }
  bool may_scroll() const { return job_.scrolls && !ram_.has(Feature::no_scrolling); }
  void scroll(int rows);

  Ram& ram_;
  PrintJob& job_;
  int cycles_ = 0;
};

}  // namespace cantrip::machine
