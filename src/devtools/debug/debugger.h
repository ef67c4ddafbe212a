#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/picture.h"
#include "base/result.h"
#include "devtools/debug/types.h"
#include "session/session.h"

namespace cantrip::devtools {

// A debugger that runs a session's cart forwards and backwards. It has no user interface: a window
// or a protocol drives it, a sixtieth of a second at a time.
//
//   Debugger debugger(session);
//   debugger.set_breakpoints("game.lua", {{.line = 12}});
//   for each step of the window:
//     debugger.step(live_input);  // in place of session.step()
//     if (const auto stop = debugger.take_stop()) show(*stop, debugger.stack());
//     draw(debugger.picture());
//
// A call that moves the cart only says where to go, and step() then does the work. Any other call
// may be made between steps, but while it is searching the cart is at some arbitrary time.
//
// Going back keeps the future, and going forwards repeats that, with its input and no output, until
// it reaches the present. Any change to the cart drops the future. Others may change the cart too,
// as by a code swap, a restart, a rewind or a loaded state, while it is playing or stopped. They
// must tell the timeline as usual, and the debugger then goes on from there.
class Debugger {
 public:
  // Attaches to a session, which must outlive it and stay at its address. It starts out playing, or
  // stopped if the cart has failed. A headless session keeps its past from now on.
  explicit Debugger(session::Session& session);
  // Leaves the cart where it is, and Session::step() plays on from there.
  ~Debugger();
  Debugger(const Debugger&) = delete;
  Debugger& operator=(const Debugger&) = delete;

  // Does a bounded amount of work, as activity() says.
  void step(const console::Input& live = {});
  debug::Activity activity() const;
  // Returns why and where it has stopped, for as long as it has.
  const std::optional<debug::Stop>& stop() const;
  // Returns each new stop once.
  std::optional<debug::Stop> take_stop();
  // Returns the messages of log points since the last call, and those of conditions that failed.
  std::vector<debug::LogLine> take_log();
  // Returns the screen. While the cart is stopped that is screen memory, however much is drawn.
  const Picture& picture() const;

  // Moving

  // Going forwards, a breakpoint ends any move, and a cart that has called stop() goes on. Going
  // backwards, breakpoints end only Move::run. To stop on entry, go(Move::in) before any step.
  void go(debug::Move move, debug::Direction direction = debug::Direction::forwards);
  // Stops at once, usually between frames; to stop at a statement, go(Move::in) instead. A search
  // backwards returns to where it began, and execute() is interrupted.
  void pause();
  // Runs through the session's --input at full speed, to its error or a breakpoint, or else until a
  // minute after its last line. That opens a monkey's finding or a playtester's recording.
  void run_input();
  // Goes to the next or the last write that changes a target, past any breakpoints.
  void find_write(const debug::Target& target, debug::Direction direction);
  // Goes back to the call that drew this pixel of picture().
  void find_pixel(int x, int y);

  debug::History history() const;
  // Stops at the start of a step of the history, at once.
  void seek(int64_t step);
  // Drops the future, so that going forwards plays with live input from here.
  void drop_future();
  // Lets a cart that has failed go on as if its update or draw had returned. Returns false if the
  // error was anywhere else.
  bool skip_error();

  // Breakpoints

  // Replaces a file's breakpoints, and returns the status of each. One that is as it was keeps its
  // id and its count of hits. Any path to the file will do, and it need not be loaded yet.
  std::vector<debug::BreakpointStatus> set_breakpoints(
      const std::string& file, const std::vector<debug::Breakpoint>& breakpoints);
  // Returns their status now, which changes with a code swap or load().
  std::vector<debug::BreakpointStatus> breakpoints(const std::string& file);
  // Returns the statements of these lines at which a breakpoint can be.
  std::vector<debug::Location> breakpoint_locations(const std::string& file, int first_line,
                                                    int last_line);
  std::vector<debug::BreakpointStatus> set_watchpoints(
      const std::vector<debug::Watchpoint>& watchpoints);
  void set_copies(const debug::Copies& copies);
  void set_filters(debug::Filters filters);
  debug::Filters filters() const;
  // Lets the arithmetic of a line overflow from now on, as a hash is meant to.
  void allow_overflow(const std::string& file, int line);

  // Looking

  std::vector<debug::Thread> threads();
  // Returns a thread's frames, innermost first.
  std::vector<debug::Frame> stack(int64_t thread = debug::main_thread, size_t most = SIZE_MAX);
  // Returns the scopes that have any variables, and always the globals, less the untouched API.
  std::vector<debug::Scope> scopes(debug::FrameId frame = {});
  // Returns a scope's variables, or a table's sequence, then its other data by name, then its
  // functions.
  std::vector<debug::Variable> variables(debug::Reference list, size_t first = 0,
                                         size_t most = SIZE_MAX);
  // Returns the value of an expression, for a watch or a hover. Whatever it does is undone, and it
  // fails if it takes more than a second of the cart's time.
  Result<debug::Variable> evaluate(std::string_view expression, debug::FrameId frame = {});
  // Returns memory as peek() sees it, up to its end.
  std::vector<uint8_t> read_memory(int address, int size);

  // These return the target for one of variables(), or for code such as `hp`, `foes[1].x`,
  // `@0x5f00` or `0x5f00`.
  Result<debug::Target> target_of(debug::Reference list, std::string_view name);
  Result<debug::Target> target_of(std::string_view expression, debug::FrameId frame = {});

  // Changing

  // Runs an expression or statements, as at a prompt. Only if they change the cart is the future
  // dropped. Most code ends within this call, and otherwise step() goes on with it. `width` is that
  // of Outcome::lines.
  void execute(std::string_view code, debug::FrameId frame = {}, size_t width = 80);
  // Returns the outcome of execute() once, when it has ended.
  std::optional<Result<debug::Outcome>> take_outcome();
  // Sets one of variables() to the value of an expression, and returns it as it then is.
  Result<debug::Variable> set_variable(debug::Reference list, std::string_view name,
                                       std::string_view expression);
  // Returns how many of the bytes fitted.
  int write_memory(int address, std::span<const uint8_t> bytes);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace cantrip::devtools
