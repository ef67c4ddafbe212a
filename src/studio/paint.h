#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/picture.h"
#include "studio/canvas.h"

// Drawing with the console's font and colours, outside any console. Text is P8SCII.
namespace cantrip::studio::paint {

enum Color : uint8_t {
  black = 0,
  navy = 1,
  plum = 2,
  forest = 3,
  slate = 5,
  grey = 6,
  white = 7,
  red = 8,
  orange = 9,
  yellow = 10,
  green = 11,
  sky = 12,
  pink = 14,
  peach = 15,
  night = 17,
  wine = 18,
  teal = 19,
  tan = 22,
  cream = 23,
  crimson = 24,
  lime = 26,
  cobalt = 28,
};

inline constexpr int margin = 2;
inline constexpr int row_width = screen_size - 2 * margin;

// The part of a picture or a canvas that may be drawn on. It does not own the pixels.
class Surface {
 public:
  Surface(Picture& picture)
      : pixels_(picture), pitch_(screen_size), clip_{0, 0, screen_size, screen_size} {}
  Surface(Canvas& canvas)
      : pixels_(canvas.pixels), pitch_(canvas.width), clip_{0, 0, canvas.width, canvas.height} {}

  Surface within(const Rect& area) const {
    Surface part = *this;
    part.clip_ = clip_.overlap(area);
    return part;
  }
  const Rect& clip() const { return clip_; }
  uint8_t& at(int x, int y) const { return pixels_[y * pitch_ + x]; }

 private:
  std::span<uint8_t> pixels_;
  int pitch_;
  Rect clip_;
};

void fill_rect(const Surface& surface, const Rect& area, Color color);
// Fills a box with round corners.
void fill_pill(const Surface& surface, const Rect& area, Color color);
int width_of(char glyph);
int width_of(std::string_view glyphs);

// Cuts a line into one or more rows that fit in `width` pixels. Nothing is left out.
enum class Break { anywhere, after_words };
std::vector<std::string> rows_of(std::string_view glyphs, Break where, int width = row_width);

// Returns where the next glyph would go.
int write(const Surface& surface, std::string_view glyphs, int x, int y, Color color);

}  // namespace cantrip::studio::paint
