#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/fixed.h"
#include "base/result.h"
#include "studio/paint.h"
#include "studio/view.h"

// These functions draw the studio's messages over a screen. What they draw never reaches a cart, a
// screenshot or a GIF. Text is UTF-8.
namespace cantrip::studio {

// Converts text to P8SCII in lower case, which is the font's legible one. Control codes become
// spaces, and characters that the font lacks become "?".
std::string displayable(std::string_view utf8);
// Makes text displayable, and breaks it at its newlines, and at spaces where it can. What does not
// fit is left off.
std::vector<std::string> wrap(std::string_view utf8, size_t max_lines,
                              int width = paint::row_width);
// Describes an error in one line, with the file's name but not its folder.
std::string short_description(const Error& error);

// Draws a notice along the bottom of the screen.
void draw_notice(View& view, std::string_view text);
// Draws a word or two at the top left of the screen.
void draw_badge(Picture& picture, std::string_view text);
// Draws an error over the lower part of the screen. `hint` says what the user can do now.
void draw_error(Picture& picture, const Error& error, std::string_view hint);

// How much of its CPU and memory a cart is using, with a graph of the last frames.
class LoadMeter {
 public:
  void add_frame(Fixed cpu_load, Fixed memory_kib);
  void draw(Picture& picture) const;

 private:
  std::deque<int> cpu_percents_;
  int memory_kib_ = 0;
};

}  // namespace cantrip::studio
