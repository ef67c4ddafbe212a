#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "devtools/debug/debugger.h"
#include "studio/canvas.h"
#include "studio/debug/debug_setup.h"

namespace cantrip::studio {

// The debugger of one game, as the prompt and the code editor share it. It is attached only while
// it has something to do, so a game that is only being played pays nothing for it.
class DebugSession {
 public:
  // Both must outlive it.
  DebugSession(session::Session& session, DebugSetup& setup) : session_(session), setup_(&setup) {}
  // The cart has another setup once it has been saved under another name.
  void use(DebugSetup& setup) { setup_ = &setup; }

  // Takes a step of play, or of the move that is under way.
  void step(const console::Input& input = {});
  // Returns whether the cart has come to a stop since the last call.
  bool take_stop() { return std::exchange(has_new_stop_, false); }
  std::vector<debug::LogLine> take_log();

  void pause();
  // Lets the game play on, unless it has ended.
  void resume();
  // A move ends early at a breakpoint.
  void go(debug::Move move, debug::Direction direction, int times = 1);
  void run_input();
  void find_write(const debug::Target& target, debug::Direction direction);
  void find_pixel(Point pixel);
  void seek(int64_t step);

  // Returns whether step() has more of a move to do.
  bool is_moving() const { return is_moving_; }
  // Returns whether the cart is at some arbitrary time, and must be left alone.
  bool is_searching() const {
    return debugger_ && debugger_->activity() == debug::Activity::searching;
  }
  // Returns whether the cart has ended in some way other than by stop(), after which it can go on.
  bool is_over() const {
    return session_.console().ended() && session_.console().phase() != console::Phase::stopped;
  }
  // Returns where the cart has stopped, or null while it plays or moves.
  const debug::Stop* stop() const;
  // Says why, in a few words.
  std::string describe_stop() const;
  const Picture& picture() const;

  // The call whose variables are in view. Each stop chooses the innermost.
  debug::FrameId frame() const { return frame_; }
  void choose(debug::FrameId frame);
  // Returns where that call is, if the cart is in one.
  std::optional<debug::Location> location();
  // Returns the code on that line, or on the line of the error. It is empty if there is neither.
  std::string line_of_code();
  // This grows whenever what the debugger shows may have changed.
  int64_t version() const { return version_; }
  void note_change() { ++version_; }

  // Attaches the debugger if need be, and gives it the newest setup.
  devtools::Debugger& debugger();
  DebugSetup& setup() { return *setup_; }
  session::Session& session() { return session_; }

 private:
  void begin_move();
  void notice_stop();

  session::Session& session_;
  DebugSetup* setup_;
  std::optional<devtools::Debugger> debugger_;
  decltype(DebugSetup::breakpoints) given_breakpoints_;

  bool is_moving_ = false;
  debug::Move move_ = debug::Move::run;
  debug::Direction direction_ = debug::Direction::forwards;
  int repeats_left_ = 0;
  bool has_new_stop_ = false;
  debug::FrameId frame_;
  int64_t version_ = 0;
};

// Returns text such as "game.p8:12".
std::string describe_location(const debug::Location& location);

}  // namespace cantrip::studio
