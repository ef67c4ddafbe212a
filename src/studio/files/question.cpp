#include "studio/files/question.h"

#include <utility>

#include "base/font.h"
#include "studio/layout.h"
#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {

QuestionScreen::QuestionScreen(Shell& shell, Question question) : shell_(shell) {
  show(std::move(question));
}

void QuestionScreen::show(Question question) {
  question_ = std::move(question);
  field_.reset();
  if (question_.name) field_.emplace(shell_.desktop(), *question_.name).type_capitals();
  error_.clear();
  chosen_ = 0;
}

std::span<const int16_t> QuestionScreen::step(const Activity& activity) {
  if (question_.each_step && !is_answered_) {
    question_.each_step(*this);
    if (next_) show(*std::exchange(next_, std::nullopt));
  }
  for (const Keystroke& stroke : activity.keystrokes) handle(stroke);
  handle_controller(activity.input);
  run_panel(activity);
  // If the answer has opened another screen, this takes effect when that one closes.
  if (is_answered_) shell_.close_top();
  return {};
}

void QuestionScreen::draw(View& view) const {
  view.panel = widgets_.panel();
  view.title = question_.title + " - cantrip";
}

// The keys that would start a game or change the cart wait until the question is answered.
bool QuestionScreen::handle(Hotkey hotkey) {
  if (hotkey == Hotkey::escape) is_answered_ = true;
  return hotkey != Hotkey::quit && hotkey != Hotkey::full_screen && hotkey != Hotkey::mute;
}

void QuestionScreen::handle(const Keystroke& stroke) {
  if (stroke.is("enter")) return choose();
  if (stroke.is("up") || stroke.is("down")) return move(stroke.is("up") ? -1 : 1);
  if (stroke.is("tab")) return move(stroke.shift ? -1 : 1);
  if (!field_) return;
  field_->handle(stroke);
  error_.clear();
}

// Keys press a player's buttons too, but here they type.
void QuestionScreen::handle_controller(const console::Input& input) {
  const uint8_t held = any_players_buttons(input);
  const int pressed = held & ~std::exchange(held_buttons_, held);
  constexpr int reaction_steps = 30;
  if (question_.interrupts_play && ++steps_shown_ < reaction_steps) return;
  const auto is_pressed = [&](console::Button button) {
    return input.keys.none() && (pressed & console::bit(button)) != 0;
  };
  if (is_pressed(console::Button::up)) move(-1);
  if (is_pressed(console::Button::down)) move(1);
  if (is_pressed(console::Button::o)) choose();
  if (is_pressed(console::Button::x)) is_answered_ = true;
}

void QuestionScreen::move(int rows) {
  const auto count = static_cast<int>(question_.choices.size());
  chosen_ = (chosen_ + rows + count) % count;
}

void QuestionScreen::choose() {
  if (is_answered_) return;
  const Question::Action& action = question_.choices[chosen_].action;
  if (const Status status = action ? action(*this) : Status{}; !status) {
    shell_.platform().terminal.report(status.error());
    error_ = short_description(status.error());
  } else if (next_) {
    show(*std::exchange(next_, std::nullopt));
  } else {
    is_answered_ = true;
  }
}

// The box keeps its top where it is, so that an error moves nothing that is under the pointer.
void QuestionScreen::run_panel(const Activity& activity) {
  constexpr int widest = 44 * glyph_width;
  constexpr int least_rows = 160;
  constexpr int bar = Widgets::bar_height;
  const Size window = shell_.desktop().size();
  const int text_size = std::max(panel_scale(window, shell_.settings().text_size),
                                 std::min(window.width, window.height) / least_rows);
  Rect area = widgets_.begin(activity, window, text_size);
  paint::fill_rect(widgets_.surface(), widgets_.surface().clip(), paint::night);
  widgets_.message(area, shell_.notice(), paint::night, paint::yellow, 2);

  const int width = std::min(area.width - 2, widest);
  const int text_width = width - 2 * (paint::margin + 2);
  const int controls = (static_cast<int>(question_.choices.size()) + (field_ ? 2 : 1)) * bar + 10;
  const auto room = static_cast<size_t>(std::max((area.height - controls) / row_height, 1));
  const std::vector<std::string> error = wrap(error_, room, text_width);
  const std::vector<std::string> text = wrap(question_.text, room - error.size(), text_width);
  const int height = controls + static_cast<int>(text.size() + error.size()) * row_height;
  const int top = std::clamp(area.height / 6, 0, std::max(area.height - height, 0));
  Rect inside = widgets_.box({(area.width - width) / 2, top, width, height}, paint::plum);

  Rect title = inside.cut_top(bar);
  paint::fill_rect(widgets_.surface(), title, paint::plum);
  if (widgets_.button(title, {.label = "esc", .is_at_right = true})) is_answered_ = true;
  inside = inside.inset(1);
  const auto write = [&](const std::string& glyphs, const Rect& row, paint::Color color) {
    paint::write(widgets_.surface().within(row), glyphs, inside.x + paint::margin,
                 row.y + paint::margin, color);
  };
  write(displayable(question_.title), title, paint::white);
  for (const std::string& row : text) write(row, inside.cut_top(row_height), paint::grey);
  inside.cut_top(3);
  if (field_) field_->run(widgets_, inside.cut_top(bar), "name", true);
  inside.cut_top(1);
  const Rect choices = inside.cut_top(static_cast<int>(question_.choices.size()) * bar);
  for (const std::string& row : error) write(row, inside.cut_top(row_height), paint::pink);
  run_choices(choices);
}

void QuestionScreen::run_choices(Rect area) {
  for (int index = 0; index < std::ssize(question_.choices); ++index) {
    const Question::Choice& choice = question_.choices[index];
    const Rect row = area.cut_top(Widgets::bar_height);
    const bool is_chosen = index == chosen_;
    if (is_chosen || widgets_.hovers(row)) {
      paint::fill_pill(widgets_.surface(), row, is_chosen ? paint::yellow : paint::slate);
    }
    const int y = row.y + paint::margin;
    const std::string note = displayable(choice.note);
    const int note_x = row.right() - paint::width_of(note) - 1;
    const int end = paint::write(widgets_.surface().within(row), displayable(choice.label),
                                 row.x + paint::margin, y, is_chosen ? paint::black : paint::white);
    if (note_x > end) {
      paint::write(widgets_.surface(), note, note_x, y, is_chosen ? paint::plum : paint::peach);
    }
    if (widgets_.takes_click(row)) {
      chosen_ = index;
      return choose();
    }
  }
}

}  // namespace cantrip::studio
