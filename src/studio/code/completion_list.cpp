#include "studio/code/completion_list.h"

#include <tuple>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "devtools/language/features.h"
#include "studio/code/characters.h"
#include "studio/layout.h"

namespace cantrip::studio {

void CompletionList::open(Insight& insight, CodeFile& file, bool asked) {
  close();
  const TextDocument& text = file.text();
  const int cursor = text.selection().cursor;
  const Selection word = word_at(text, cursor);
  const std::string_view before = text.slice(0, word.begin());
  const bool is_field = (before.ends_with('.') && !before.ends_with("..")) || before.ends_with(':');
  if (!asked && (word.end() > cursor || (cursor - word.begin() < 2 && !is_field))) return;
  const std::optional<int> offset = insight.cursor_in(file);
  if (!offset) return;

  file_ = &file;
  start_ = word.begin();
  was_asked_ = asked;
  items_ = devtools::language::complete(insight.analysis(), *offset).items;
  std::sort(items_.begin(), items_.end(), [](const auto& a, const auto& b) {
    return std::tie(a.rank, a.name) < std::tie(b.rank, b.name);
  });
  follow(file);
}

void CompletionList::close() {
  file_ = nullptr;
  matches_.clear();
  typed_.clear();
}

void CompletionList::follow(const CodeFile& file) {
  const TextDocument& text = file.text();
  const int cursor = text.selection().cursor;
  if (&file != file_ || !text.selection().empty() || word_at(text, cursor).begin() != start_) {
    return close();
  }
  const std::string typed = to_lower(text.slice(start_, cursor));
  if (typed == typed_ && is_open()) return;
  if (typed.empty() && !typed_.empty()) return close();
  typed_ = typed;
  matches_.clear();
  chosen_ = first_shown_ = 0;
  has_moved_ = false;
  for (const devtools::language::Completion& item : items_) {
    // A name that is already whole must not keep the arrow keys from the text.
    if (item.name == text.slice(start_, cursor) && !was_asked_) return close();
    const bool has_alias = !item.alias.empty() && item.alias.starts_with(typed);
    if (to_lower(item.name).starts_with(typed) || has_alias) matches_.push_back(&item);
  }
}

bool CompletionList::handle(const Keystroke& stroke) {
  if (!is_open() || stroke.shift) return false;
  const auto count = static_cast<int>(matches_.size());
  if (stroke.is("up") || stroke.is("down")) {
    chosen_ = (chosen_ + count + (stroke.is("up") ? -1 : 1)) % count;
    has_moved_ = true;
  } else if (stroke.is("tab") || (stroke.is("enter") && (has_moved_ || was_asked_))) {
    accept();
  } else if (stroke.is("escape")) {
    close();
  } else {
    return false;
  }
  return true;
}

void CompletionList::accept() {
  TextDocument& text = file_->text();
  text.end_step();
  text.replace(start_, text.selection().cursor, matches_[chosen_]->name);
  close();
}

void CompletionList::take_click(Widgets& widgets) {
  if (!is_open() || !widgets.takes_click(rows_area_)) return;
  const int row = (widgets.mouse().at.y - rows_area_.y) / row_height;
  chosen_ = std::min(first_shown_ + row, static_cast<int>(matches_.size()) - 1);
  accept();
}

void CompletionList::draw(Widgets& widgets, const TextArea& text_area, const Rect& bounds) {
  constexpr int most_rows = 6;
  if (!is_open()) return;
  const int rows = std::min(static_cast<int>(matches_.size()), most_rows);
  first_shown_ = std::clamp(first_shown_, chosen_ + 1 - rows, chosen_);
  const auto label = [this](int index) {
    return utf8_to_p8scii(concat(matches_[index]->name, ' ', matches_[index]->alias));
  };
  Rect area{0, 0, 0, rows * row_height + 2};
  for (int row = 0; row < rows; ++row) {
    area.width = std::max(area.width, paint::width_of(label(first_shown_ + row)) + 3);
  }
  const Point name = text_area.point_of(file_->text(), start_);
  const bool fits_below = name.y + row_height + area.height <= bounds.bottom();
  area.x = std::max(bounds.x, std::min(name.x - 2, bounds.right() - area.width));
  area.y = fits_below ? name.y + row_height - 1 : name.y - 1 - area.height;

  Rect rest = rows_area_ = widgets.box(area, paint::tan);
  for (int index = first_shown_; index < first_shown_ + rows; ++index) {
    const Rect row = rest.cut_top(row_height);
    if (index == chosen_) paint::fill_rect(widgets.surface(), row, paint::cobalt);
    const bool is_function = matches_[index]->kind == devtools::language::NameKind::function;
    paint::write(widgets.surface(), label(index), row.x + 1, row.y + 1,
                 is_function ? paint::lime : paint::white);
  }
}

std::string CompletionList::description() const {
  const devtools::language::Completion& item = *matches_[chosen_];
  return concat("tab: ", item.detail.empty() ? item.name : item.detail, "  ", item.help);
}

}  // namespace cantrip::studio
