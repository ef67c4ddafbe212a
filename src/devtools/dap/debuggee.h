#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "devtools/debug/debugger.h"
#include "devtools/watch/watcher.h"
#include "session/session.h"

namespace cantrip::devtools::dap {

// What a `launch` request asks for.
struct Launch {
  session::RunOptions run;
  std::optional<std::string> test;  // with this, run.cart is a *_test.lua file
  bool stops_on_entry = false;
  bool is_debugged = true;
};

// A launched cart or test, with its debugger and the watcher of its files. It knows how a run
// begins, pauses and ends, and nothing of the protocol.
class Debuggee {
 public:
  // `window` is as for Session::open().
  static Result<session::Session> open_session(const session::Platform& platform,
                                               const Launch& launch, console::Host& window);
  Debuggee(Launch launch, session::Session session);

  // Until this is called, steps do nothing.
  void start(bool has_breakpoints);
  // Brings in any files that have been saved, and returns whether there were any.
  bool watch_files();
  // Returns each new stop once.
  std::optional<debug::Stop> step(const console::Input& input);
  // Going on from the cart's end, or from its error, ends the run.
  void go(debug::Move move, debug::Direction direction);
  // Stops at the next statement, or else wherever the cart is.
  void pause();
  // Goes back to the call that drew a pixel of the stopped screen.
  void find_pixel(int x, int y);

  bool has_started() const { return has_started_; }
  bool is_at_entry() const { return is_at_entry_; }
  bool is_over() const { return is_over_; }
  // Returns the sound of the last step, if that was a new one.
  std::span<const int16_t> samples() const { return samples_; }
  // Returns why the files as they were last saved cannot be run.
  std::optional<Error> watch_error() const { return watcher_ ? watcher_->error() : std::nullopt; }

  const Launch& launch() const { return launch_; }
  session::Session& session() { return session_; }
  Debugger& debugger() { return debugger_; }

 private:
  void end_test();
  std::optional<debug::Stop> take_stop();

  const Launch launch_;
  session::Session session_;
  Debugger debugger_{session_};
  std::optional<Watcher> watcher_;
  int64_t next_watch_time_ = 0;

  bool has_started_ = false;
  bool is_entering_ = false;
  bool is_at_entry_ = false;
  bool is_over_ = false;
  int steps_to_force_pause_ = 0;
  std::span<const int16_t> samples_;
};

}  // namespace cantrip::devtools::dap
