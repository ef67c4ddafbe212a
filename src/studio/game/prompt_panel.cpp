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

// The colours are indexed by Prompt::Line::Kind.
constexpr std::array colors = {grey, white, sky, orange};

}  // namespace

PromptPanel::PromptPanel(console::Console& console)
    : console_(console), prompt_(console, row_width / glyph_width) {}

void PromptPanel::open() {
  is_open_ = true;
  frames_to_run_ = rows_scrolled_ = 0;
  prompt_.show_state();
}

void PromptPanel::close() {
  interrupt();
  is_open_ = false;
}

void PromptPanel::interrupt() {
  prompt_.interrupt();
  frames_to_run_ = 0;
}

void PromptPanel::escape() {
  if (is_running()) return interrupt();
  console_.resume();
  close();
}

bool PromptPanel::handle(Hotkey hotkey, const Desktop& desktop) {
  if (hotkey == Hotkey::step && !is_busy() && prompt_.unblock()) ++frames_to_run_;
  if (hotkey == Hotkey::paste) {
    prompt_.editor().type(
        replace_all(utf8_to_p8scii(normalize_text(desktop.clipboard())), "\n", " "));
  }
  return hotkey == Hotkey::step || hotkey == Hotkey::paste;
}

void PromptPanel::step(const Activity& activity, const std::function<void()>& run_frame) {
  if (is_busy()) handle(prompt_.continue_line());
  for (const Keystroke& stroke : activity.keystrokes) press(stroke);
  if (activity.input.wheel != 0) scroll(activity.input.wheel);
  if (frames_to_run_ == 0) return;
  run_frame();
  if (--frames_to_run_ == 0 && !console_.ended()) prompt_.show_state();
}

void PromptPanel::press(const Keystroke& stroke) {
  if (stroke.is("page_up")) return scroll(page_);
  if (stroke.is("page_down")) return scroll(-page_);
  rows_scrolled_ = 0;
  if (stroke.is("ctrl+c")) interrupt();
  if (stroke.is("tab")) prompt_.complete();
  if (stroke.is("enter") && !is_running()) handle(prompt_.enter());
  for (const auto& [name, meaning] : editing_keys) {
    if (stroke.is(name)) prompt_.editor().press(meaning);
  }
  prompt_.editor().type(utf8_to_p8scii(stroke.text));
}

void PromptPanel::handle(Prompt::NextAction action) {
  frames_to_run_ = action.frames;
  if (action.resume) close();
}

void PromptPanel::scroll(int rows) {
  const int hidden = static_cast<int>(transcript(SIZE_MAX).size()) - page_;
  rows_scrolled_ = std::clamp(rows_scrolled_ + rows, 0, std::max(hidden, 0));
}

// Returns about `most` rows of the prompt's past lines, newest first.
std::vector<PromptPanel::Row> PromptPanel::transcript(size_t most) const {
  std::vector<Row> rows;
  const auto& lines = prompt_.lines();
  for (auto line = lines.rbegin(); line != lines.rend() && rows.size() < most; ++line) {
    for (auto parts = rows_of(line->text, Break::after_words, line_width_); !parts.empty();
         parts.pop_back()) {
      rows.push_back({parts.back(), colors[static_cast<size_t>(line->kind)]});
    }
  }
  return rows;
}

void PromptPanel::paint(Size window, int text_size, std::string_view notice) {
  Rect area = widgets_.begin({}, window, text_size);
  Panel& panel = widgets_.panel();
  Rect column;
  panel.screen = cut_game_beside(area, panel.scale, column);
  if (!panel.screen) panel.screen = cut_game_above(area, panel.scale);
  fill_rect(widgets_.surface(), area, night);
  fill_rect(widgets_.surface(), area.cut_top(1), console_.error() ? red : sky);
  line_width_ = area.width - 2 * margin;
  prompt_.set_width(std::max(line_width_ / glyph_width, 1));

  // The notice may cover the oldest lines, but never the one that is being typed.
  const std::vector<std::string> rows =
      wrap(notice, std::max(area.height / row_height - 3, 0), line_width_);
  if (!rows.empty()) {
    Rect strip = area.cut_top(static_cast<int>(rows.size()) * row_height + margin);
    widgets_.message(strip, notice, night, yellow, static_cast<int>(rows.size()));
  }
  paint_lines(area);
}

void PromptPanel::paint_lines(Rect area) {
  const Surface surface = widgets_.surface().within(area);
  const auto most_rows = static_cast<size_t>(std::max(area.height / row_height, 1));
  page_ = std::max(static_cast<int>(most_rows) - 2, 1);
  const LineEditor& editor = prompt_.editor();
  const std::vector<std::string> typed =
      rows_of(is_busy() ? "running; esc interrupts" : concat(line_start, editor.text(), ' '),
              Break::anywhere, line_width_);
  std::vector<Row> rows = transcript(most_rows + rows_scrolled_);
  rows.erase(rows.begin(), rows.begin() + std::min<ptrdiff_t>(rows_scrolled_, std::ssize(rows)));
  for (const std::string& part : typed) rows.insert(rows.begin(), {part, yellow});
  rows.resize(std::min(rows.size(), most_rows));

  const int x = area.x + margin;
  const auto y_of = [&](size_t row) {
    return area.bottom() - static_cast<int>(row + 1) * row_height;
  };
  if (!is_busy()) {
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
