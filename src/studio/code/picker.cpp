#include "studio/code/picker.h"

#include <utility>

#include "base/font.h"
#include "base/text.h"
#include "studio/layout.h"
#include "studio/overlay.h"

namespace cantrip::studio {

Picker::Picker(Desktop& desktop, std::string title, std::vector<Item> items, int chosen)
    : title_(std::move(title)), items_(std::move(items)), field_(desktop) {
  filter();
  chosen_ = chosen;
}

// The labels that start with what has been typed come before the others that hold it.
void Picker::filter() {
  const std::string wanted = to_lower(field_.text());
  matches_.clear();
  for (const bool at_start : {true, false}) {
    for (const Item& item : items_) {
      const size_t found = to_lower(item.label + ' ' + item.note).find(wanted);
      if (found != std::string::npos && (found == 0) == at_start) matches_.push_back(&item);
    }
  }
  chosen_ = 0;
}

void Picker::handle(const Keystroke& stroke) {
  if (stroke.is("enter")) return choose();
  const int distance = stroke.is("up")          ? -1
                       : stroke.is("down")      ? 1
                       : stroke.is("page_up")   ? -rows_
                       : stroke.is("page_down") ? rows_
                                                : 0;
  chosen_ = std::max(0, std::min(chosen_ + distance, static_cast<int>(matches_.size()) - 1));
  if (distance != 0) return;
  const std::string before = field_.text();
  field_.handle(stroke);
  if (field_.text() != before) filter();
}

void Picker::choose() {
  if (matches_.empty()) return;
  close();
  if (matches_[chosen_]->action) matches_[chosen_]->action();
}

void Picker::run(Widgets& widgets, Rect& area) {
  constexpr int widest = 62 * glyph_width;
  constexpr int frame_and_field = Widgets::bar_height + 3;
  const int room = std::max((area.height - frame_and_field - 4) / row_height, 1);
  const auto count = static_cast<int>(matches_.size());
  rows_ = std::clamp(count, 1, room);
  const int width = std::min(area.width - 2, widest);
  const Rect frame{area.x + (area.width - width) / 2, area.y + 2, width,
                   rows_ * row_height + frame_and_field};
  Rect inside = widgets.box(frame, paint::yellow);
  field_.run(widgets, inside.cut_top(Widgets::bar_height), title_, true);

  const int turned = widgets.mouse().wheel * 3;
  first_shown_ = std::clamp(first_shown_ - turned, 0, std::max(count - rows_, 0));
  if (turned != 0) chosen_ = std::clamp(chosen_, first_shown_, first_shown_ + rows_ - 1);
  first_shown_ = std::clamp(first_shown_, chosen_ + 1 - rows_, chosen_);
  if (count == 0) {
    paint::write(widgets.surface(), "nothing matches", inside.x + 2, inside.y + 1, paint::tan);
  }
  if (count > rows_) {
    const Rect bar = inside.cut_right(2);
    paint::fill_rect(
        widgets.surface(),
        {bar.x, bar.y + first_shown_ * bar.height / count, 1, rows_ * bar.height / count + 1},
        paint::tan);
  }
  for (int index = first_shown_; index < std::min(first_shown_ + rows_, count); ++index) {
    Rect row = inside.cut_top(row_height);
    if (index == chosen_ || widgets.hovers(row)) {
      paint::fill_rect(widgets.surface(), row, index == chosen_ ? paint::cobalt : paint::slate);
    }
    if (widgets.takes_click(row)) {
      chosen_ = index;
      return choose();
    }
    const std::string note = displayable(matches_[index]->note);
    const Rect note_area = row.cut_right(std::min(paint::width_of(note) + 2, row.width / 2));
    paint::write(widgets.surface().within(note_area), note, note_area.x + 1, row.y + 1,
                 paint::peach);
    paint::write(widgets.surface().within(row), displayable(matches_[index]->label), row.x + 2,
                 row.y + 1, paint::white);
  }
  if (widgets.mouse().clicks > 0 && !frame.contains(widgets.mouse().at)) close();
}

}  // namespace cantrip::studio
