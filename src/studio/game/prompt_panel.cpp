#include "studio/game/prompt_panel.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/concat.h"
#include "base/font.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "studio/layout.h"
#include "studio/overlay.h"

namespace cantrip::studio {
namespace {

using namespace paint;
using Key = LineEditor::Key;

constexpr std::string_view line_start = "> ";

constexpr auto editing_keys = std::to_array<std::pair<std::string_view, Key>>({
    {"home", Key::home},
    {"backspace", Key::backspace},
    {"delete", Key::erase},
    {"end", Key::end},
    {"right", Key::right},
    {"left", Key::left},
    {"down", Key::newer},
    {"up", Key::older},
});

// The colours are indexed by Transcript::Kind.
constexpr std::array colors = {grey, white, sky, orange};

}  // namespace

PromptPanel::PromptPanel(DebugSession& session, const Desktop& desktop)
    : session_(session), desktop_(desktop), prompt_(session, row_width / glyph_width) {}

void PromptPanel::open() {
  is_open_ = true;
  rows_scrolled_ = 0;
  session_.pause();
  session_.take_stop();
  prompt_.show_state();
}

void PromptPanel::close() {
  if (!std::exchange(is_open_, false)) return;
  prompt_.interrupt();
  session_.resume();
}

void PromptPanel::escape() {
  if (prompt_.is_busy()) return prompt_.interrupt();
  close();
}

void PromptPanel::step_frame() {
  if (!prompt_.is_busy() && prompt_.unblock()) {
    session_.go(debug::Move::frame, debug::Direction::forwards);
  }
}

void PromptPanel::work() {
  prompt_.work();
  if (session_.take_stop()) prompt_.show_state();
  if (prompt_.take_resume()) close();
}

void PromptPanel::press(const Keystroke& stroke) {
  if (stroke.is("page_up")) return scroll(page_);
  if (stroke.is("page_down")) return scroll(-page_);
  rows_scrolled_ = 0;
  if (stroke.is("ctrl+c")) prompt_.interrupt();
  if (stroke.is("ctrl+v")) {
    prompt_.editor().type(
        replace_all(utf8_to_p8scii(normalize_text(desktop_.clipboard())), "\n", " "));
  }
  if (stroke.is("tab")) prompt_.complete();
  if (stroke.is("enter") && !prompt_.is_busy()) prompt_.enter();
  for (const auto& [name, meaning] : editing_keys) {
    if (stroke.is(name)) prompt_.editor().press(meaning);
  }
  prompt_.editor().type(utf8_to_p8scii(stroke.text));
}

void PromptPanel::scroll(int rows) {
  const int hidden = static_cast<int>(transcript(SIZE_MAX).size()) - page_;
  rows_scrolled_ = std::clamp(rows_scrolled_ + rows, 0, std::max(hidden, 0));
}

// Returns about `most` rows of the prompt's past lines, newest first.
std::vector<PromptPanel::Row> PromptPanel::transcript(size_t most) const {
  std::vector<Row> rows;
  const auto& lines = prompt_.transcript().lines();
  for (auto line = lines.rbegin(); line != lines.rend() && rows.size() < most; ++line) {
    for (auto parts = rows_of(line->text, Break::after_words, line_width_); !parts.empty();
         parts.pop_back()) {
      rows.push_back({parts.back(), colors[static_cast<size_t>(line->kind)]});
    }
  }
  return rows;
}

void PromptPanel::run(const Activity& activity, int text_size, std::string_view notice) {
  Rect area = widgets_.begin(activity, desktop_.size(), text_size);
  Panel& panel = widgets_.panel();
  Rect column;
  // A page draws the lines itself, and its window is the game's screen.
  panel.screen = desktop_.has_own_tools() ? Viewport{} : cut_game_beside(area, panel.scale, column);
  if (!panel.screen) panel.screen = cut_game_above(area, panel.scale);
  fill_rect(widgets_.surface(), area, night);
  fill_rect(widgets_.surface(), area.cut_top(1), session_.session().console().error() ? red : sky);
  if (activity.input.wheel != 0) scroll(activity.input.wheel);
  const std::optional<Point> pixel = widgets_.pixel_of_game();
  if (pixel && widgets_.mouse().clicks > 0 && !prompt_.is_busy()) session_.find_pixel(*pixel);

  // The notice may cover the oldest lines, but never the one that is being typed.
  const std::vector<std::string> rows =
      wrap(notice, std::max(area.height / row_height - 3, 0), area.width - 2 * margin);
  if (!rows.empty()) {
    Rect strip = area.cut_top(static_cast<int>(rows.size()) * row_height + margin);
    widgets_.message(strip, notice, night, yellow, static_cast<int>(rows.size()));
  }
  paint_lines(widgets_.surface(), area);
}

void PromptPanel::paint_lines(const Surface& whole, Rect area) {
  const Surface surface = whole.within(area);
  line_width_ = area.width - 2 * margin;
  prompt_.set_width(std::max(line_width_ / glyph_width, 1));
  const auto most_rows = static_cast<size_t>(std::max(area.height / row_height, 1));
  page_ = std::max(static_cast<int>(most_rows) - 2, 1);
  const LineEditor& editor = prompt_.editor();
  const std::vector<std::string> typed = rows_of(
      prompt_.is_busy() ? "running; esc interrupts" : concat(line_start, editor.text(), ' '),
      Break::anywhere, line_width_);
  std::vector<Row> rows = transcript(most_rows + rows_scrolled_);
  rows.erase(rows.begin(), rows.begin() + std::min<ptrdiff_t>(rows_scrolled_, std::ssize(rows)));
  for (const std::string& part : typed) rows.insert(rows.begin(), {part, yellow});
  rows.resize(std::min(rows.size(), most_rows));

  const int x = area.x + margin;
  const auto y_of = [&](size_t row) {
    return area.bottom() - static_cast<int>(row + 1) * row_height;
  };
  if (!prompt_.is_busy()) {
    size_t offset = editor.cursor() + line_start.size();
    size_t row = 0;
    for (; offset >= typed[row].size(); ++row) offset -= typed[row].size();
    fill_rect(surface,
              {x + width_of(typed[row].substr(0, offset)), y_of(typed.size() - 1 - row),
               glyph_width - 1, line_height - 1},
              red);
  }
  for (size_t row = 0; row < rows.size(); ++row) {
    write(surface, rows[row].glyphs, x, y_of(row), rows[row].color);
  }
}

}  // namespace cantrip::studio
