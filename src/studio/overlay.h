#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "base/fixed.h"
#include "base/result.h"
#include "studio/view.h"

// What the player draws over a screen. It never reaches a cart, a screenshot or a GIF. Text is
// UTF-8.
namespace cantrip::studio {

// As P8SCII in the font's one legible case, without control codes, and with ? for what it lacks.
std::string displayable(std::string_view utf8);
// On one line, with the file's name but not its folder.
std::string short_description(const Error& error);

// At the bottom.
void draw_notice(View& view, std::string_view text);
// A word or two, at the top left.
void draw_badge(Picture& picture, std::string_view text);
// `hint` says what the user can do now.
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
