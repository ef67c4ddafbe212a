#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "base/concat.h"
#include "devtools/debug/debugger.h"
#include "support/test_platform.h"

namespace cantrip::devtools::debug {

using Reason = Stop::Reason;
using Lines = std::vector<int>;
inline constexpr Direction backwards = Direction::backwards;
inline constexpr Direction forwards = Direction::forwards;
inline const std::string game = "/home/game.lua";

// A headless session with a debugger, whose calls here return once the cart has stopped.
struct DebuggedCart {
  using Files = std::vector<std::pair<std::string, std::string>>;

  DebuggedCart() = default;
  explicit DebuggedCart(const std::string& code, const Files& others = {},
                        session::RunOptions options = {}) {
    folder.write("game.lua", code);
    for (const auto& [name, text] : others) folder.write(name, text);
    options.cart = game;
    options.headless = true;
    attach(session::Session::open(outside.platform, options, window));
  }

  void attach(Result<session::Session> opened) {
    REQUIRE_MESSAGE(static_cast<bool>(opened), opened.error().describe());
    debugger.emplace(session.emplace(std::move(*opened)));
  }

  Debugger* operator->() { return &*debugger; }
  console::Console& console() { return session->console(); }

  void play(int steps, uint8_t buttons = 0) {
    for (; steps > 0; --steps) debugger->step({.buttons = {buttons}});
  }

  Stop wait() {
    for (int steps = 0; steps < 1000 && !debugger->stop(); ++steps) debugger->step();
    REQUIRE(debugger->activity() == Activity::stopped);
    return *debugger->stop();
  }

  Stop go(Move move, Direction direction = forwards) {
    debugger->go(move, direction);
    return wait();
  }

  // Runs to a line, and leaves no breakpoint there.
  void run_to(int line, const std::string& condition = "") {
    debugger->set_breakpoints(game, {{.line = line, .trigger = {condition}}});
    REQUIRE(go(Move::run).reason == Reason::breakpoint);
    debugger->set_breakpoints(game, {});
  }

  int line() { return debugger->stop()->location ? debugger->stop()->location->line : 0; }

  // Returns the line that each of some moves ends at.
  Lines walk(Move move, int count, Direction direction = forwards) {
    Lines lines;
    for (; count > 0; --count) {
      go(move, direction);
      lines.push_back(line());
    }
    return lines;
  }

  // Returns the line of the write, and its message.
  std::string find_write(const Result<Target>& target, Direction direction) {
    REQUIRE_MESSAGE(static_cast<bool>(target), target.error().message);
    debugger->find_write(*target, direction);
    const Stop stop = wait();
    return concat(line(), ' ', stop.message);
  }

  std::string value(const std::string& expression, FrameId frame = {}) {
    const Result<Variable> variable = debugger->evaluate(expression, frame);
    return variable ? variable->value : "error: " + variable.error().message;
  }

  Outcome execute(const std::string& code) {
    debugger->execute(code);
    const std::optional<Result<Outcome>> outcome = debugger->take_outcome();
    REQUIRE((outcome && *outcome));
    return **outcome;
  }

  // Returns a list as "a=1 b=2".
  std::string list(Reference variables) {
    std::string text;
    for (const Variable& each : debugger->variables(variables)) {
      text += concat(text.empty() ? "" : " ", each.name, '=', each.value);
    }
    return text;
  }

  Reference scope(const std::string& name, FrameId frame = {}) {
    for (const Scope& each : debugger->scopes(frame)) {
      if (each.name == name) return each.variables;
    }
    return 0;
  }

  std::string log() {
    std::string text;
    for (const LogLine& each : debugger->take_log()) text += each.text + '\n';
    return text;
  }

  TestPlatform outside;
  TestFolder folder{outside.fs};
  session::NoWindow window;
  std::optional<session::Session> session;
  std::optional<Debugger> debugger;
};

}  // namespace cantrip::devtools::debug
