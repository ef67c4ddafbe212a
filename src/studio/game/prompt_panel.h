#pragma once

#include <functional>
#include <string>
#include <vector>

#include "studio/desktop.h"
#include "studio/input/input_mapper.h"
#include "studio/paint.h"
#include "studio/prompt/prompt.h"
#include "studio/widgets.h"

namespace cantrip::studio {

// Handles the keys of the prompt, and draws it beside or below the game.
class PromptPanel {
 public:
  explicit PromptPanel(console::Console& console);

  bool is_open() const { return is_open_; }
  bool is_busy() const { return prompt_.is_busy(); }
  bool can_help() const { return prompt_.has_cart(); }
  // Opens the prompt, which then shows where the cart has stopped.
  void open();
  void show_note(std::string_view utf8) { prompt_.show_note(utf8); }
  void close();
  // Interrupts what is running, or else closes and lets a stopped cart go on.
  void escape();
  bool handle(Hotkey hotkey, const Desktop& desktop);

  void step(const Activity& activity, const std::function<void()>& run_frame);
  // Lays the panel out for the window, and draws it. `notice` goes above the past lines.
  void paint(Size window, int text_size, std::string_view notice);
  const Panel& panel() const { return widgets_.panel(); }

 private:
  struct Row {
    std::string glyphs;
    paint::Color color = paint::white;
  };

  bool is_running() const { return is_busy() || frames_to_run_ > 0; }
  void interrupt();
  void press(const Keystroke& stroke);
  void paint_lines(Rect area);
  void handle(Prompt::NextAction action);
  void scroll(int rows);
  std::vector<Row> transcript(size_t most) const;

  console::Console& console_;
  Prompt prompt_;
  bool is_open_ = false;
  int frames_to_run_ = 0;
  int rows_scrolled_ = 0;

  Widgets widgets_;
  int line_width_ = paint::row_width;  // pixels
  int page_ = 1;                       // rows
};

}  // namespace cantrip::studio
