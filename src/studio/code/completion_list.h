#pragma once

#include <vector>

#include "studio/code/insight.h"
#include "studio/code/text_area.h"

namespace cantrip::studio {

// The names that the one before the cursor may become, in a list that drops down beneath it. They
// are found once, and then narrowed down as the name grows.
class CompletionList {
 public:
  bool is_open() const { return !matches_.empty(); }
  // Unless the user has `asked`, the list stays away when it would not save any typing.
  void open(Insight& insight, CodeFile& file, bool asked);
  void close();
  // Call it after each keystroke. It closes the list if the cursor has left the name.
  void follow(const CodeFile& file);

  // Returns whether the keystroke was one of the list's.
  bool handle(const Keystroke& stroke);
  // It is drawn over the text, but must take its clicks first.
  void take_click(Widgets& widgets);
  void draw(Widgets& widgets, const TextArea& text_area, const Rect& bounds);
  // Returns the chosen item's signature and help.
  std::string description() const;

 private:
  void accept();

  CodeFile* file_ = nullptr;
  int start_ = 0;  // of the name
  bool was_asked_ = false;
  std::vector<devtools::language::Completion> items_;
  std::vector<const devtools::language::Completion*> matches_;
  std::string typed_;
  int chosen_ = 0;
  bool has_moved_ = false;
  int first_shown_ = 0;
  Rect rows_area_;
};

}  // namespace cantrip::studio
