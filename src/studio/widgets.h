#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "studio/input/input_mapper.h"
#include "studio/paint.h"
#include "studio/view.h"

namespace cantrip::studio {

// The left button of the mouse, in the pixels of a panel.
struct Mouse {
  Point at;
  Point in_window;  // in window pixels
  Point pressed_at;
  bool is_down = false;
  // In the step when the button goes down this is 1, or 2 or 3 for a double or a triple click.
  int clicks = 0;
  int wheel = 0;
  bool shift = false;
  bool ctrl = false;
};

// A panel and the pointer on it. It is drawn afresh at each step, as the art editors are: a widget
// is a call that draws itself, and returns what the user did to it. Text is UTF-8.
class Widgets {
 public:
  static constexpr int bar_height = 9;

  // Starts a step, and returns the whole panel's area.
  Rect begin(const Activity& activity, Size window, int text_size);

  Panel& panel() { return panel_; }
  const Panel& panel() const { return panel_; }
  paint::Surface surface() { return panel_.canvas; }
  Mouse& mouse() { return mouse_; }

  // Returns whether the pointer is in the area, which `about` then describes in hint().
  bool hovers(const Rect& area, std::string_view about = {});
  // Returns whether the area has been clicked. No other widget then gets that click.
  bool takes_click(const Rect& area, std::string_view about = {});
  // Returns the pixel of the game that the pointer is on, if it is on the game.
  std::optional<Point> pixel_of_game() const;
  const std::string& hint() const { return hint_; }

  // Draws a button at one end of `bar`, and removes its width from that.
  struct Button {
    std::string_view label;
    std::string_view about;
    bool is_lit = false;
    bool is_at_right = false;
    paint::Color color = paint::grey;
  };
  bool button(Rect& bar, const Button& button);
  static int button_width(std::string_view label);

  // Draws a message in up to `max_rows` at the bottom of `area`, and removes those from it.
  void message(Rect& area, std::string_view text, paint::Color ink, paint::Color paper,
               int max_rows = 4);
  // Draws a framed box, and returns its inside.
  Rect box(const Rect& area, paint::Color frame);

 private:
  Panel panel_;
  Mouse mouse_;
  int click_run_ = 0;
  int steps_since_click_ = 0;
  std::string hint_;
};

}  // namespace cantrip::studio
