#pragma once

#include <string>
#include <vector>

#include "studio/desktop.h"
#include "studio/input/input_mapper.h"
#include "studio/paint.h"
#include "studio/prompt/prompt.h"
#include "studio/widgets.h"

namespace cantrip::studio {

// Handles the keys of the prompt, and draws it beside or below the game. The game is stopped for as
// long as it is open.
class PromptPanel {
 public:
  PromptPanel(DebugSession& session, const Desktop& desktop);

  Prompt& prompt() { return prompt_; }
  bool is_open() const { return is_open_; }
  // Stops the game, and shows where.
  void open();
  void close();
  // Interrupts what is running, or else closes.
  void escape();
  void step_frame();

  // Goes on with any line or move.
  void work();
  void press(const Keystroke& stroke);
  void scroll(int rows);

  // Lays the panel out for the window, and draws it. `notice` goes above the past lines.
  void run(const Activity& activity, int text_size, std::string_view notice);
  const Panel& panel() const { return widgets_.panel(); }
  // Draws the lines alone, for the code editor.
  void paint_lines(const paint::Surface& whole, Rect area);

 private:
  struct Row {
    std::string glyphs;
    paint::Color color = paint::white;
  };

  std::vector<Row> transcript(size_t most) const;

  DebugSession& session_;
  const Desktop& desktop_;
  Prompt prompt_;
  bool is_open_ = false;
  int rows_scrolled_ = 0;

  Widgets widgets_;
  int line_width_ = paint::row_width;  // pixels
  int page_ = 1;                       // rows
};

}  // namespace cantrip::studio
