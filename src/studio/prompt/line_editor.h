#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cantrip::studio {

// A line of P8SCII being typed, and the lines typed before it.
class LineEditor {
 public:
  enum class Key { left, right, home, end, backspace, erase, older, newer };

  void type(std::string_view glyphs);
  void press(Key key);
  void clear() {
    text_.clear();
    cursor_ = 0;
  }
  // Adds the line to the history, and starts another.
  std::string take();

  const std::string& text() const { return text_; }
  size_t cursor() const { return cursor_; }

 private:
  void recall(size_t entry);

  std::string text_;
  size_t cursor_ = 0;
  std::vector<std::string> history_;
  size_t entry_ = 0;   // history_.size() for the new line
  std::string draft_;  // that line, while an older one is shown
};

}  // namespace cantrip::studio
