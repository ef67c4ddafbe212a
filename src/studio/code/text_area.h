#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "studio/code/insight.h"
#include "studio/code/syntax_colors.h"
#include "studio/code/tabs.h"
#include "studio/widgets.h"

namespace cantrip::studio {

// What is drawn on a tab besides its text. Lines are those of the tab's TextDocument.
struct Decorations {
  struct Underline {
    Selection range;
    paint::Color color = paint::red;
  };

  std::vector<Underline> underlines;
  std::map<int, paint::Color> line_colors;    // behind the text
  std::map<int, paint::Color> margin_colors;  // behind the line's number
  std::optional<Selection> statement;         // the one that is about to run
  std::string found;                          // wherever this occurs, it is marked
  bool has_focus = true;
};

// The part of the code editor that shows a tab. It scrolls, and selects with the mouse.
class TextArea {
 public:
  struct Events {
    bool ctrl_clicked = false;
    std::optional<int> margin_clicked;  // on this line
  };

  Events run(Widgets& widgets, Rect area, const Tab& tab, const Decorations& decorations,
             const Insight& insight);

  int page_size() const { return std::max(rows_ - 1, 1); }
  // Returns where an offset was last drawn.
  Point point_of(const TextDocument& text, int offset) const;
  // Makes the next run() bring the cursor into view, even if that has not moved.
  void show_cursor() { shown_.reset(); }

 private:
  struct Scroll {
    int rows = 0;  // from the tab's first line
    int x = 0;
  };

  // The view follows the cursor whenever any of this changes.
  struct Shown {
    const CodeFile* file;
    int64_t version;
    Selection selection;

    bool operator==(const Shown&) const = default;
  };

  void follow_cursor(const Tab& tab, Scroll& scroll) const;
  void drag_scroll_bar(Widgets& widgets, const Rect& bar, int lines, Scroll& scroll) const;
  void select_with_mouse(Widgets& widgets, const Tab& tab, Events& events);
  int line_at(const Tab& tab, int y) const;
  void draw_line(const paint::Surface& surface, const TextDocument& text, int line,
                 const Decorations& decorations, const Insight& insight) const;

  std::map<std::string, Scroll> scrolls_;  // by the name of a tab
  std::optional<Shown> shown_;
  SyntaxColors colors_;
  std::pair<const CodeFile*, int64_t> lexed_;  // the file and version that `colors_` is for
  bool is_dragging_ = false;
  int steps_still_ = 0;

  Rect text_area_;
  int rows_ = 1;
  int top_line_ = 0;
  int left_ = 0;  // where the start of a line is drawn
};

}  // namespace cantrip::studio
