#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>

#include "console/evaluation.h"
#include "studio/prompt/line_editor.h"

namespace cantrip::studio {

// The prompt at which a writer inspects a paused cart. This is its logic, and PromptPanel draws it.
// All text is P8SCII.
class Prompt {
 public:
  struct Line {
    enum class Kind { typed, result, note, error };

    Kind kind = Kind::result;
    std::string text;
  };

  // Tells the owner of the console what to do after a line.
  struct NextAction {
    int frames = 0;  // to run; then call show_state()
    bool resume = false;
  };

  // Tables are laid out for lines of `width` characters.
  Prompt(console::Console& console, size_t width);
  ~Prompt();
  void set_width(size_t width) { width_ = width; }

  // Says where the cart is: its frame, or its error or stop() with the locals there.
  void show_state();
  void show_note(std::string_view utf8) { say_utf8(Line::Kind::note, utf8); }
  // Returns whether there is a cart to inspect. There is none if its code does not compile.
  bool has_cart() const;

  LineEditor& editor() { return editor_; }
  const LineEditor& editor() const { return editor_; }
  // Extends the name before the cursor as far as is certain, or lists what it may become.
  void complete();
  // Runs the line that is in the editor.
  NextAction enter();
  // Makes a cart that has stopped or failed ready to go on, or says why it cannot.
  bool unblock();

  // A line runs for a frame's cycles at a time. While it does, call continue_line() for each step,
  // and interrupt() before anything else is done to the console.
  bool is_busy() const { return running_ != nullptr; }
  NextAction continue_line();
  void interrupt();

  const std::deque<Line>& lines() const { return lines_; }

 private:
  struct Running;

  // Returns the stack frame in which the cart has failed or stopped, if it has.
  console::Evaluation::Level level() const;
  NextAction step(std::string_view count);
  NextAction run(std::string_view code);
  void show_locals();
  void show_calls();
  void show_results();
  void say(Line::Kind kind, std::string text);
  void say_utf8(Line::Kind kind, std::string_view text);

  console::Console& console_;
  size_t width_;
  LineEditor editor_;
  std::deque<Line> lines_;
  std::unique_ptr<Running> running_;
};

}  // namespace cantrip::studio
