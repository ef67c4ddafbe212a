#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace cantrip::studio {

// The text between `anchor` and `cursor` is selected. Both are byte offsets.
struct Selection {
  int anchor = 0;
  int cursor = 0;

  static Selection at(int offset) { return {offset, offset}; }
  int begin() const { return std::min(anchor, cursor); }
  int end() const { return std::max(anchor, cursor); }
  bool empty() const { return anchor == cursor; }

  bool operator==(const Selection&) const = default;
};

// UTF-8 text that is being edited, with its selection and its history. Lines end with "\n", and
// count from 0.
//
// The text is one string. A cart's code is so short that moving all of it for each key costs
// microseconds, and tools can then read it in place.
class TextDocument {
 public:
  static constexpr size_t max_undo_steps = 10'000;

  explicit TextDocument(std::string text = {});

  const std::string& text() const { return text_; }
  int size() const { return static_cast<int>(text_.size()); }
  std::string_view slice(int begin, int end) const;
  // The version grows with each change to the text.
  int64_t version() const { return version_; }

  int line_count() const { return static_cast<int>(line_starts_.size()); }
  int line_of(int offset) const;
  int line_start(int line) const { return line_starts_[line]; }
  // Returns the offset of a line's "\n", or of the end of the text.
  int line_end(int line) const;
  std::string_view line(int line) const { return slice(line_start(line), line_end(line)); }

  Selection selection() const { return selection_; }
  void select(Selection selection);

  // Replaces the bytes from `begin` to `end`. An end of the selection that was among them, or at
  // `begin` of an insertion, goes to the end of the new text.
  void replace(int begin, int end, std::string_view text);
  // Edits are undone together until this is called, or the selection is moved.
  void end_step() { is_step_open_ = false; }
  // Makes the document hold `text`, in one step that replaces as little as it easily can.
  void assign(std::string_view text);

  bool can_undo() const { return steps_done_ > 0; }
  bool can_redo() const { return steps_done_ < history_.size(); }
  // Each also brings back the selection, and returns whether there was a step.
  bool undo();
  bool redo();

 private:
  struct Change {
    int offset = 0;
    std::string removed;
    std::string inserted;
  };

  struct Step {
    std::vector<Change> changes;
    Selection before;
    Selection after;
  };

  void splice(int offset, std::string_view removed, std::string_view inserted);

  std::string text_;
  std::vector<int> line_starts_ = {0};
  Selection selection_;
  int64_t version_ = 0;

  std::deque<Step> history_;
  size_t steps_done_ = 0;
  bool is_step_open_ = false;
};

}  // namespace cantrip::studio
