#pragma once

#include <string_view>

#include "studio/debug/debug_session.h"
#include "studio/prompt/debug_commands.h"
#include "studio/prompt/line_editor.h"
#include "studio/prompt/transcript.h"

namespace cantrip::studio {

// The prompt at which a writer inspects a stopped cart. This is its logic, and PromptPanel draws
// it.
class Prompt {
 public:
  // Tables are laid out for lines of `width` characters.
  Prompt(DebugSession& session, size_t width);
  void set_width(size_t width);

  // Says where the cart has stopped, with the locals there.
  void show_state() { commands_.show_state(); }
  void show_note(std::string_view utf8) { transcript_.say(Transcript::Kind::note, utf8); }
  // Returns whether there is a cart to inspect. There is none if its code does not compile.
  bool has_cart() const;

  LineEditor& editor() { return editor_; }
  const LineEditor& editor() const { return editor_; }
  // Extends the name before the cursor as far as is certain, or lists what it may become.
  void complete();
  // Runs the line that is in the editor.
  void enter();
  // Makes a cart that has failed ready to go on, or says why it cannot.
  bool unblock() { return commands_.unblock(); }
  // Returns whether a line has asked for the game to go on since the last call.
  bool take_resume() { return std::exchange(wants_resume_, false); }

  // A line, or a move of the debugger's, runs for a frame's cycles at a time. While it does, call
  // work() at each step, and interrupt() before anything else is done to the console.
  bool is_busy() const { return is_running_line_ || session_.is_moving(); }
  void work();
  void interrupt();

  const Transcript& transcript() const { return transcript_; }

 private:
  void run(std::string_view code);
  void take_outcome();

  DebugSession& session_;
  size_t width_ = 0;
  LineEditor editor_;
  Transcript transcript_;
  DebugCommands commands_{session_, transcript_};
  bool is_running_line_ = false;
  bool wants_resume_ = false;
};

}  // namespace cantrip::studio
