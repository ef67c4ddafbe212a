#include "studio/game/prompt_panel.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/concat.h"
#include "base/font.h"
#include "base/p8scii.h"
#include "base/text.h"

namespace cantrip::studio {
namespace {

using namespace paint;
using Key = LineEditor::Key;

constexpr int most_rows = 14;
constexpr std::string_view line_start = "> ";

constexpr auto editing_keys = std::to_array<std::pair<int, Key>>({
    {scancode::home, Key::home},
    {scancode::forward_delete, Key::erase},
    {scancode::end, Key::end},
    {scancode::right, Key::right},
    {scancode::left, Key::left},
    {scancode::down, Key::newer},
    {scancode::up, Key::older},
});

// Input::typed has this code for Shift with A, and the following codes for the other letters.
constexpr int shift_a = 128;

// The colours are indexed by Prompt::Line::Kind.
constexpr std::array colors = {grey, white, lavender, orange};

}  // namespace

PromptPanel::PromptPanel(console::Console& console)
    : console_(console), prompt_(console, row_width / glyph_width) {}

void PromptPanel::open() {
  is_open_ = true;
  frames_to_run_ = rows_scrolled_ = repeating_key_ = 0;
  held_keys_.set();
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

void PromptPanel::step(const console::Input& input, const std::function<void()>& run_frame) {
  if (is_busy()) handle(prompt_.continue_line());
  for (const char glyph : input.typed) type(glyph);
  press_keys(input.keys);
  if (input.wheel != 0) scroll(input.wheel);
  if (frames_to_run_ == 0) return;
  run_frame();
  if (--frames_to_run_ == 0 && !console_.ended()) prompt_.show_state();
}

void PromptPanel::type(char glyph) {
  const int code = static_cast<uint8_t>(glyph);
  LineEditor& editor = prompt_.editor();
  rows_scrolled_ = 0;
  if (code == first_ctrl_letter + 'c' - 'a') return interrupt();
  if (glyph == '\b') return editor.press(Key::backspace);
  if (glyph == '\t') return prompt_.complete();
  if (glyph == '\r' && !is_running()) handle(prompt_.enter());
  if (glyph == '\r' || code >= first_ctrl_letter) return;
  const bool is_capital = code >= shift_a && code <= shift_a + 'z' - 'a';
  editor.type(std::string(1, is_capital ? static_cast<char>('A' + code - shift_a) : glyph));
}

void PromptPanel::press_keys(const std::bitset<256>& held) {
  constexpr int steps_before_repeat = 24;
  constexpr int steps_between_repeats = 2;
  const std::bitset<256> pressed = held & ~std::exchange(held_keys_, held);
  for (int key = 0; key < static_cast<int>(pressed.size()); ++key) {
    if (!pressed[key]) continue;
    press(repeating_key_ = key);
    steps_held_ = 0;
  }
  if (!held[repeating_key_] || ++steps_held_ < steps_before_repeat) return;
  steps_held_ -= steps_between_repeats;
  press(repeating_key_);
}

void PromptPanel::press(int key) {
  constexpr int page = most_rows - 3;
  if (key == scancode::page_up) scroll(page);
  if (key == scancode::page_down) scroll(-page);
  for (const auto& [code, meaning] : editing_keys) {
    if (code == key) prompt_.editor().press(meaning);
  }
}

void PromptPanel::handle(Prompt::NextAction action) {
  frames_to_run_ = action.frames;
  if (action.resume) close();
}

void PromptPanel::scroll(int rows) {
  const int hidden = static_cast<int>(transcript(SIZE_MAX).size()) - (most_rows - 1);
  rows_scrolled_ = std::clamp(rows_scrolled_ + rows, 0, std::max(hidden, 0));
}

// Returns about `most` rows of the prompt's past lines, newest first.
std::vector<PromptPanel::Row> PromptPanel::transcript(size_t most) const {
  std::vector<Row> rows;
  const auto& lines = prompt_.lines();
  for (auto line = lines.rbegin(); line != lines.rend() && rows.size() < most; ++line) {
    for (auto parts = rows_of(line->text, Break::after_words); !parts.empty(); parts.pop_back()) {
      rows.push_back({parts.back(), colors[static_cast<size_t>(line->kind)]});
    }
  }
  return rows;
}

void PromptPanel::draw(Picture& picture) const {
  const LineEditor& editor = prompt_.editor();
  const std::vector<std::string> typed =
      rows_of(is_busy() ? "running; esc interrupts" : concat(line_start, editor.text(), ' '),
              Break::anywhere);
  std::vector<Row> rows = transcript(most_rows + rows_scrolled_);
  rows.erase(rows.begin(), rows.begin() + std::min<ptrdiff_t>(rows_scrolled_, std::ssize(rows)));
  for (const std::string& part : typed) rows.insert(rows.begin(), {part, yellow});
  rows.resize(std::min<size_t>(rows.size(), most_rows));

  const auto y_of = [](size_t row) {
    return screen_size - 1 - static_cast<int>(row + 1) * line_height;
  };
  const int top = y_of(rows.size() - 1) - margin;
  fill(picture, 0, top - 1, screen_size, 1, console_.error() ? red : lavender);
  fill(picture, 0, top, screen_size, screen_size, night);
  if (!is_busy()) {
    size_t offset = editor.cursor() + line_start.size();
    size_t row = 0;
    for (; offset >= typed[row].size(); ++row) offset -= typed[row].size();
    fill(picture, margin + width_of(typed[row].substr(0, offset)), y_of(typed.size() - 1 - row),
         glyph_width - 1, line_height - 1, red);
  }
  for (size_t row = 0; row < rows.size(); ++row) {
    write(picture, rows[row].glyphs, margin, y_of(row), rows[row].color);
  }
}

}  // namespace cantrip::studio
