#include "machine/text/typesetter.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "machine/costs.h"

namespace cantrip::machine {
namespace {

// Positions are a cart's numbers, so they wrap. That also keeps sums from overflowing.
int wrap(int coordinate) { return static_cast<int16_t>(coordinate); }
Point wrap(Point p) { return {wrap(p.x), wrap(p.y)}; }

// Copies the columns of `area` from one row of pixels to another.
void copy_columns(uint8_t* to, const uint8_t* from, Rect area) {
  for (const int x : {area.left, area.right - 1}) put_pixel(to, {x, 0}, get_pixel(from, {x, 0}));
  const int first_pair = (area.left + 1) / 2;
  std::copy(from + first_pair, from + std::max(first_pair, area.right / 2), to + first_pair);
}

// Moves the picture inside the clip rectangle up. The rows that come in are those below the
// rectangle, and rows of `color` past the bottom of the screen.
void shift_clip_rect_up(Ram& ram, int rows, int color) {
  const Rect clip = clip_rect(ram);
  if (clip.empty()) return;
  std::array<uint8_t, surface_pitch> blank{};
  blank.fill(static_cast<uint8_t>(repeat_pixel(color & 15)));
  uint8_t* screen = ram.at(ram.screen_base());
  for (int y = clip.top; y < clip.bottom; ++y) {
    const uint8_t* from =
        y + rows < screen_size ? screen + (y + rows) * surface_pitch : blank.data();
    copy_columns(screen + y * surface_pitch, from, clip);
  }
}

}  // namespace

Typesetter::Typesetter(Ram& ram, PrintJob& job) : ram_(ram), job_(job) {
  for (Point* p : {&job.cursor, &job.home, &job.last_glyph, &job.after_decoration}) *p = wrap(*p);
}

inline void Typesetter::put(const Cell& cell, const GlyphPainter& painter) {
  const int width = cell.width * job_.style.scale_x();
  const int height = cell.height * job_.style.scale_y();
  if (job_.decorating) {
    // A decoration counts as a glyph at the cursor that it interrupted.
    job_.last_glyph = job_.after_decoration;
  } else {
    job_.last_glyph = job_.cursor;
    // PICO-8 wraps by the width before wide mode doubles it.
    if (job_.style.has(TextStyle::wrapped) && job_.cursor.x + cell.width > job_.wrap_limit) {
      line_feed();
    }
    if (may_scroll()) scroll(screen_y() + height - screen_size);
  }
  cycles_ += cost::character + painter.paint(cell, job_.cursor);
  job_.tallest = static_cast<int16_t>(std::max<int>(job_.tallest, height));
  job_.last_advance = static_cast<int16_t>(width);
  move_to(job_.decorating ? job_.after_decoration : job_.cursor + Point{width, 0});
  job_.decorating = false;
}

void Typesetter::put_glyphs(std::string_view codes) {
  const Typeface typeface(ram_, job_.style);
  const GlyphPainter painter(ram_, job_.style);
  for (const char code : codes) put(typeface.cell(static_cast<uint8_t>(code)), painter);
}

void Typesetter::put_bitmap(Bitmap ink, bool may_be_padded) {
  put({ink, 8, 8, Typeface(ram_, job_.style).offset(), may_be_padded},
      GlyphPainter(ram_, job_.style));
}

void Typesetter::start_decoration(Point offset) {
  job_.decorating = true;
  job_.after_decoration = job_.cursor;
  move_to(job_.last_glyph + offset);
}

void Typesetter::move_to(Point p) {
  job_.cursor = wrap(p);
  job_.reach = {std::max(job_.reach.x, job_.cursor.x), std::max(job_.reach.y, job_.cursor.y)};
}

void Typesetter::backspace() {
  const int cell_width = Typeface(ram_, job_.style).width() * job_.style.scale_x();
  move_by({job_.last_advance != 0 ? -job_.last_advance : -cell_width, 0});
}

void Typesetter::tab() {
  const Typeface typeface(ram_, job_.style);
  int width = job_.tab_width > 0 ? job_.tab_width : typeface.tab_width();
  if (width == 0) width = default_tab_width;
  const int x = job_.cursor.x - (typeface.tabs_from_home() ? job_.home.x : 0);
  const int past_stop = (x % width + width) % width;
  move_by({width - past_stop, 0});
}

// A line without glyphs has the font's height, even in tall mode.
void Typesetter::line_feed() {
  const int height = job_.tallest > 0 ? job_.tallest : Typeface(ram_, job_.style).height();
  job_.tallest = 0;
  job_.cursor = {job_.home.x, wrap(job_.cursor.y + height)};
}

// A newline scrolls by six rows, whatever the line's height. The next glyph scrolls the rest.
void Typesetter::newline() {
  line_feed();
  if (may_scroll() && screen_y() > screen_size - line_height) scroll(line_height);
  move_to(job_.cursor);
}

void Typesetter::scroll(int rows) {
  if (rows <= 0) return;
  shift_clip_rect_up(ram_, rows, 0);
  job_.cursor.y = wrap(job_.cursor.y - rows);
  cycles_ += cost::cls;
}

void Typesetter::clear(int color) {
  shift_clip_rect_up(ram_, screen_size, color);
  move_to({0, 0});
  cycles_ += cost::cls;
}

void Typesetter::store_cursor() {
  ram_[addr::cursor_x] = static_cast<uint8_t>(job_.cursor.x);
  ram_[addr::cursor_y] = static_cast<uint8_t>(job_.cursor.y);
}

void Typesetter::write(int address, std::string_view bytes) {
  store_cursor();
  const int margin = ram_[addr::home_x];
  bytes = bytes.substr(0, addr::end);
  ram_.write(address, as_bytes(bytes));
  const auto follow = [this](int& coordinate, int from) {
    if (ram_[from] != static_cast<uint8_t>(coordinate)) coordinate = ram_[from];
  };
  if (ram_[addr::home_x] != margin) job_.home.x = ram_[addr::home_x];
  follow(job_.cursor.x, addr::cursor_x);
  follow(job_.cursor.y, addr::cursor_y);
  cycles_ += cost::copy(static_cast<int>(bytes.size()));
}

}  // namespace cantrip::machine
