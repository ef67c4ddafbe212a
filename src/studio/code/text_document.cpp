#include "studio/code/text_document.h"

#include <utility>

namespace cantrip::studio {

TextDocument::TextDocument(std::string text) : text_(std::move(text)) {
  for (int offset = 0; offset < size(); ++offset) {
    if (text_[offset] == '\n') line_starts_.push_back(offset + 1);
  }
}

std::string_view TextDocument::slice(int begin, int end) const {
  return std::string_view(text_).substr(begin, end - begin);
}

int TextDocument::line_of(int offset) const {
  const auto next = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return static_cast<int>(next - line_starts_.begin()) - 1;
}

int TextDocument::line_end(int line) const {
  return line + 1 < line_count() ? line_starts_[line + 1] - 1 : size();
}

void TextDocument::select(Selection selection) {
  selection = {std::clamp(selection.anchor, 0, size()), std::clamp(selection.cursor, 0, size())};
  if (std::exchange(selection_, selection) != selection) is_step_open_ = false;
}

void TextDocument::replace(int begin, int end, std::string_view text) {
  Change change{begin, std::string(slice(begin, end)), std::string(text)};
  const Selection before = selection_;
  const int new_end = begin + static_cast<int>(text.size());
  for (int* offset : {&selection_.anchor, &selection_.cursor}) {
    if (*offset >= begin) *offset = new_end + std::max(*offset - end, 0);
  }
  if (change.removed == change.inserted) return;
  splice(begin, change.removed, change.inserted);

  if (!is_step_open_) {
    history_.resize(steps_done_);
    if (history_.size() == max_undo_steps) history_.pop_front();
    history_.push_back({.before = before});
    steps_done_ = history_.size();
  }
  history_.back().changes.push_back(std::move(change));
  history_.back().after = selection_;
  is_step_open_ = true;
}

// Only whole lines are kept at either end, so that no character is cut in two.
void TextDocument::assign(std::string_view text) {
  if (text == text_) return;
  const auto differs = std::mismatch(text_.begin(), text_.end(), text.begin(), text.end()).first;
  const int begin = line_start(line_of(static_cast<int>(differs - text_.begin())));
  const auto same_tail =
      std::mismatch(text_.rbegin(), text_.rend() - begin, text.rbegin(), text.rend() - begin).first;
  const int end = line_end(line_of(static_cast<int>(text_.rend() - same_tail)));

  const int cursor = selection_.cursor;
  const int line = line_of(cursor);
  end_step();
  replace(begin, end, text.substr(begin, text.size() - begin - (size() - end)));
  if (cursor >= begin && cursor < end) {
    selection_ = Selection::at(line_start(std::min(line, line_count() - 1)));
  }
  is_step_open_ = false;
}

bool TextDocument::undo() {
  if (!can_undo()) return false;
  const Step& step = history_[--steps_done_];
  for (auto change = step.changes.rbegin(); change != step.changes.rend(); ++change) {
    splice(change->offset, change->inserted, change->removed);
  }
  selection_ = step.before;
  is_step_open_ = false;
  return true;
}

bool TextDocument::redo() {
  if (!can_redo()) return false;
  const Step& step = history_[steps_done_++];
  for (const Change& change : step.changes) splice(change.offset, change.removed, change.inserted);
  selection_ = step.after;
  is_step_open_ = false;
  return true;
}

void TextDocument::splice(int offset, std::string_view removed, std::string_view inserted) {
  const int growth = static_cast<int>(inserted.size()) - static_cast<int>(removed.size());
  const auto first = line_starts_.begin() + line_of(offset) + 1;
  const auto later =
      line_starts_.erase(first, first + std::count(removed.begin(), removed.end(), '\n'));
  std::for_each(later, line_starts_.end(), [growth](int& start) { start += growth; });

  std::vector<int> added;
  for (size_t i = 0; i < inserted.size(); ++i) {
    if (inserted[i] == '\n') added.push_back(offset + static_cast<int>(i) + 1);
  }
  line_starts_.insert(later, added.begin(), added.end());
  text_.replace(offset, removed.size(), inserted);
  ++version_;
}

}  // namespace cantrip::studio
