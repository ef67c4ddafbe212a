#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "studio/code/dialog.h"
#include "studio/screen.h"
#include "studio/widgets.h"

namespace cantrip::studio {

class QuestionScreen;
class Shell;

// A menu, a message or a request for a name. Text is UTF-8.
struct Question {
  // An action that fails leaves the question open, with the error in it. One that succeeds closes
  // it, unless it has asked another.
  using Action = std::function<Status(QuestionScreen& screen)>;

  struct Choice {
    std::string label;
    Action action;     // may be empty
    std::string note;  // at the right of the row
  };

  std::string title;
  std::string text;
  std::vector<Choice> choices;
  std::optional<std::string> name;  // if a name is asked for, the one to suggest
  std::function<void(QuestionScreen& screen)> each_step;  // for work that goes on while it shows
  // It appears in the middle of a game, whose player may still be pressing buttons.
  bool interrupts_play = false;
};

// Asks one question after another. The mouse, the keyboard or a controller answers, and Esc
// cancels.
class QuestionScreen final : public Screen {
 public:
  QuestionScreen(Shell& shell, Question question);

  // These are for an action, or for each_step.
  void ask(Question next) { next_ = std::move(next); }
  void set_text(std::string text) { question_.text = std::move(text); }
  void close() { is_answered_ = true; }
  const std::string& name() const { return field_->text(); }

  std::span<const int16_t> step(const Activity& activity) override;
  void draw(View& view) const override;
  bool handle(Hotkey hotkey) override;
  bool reads_keyboard() const override { return true; }

 private:
  void show(Question question);
  void handle(const Keystroke& stroke);
  void handle_controller(const console::Input& input);
  void move(int rows);
  void choose();
  void run_panel(const Activity& activity);
  void run_choices(Rect area);

  Shell& shell_;
  Question question_;
  std::optional<Question> next_;
  std::optional<TextField> field_;
  std::string error_;
  int chosen_ = 0;
  bool is_answered_ = false;
  uint8_t held_buttons_ = 0;
  int steps_shown_ = 0;
  Widgets widgets_;
};

}  // namespace cantrip::studio
