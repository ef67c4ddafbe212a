#pragma once

#include <optional>

#include "studio/code/text_document.h"
#include "studio/desktop.h"
#include "studio/input/input_mapper.h"

namespace cantrip::studio {

// The lines of a document that are being shown, such as one tab of a cart. The keys stay in them.
struct LineRange {
  int first = 0;
  int last = 0;
};

// The keys that work alike in any text: typing, moving, selecting, erasing, the clipboard and undo.
class TextKeys {
 public:
  explicit TextKeys(Desktop& desktop) : desktop_(desktop) {}

  // Returns whether the keystroke is one of those. `page` is how many lines Page Down moves.
  bool handle(const Keystroke& stroke, TextDocument& text, LineRange lines, int page = 1);

  // As in PICO-8, Shift with a letter types a glyph unless this is on. It types a capital within a
  // name in any case, so that _ENV can be typed.
  bool types_capitals = false;

 private:
  std::optional<int> destination(const Keystroke& stroke, const TextDocument& text, LineRange lines,
                                 int page);
  bool use_clipboard(const Keystroke& stroke, TextDocument& text, Selection bounds);
  void type(std::string_view typed, TextDocument& text);

  Desktop& desktop_;
  // Moving up and down keeps to this x, for as long as the cursor is at `goal_offset_`.
  int goal_x_ = 0;
  int goal_offset_ = -1;
  int64_t version_after_typing_ = -1;
  int64_t version_after_erasing_ = -1;
  std::string copied_line_;  // a line that was copied with nothing selected is pasted as a line
};

// Replaces the selection, as a step of undo by itself.
void insert_text(TextDocument& text, std::string_view inserted);

}  // namespace cantrip::studio
