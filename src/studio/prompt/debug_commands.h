#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "studio/debug/debug_session.h"
#include "studio/prompt/transcript.h"

namespace cantrip::studio {

// The words at the prompt that work the debugger. Text is UTF-8.
class DebugCommands {
 public:
  DebugCommands(DebugSession& session, Transcript& transcript)
      : session_(session), transcript_(transcript) {}

  // Returns whether the line is a command. If not, it is code.
  bool run(std::string_view line);

  // Says where the cart has stopped and why, with the watches and locals there.
  void show_state();
  // Makes a cart that has failed ready to go on, or says why it cannot.
  bool unblock();
  void set_width(size_t width) { width_ = width; }

 private:
  void move(std::string_view words, debug::Direction direction);
  void set_breakpoint(std::string_view words);
  void remove_breakpoint(std::string_view words);
  bool switch_filter(std::string_view words, bool on);
  void list_breakpoints();
  std::optional<Place> take_place(std::string_view& words);
  void watch(std::string_view expression);
  void unwatch(std::string_view expression);
  void find_writer(std::string_view words);
  void choose_call(std::string_view number);
  void allow_overflow();

  std::vector<debug::Frame> every_call();
  void show_calls();
  void show_line();
  void show_watches();
  void show_locals();
  void show_variable(std::string_view name, std::string_view value);
  void complain(std::string_view message) { transcript_.say(Transcript::Kind::error, message); }
  void note(std::string_view message) { transcript_.say(Transcript::Kind::note, message); }

  DebugSession& session_;
  Transcript& transcript_;
  size_t width_ = 0;
};

}  // namespace cantrip::studio
