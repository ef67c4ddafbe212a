#include "studio/prompt/line_editor.h"

#include <utility>

namespace cantrip::studio {

void LineEditor::type(std::string_view glyphs) {
  constexpr size_t longest = 4096;
  glyphs = glyphs.substr(0, longest - text_.size());
  text_.insert(cursor_, glyphs);
  cursor_ += glyphs.size();
}

void LineEditor::press(Key key) {
  switch (key) {
    case Key::left:
      if (cursor_ > 0) --cursor_;
      return;
    case Key::right:
      if (cursor_ < text_.size()) ++cursor_;
      return;
    case Key::home:
      cursor_ = 0;
      return;
    case Key::end:
      cursor_ = text_.size();
      return;
    case Key::backspace:
      if (cursor_ > 0) text_.erase(--cursor_, 1);
      return;
    case Key::erase:
      text_.erase(cursor_, 1);
      return;
    case Key::older:
      if (entry_ > 0) recall(entry_ - 1);
      return;
    case Key::newer:
      if (entry_ < history_.size()) recall(entry_ + 1);
      return;
  }
}

void LineEditor::recall(size_t entry) {
  if (entry_ == history_.size()) draft_ = text_;
  entry_ = entry;
  text_ = entry == history_.size() ? draft_ : history_[entry];
  cursor_ = text_.size();
}

std::string LineEditor::take() {
  if (!text_.empty() && (history_.empty() || history_.back() != text_)) history_.push_back(text_);
  entry_ = history_.size();
  cursor_ = 0;
  return std::exchange(text_, {});
}

}  // namespace cantrip::studio
