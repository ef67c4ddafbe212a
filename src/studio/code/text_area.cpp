#include "studio/code/text_area.h"

#include <utility>

#include "base/concat.h"
#include "base/font.h"
#include "studio/code/characters.h"
#include "studio/layout.h"

namespace cantrip::studio {
namespace {

constexpr int scroll_bar_width = 3;
constexpr int rows_for_a_notch = 3;
constexpr int steps_for_a_blink = 32;

}  // namespace

TextArea::Events TextArea::run(Widgets& widgets, Rect area, const Tab& tab,
                               const Decorations& decorations, const Insight& insight) {
  TextDocument& text = tab.text();
  const paint::Surface surface = widgets.surface().within(area);
  paint::fill_rect(surface, area, paint::night);
  const int digits = static_cast<int>(concat(tab.lines.last + tab.file->first_line()).size());
  const Rect margin = area.cut_left(std::max(digits, 2) * glyph_width + 3);
  const Rect bar = area.cut_right(scroll_bar_width);
  text_area_ = area;
  rows_ = std::max((area.height - 1) / row_height, 1);

  Scroll& scroll = scrolls_[tab.name];
  const int lines = tab.lines.last - tab.lines.first + 1;
  const Mouse& mouse = widgets.mouse();
  Events events;
  select_with_mouse(widgets, tab, events);
  if (widgets.takes_click(margin, "click to set or clear a breakpoint (f9)")) {
    events.margin_clicked = line_at(tab, mouse.at.y);
  }
  const Shown now{tab.file, text.version(), text.selection()};
  ++steps_still_;
  if (std::exchange(shown_, now) != now) {
    follow_cursor(tab, scroll);
    steps_still_ = 0;
  }
  if (mouse.shift) scroll.x = std::max(0, scroll.x - mouse.wheel * 8 * glyph_width);
  if (!mouse.shift) scroll.rows -= mouse.wheel * rows_for_a_notch;
  drag_scroll_bar(widgets, bar, lines, scroll);
  top_line_ = tab.lines.first + scroll.rows;
  left_ = area.x + paint::margin - scroll.x;

  if (std::exchange(lexed_, {tab.file, text.version()}) != lexed_) colors_.lex(text.text());
  paint::fill_rect(surface, margin, paint::navy);
  const int cursor_line = text.line_of(text.selection().cursor);
  for (int line = top_line_; line <= std::min(top_line_ + rows_, tab.lines.last); ++line) {
    const int y = point_of(text, text.line_start(line)).y;
    const auto mark = decorations.margin_colors.find(line);
    const bool is_marked = mark != decorations.margin_colors.end();
    if (is_marked) {
      paint::fill_pill(surface, {margin.x, y - 1, margin.width, row_height}, mark->second);
    }
    const std::string number = concat(line + tab.file->first_line());
    paint::write(surface, number, margin.right() - 1 - paint::width_of(number), y,
                 is_marked || line == cursor_line ? paint::white : paint::tan);
    draw_line(surface.within(area), text, line, decorations, insight);
  }
  if (decorations.has_focus && steps_still_ / steps_for_a_blink % 2 == 0) {
    const Point cursor = point_of(text, text.selection().cursor);
    paint::fill_rect(surface.within(area), {cursor.x - 1, cursor.y - 1, 1, row_height},
                     paint::yellow);
  }
  return events;
}

Point TextArea::point_of(const TextDocument& text, int offset) const {
  return {left_ + x_of(text, offset),
          text_area_.y + paint::margin + (text.line_of(offset) - top_line_) * row_height};
}

// After a long jump the cursor goes to the middle, where the code around it can be seen.
void TextArea::follow_cursor(const Tab& tab, Scroll& scroll) const {
  const int cursor = tab.text().selection().cursor;
  const int row = tab.text().line_of(cursor) - tab.lines.first;
  const int context = is_dragging_ ? 0 : std::min(2, (rows_ - 1) / 2);
  const bool is_far = row < scroll.rows - 2 || row > scroll.rows + rows_ + 1;
  scroll.rows = is_far && !is_dragging_
                    ? row - rows_ / 2
                    : std::clamp(scroll.rows, row + context + 1 - rows_, row - context);

  const int x = x_of(tab.text(), cursor);
  const int room = std::max(text_area_.width - 4 * glyph_width, 1);
  if (x < scroll.x || x > scroll.x + room) {
    const int ahead = is_dragging_ ? (x < scroll.x ? 0 : room) : room * 2 / 3;
    scroll.x = x <= room ? 0 : (x - ahead) / glyph_width * glyph_width;
  }
}

void TextArea::drag_scroll_bar(Widgets& widgets, const Rect& bar, int lines, Scroll& scroll) const {
  const Mouse& mouse = widgets.mouse();
  const int most = std::max(lines + 2 - rows_, 0);
  const int length = std::clamp(bar.height * rows_ / (most + rows_), 1, std::max(bar.height, 1));
  const int knob = std::max(length, row_height);
  const int travel = std::max(bar.height - knob, 1);
  if (mouse.is_down && bar.contains(mouse.pressed_at)) {
    scroll.rows = (mouse.at.y - bar.y - knob / 2) * most / travel;
  }
  scroll.rows = std::clamp(scroll.rows, 0, most);
  if (most == 0) return;
  paint::fill_rect(widgets.surface(), bar, paint::navy);
  paint::fill_pill(widgets.surface(), {bar.x, bar.y + scroll.rows * travel / most, bar.width, knob},
                   paint::tan);
}

int TextArea::line_at(const Tab& tab, int y) const {
  const int below_top = y - text_area_.y - 1;
  const int row = below_top < 0 ? below_top / row_height - 1 : below_top / row_height;
  return std::clamp(top_line_ + row, tab.lines.first, tab.lines.last);
}

void TextArea::select_with_mouse(Widgets& widgets, const Tab& tab, Events& events) {
  const Mouse mouse = widgets.mouse();
  const bool is_click = widgets.takes_click(text_area_);
  is_dragging_ = mouse.is_down && (is_click ? mouse.clicks == 1 && !mouse.ctrl : is_dragging_);
  if (!is_click && !is_dragging_) return;

  TextDocument& text = tab.text();
  const int line = line_at(tab, mouse.at.y);
  const int offset = offset_at_x(text, line, mouse.at.x - left_);
  if (mouse.clicks == 2) return text.select(word_at(text, offset));
  if (mouse.clicks == 3) {
    return text.select({text.line_start(line), std::min(text.line_end(line) + 1, tab.end())});
  }
  text.select({is_click && !mouse.shift ? offset : text.selection().anchor, offset});
  events.ctrl_clicked = is_click && mouse.ctrl;
}

void TextArea::draw_line(const paint::Surface& surface, const TextDocument& text, int line,
                         const Decorations& decorations, const Insight& insight) const {
  const int begin = text.line_start(line);
  const int end = text.line_end(line);
  const int y = point_of(text, begin).y;
  // The part of a range that is on this line. Its line break, or no text at all, is one cell wide.
  const auto area_of = [&](Selection range) {
    if (range.end() < begin + int{!range.empty()} || range.begin() > end) return Rect{};
    const int left = left_ + x_of(text, std::max(range.begin(), begin));
    const int right = left_ + x_of(text, std::min(range.end(), end));
    const bool has_cell = range.empty() || range.end() > end;
    return Rect{left - 1, y - 1, right - left + 1 + (has_cell ? glyph_width : 0), row_height};
  };

  if (const auto color = decorations.line_colors.find(line);
      color != decorations.line_colors.end()) {
    paint::fill_rect(surface, {text_area_.x, y - 1, text_area_.width, row_height}, color->second);
  }
  if (decorations.statement) {
    paint::fill_rect(surface, area_of(*decorations.statement), paint::teal);
  }
  const std::string& found = decorations.found;
  for (size_t at = found.empty() ? found.npos : text.line(line).find(found); at != found.npos;
       at = text.line(line).find(found, at + found.size())) {
    const int start = begin + static_cast<int>(at);
    const Rect match = area_of({start, start + static_cast<int>(found.size())});
    if (match.x > text_area_.right()) break;
    paint::fill_rect(surface, match, paint::teal);
  }
  if (!text.selection().empty()) {
    paint::fill_rect(surface, area_of(text.selection()), paint::cobalt);
  }
  for (const auto& [range, color] : decorations.underlines) {
    paint::fill_rect(surface, area_of(range).cut_bottom(1), color);
  }

  // Only the part of a long line that is in view is coloured.
  const int first = previous_character(text, offset_at_x(text, line, text_area_.x - left_));
  const int start = std::max(first, begin);
  const int stop =
      std::min(next_character(text, offset_at_x(text, line, text_area_.right() - left_)), end);
  const std::vector<paint::Color> colors =
      colors_.of_line(text.text(), start, stop, insight.function_names());
  for (int offset = start, x = left_ + x_of(text, start); offset < stop;) {
    const Character character = first_character(text.slice(offset, end));
    paint::write(surface, {&character.glyph, 1}, x, y, colors[offset - start]);
    x += character.width;
    offset += character.length;
  }
}

}  // namespace cantrip::studio
