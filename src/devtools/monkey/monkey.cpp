#include "devtools/monkey/monkey.h"

#include <algorithm>
#include <bit>

#include "devtools/monkey/shrink.h"
#include "devtools/shared/coverage.h"
#include "devtools/shared/progress_line.h"
#include "devtools/shared/quiet_host.h"
#include "script/compiler.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

constexpr int shrinking_milliseconds = 20'000;

// Returns how many frames to play in a game. Most are short, to try the start in many ways; one in
// 2^n is 2^n times as long.
int64_t length_of_game(int64_t number) {
  constexpr int64_t shortest = 2000;
  return shortest << std::min(std::countr_zero(static_cast<uint64_t>(number)), 6);
}

// One run of the cart from power-on.
class Game {
 public:
  Game(const session::Platform& platform, const cart::Cart& cart, const std::string& root,
       console::Settings settings)
      : host_(platform, root), console_(*host_.start_with(cart), host_, std::move(settings)) {}

  console::Console& console() { return console_; }
  int64_t steps() const { return steps_; }

  // Returns as much of the move as was played before the cart ended or `should_stop` said so.
  Move play(Move move, const std::function<bool()>& should_stop) {
    int played = 0;
    for (; played < move.frames && !console_.ended() && !should_stop(); ++played) {
      steps_ += play_frame(console_, played == 0 ? move.input : console::held_part(move.input));
    }
    move.frames = played;
    return move;
  }

 private:
  QuietHost host_;
  console::Console console_;
  int64_t steps_ = 0;
};

class Monkey {
 public:
  Monkey(const session::Platform& platform, const cart::Cart& cart, script::SharedProgram program,
         const MonkeyOptions& options)
      : platform_(platform),
        cart_(cart),
        program_(std::move(program)),
        options_(options),
        player_(options.seed) {
    if (options.seconds) {
      deadline_ = platform_.clock.milliseconds() + int64_t{*options.seconds} * 1000;
    }
  }

  MonkeyReport run() {
    while (!report_.fault && !has_played_enough() && !should_stop()) play_game();
    report_.coverage = coverage_.summary();
    return std::move(report_);
  }

 private:
  bool should_stop() const {
    return platform_.terminal.interrupted() || platform_.clock.milliseconds() >= deadline_;
  }
  bool has_played_enough() const { return report_.frames == options_.frames; }

  void play_game() {
    const Fixed seed = Fixed::from_int(int64_t{options_.seed} * 100 + report_.games++);
    Game game(platform_, cart_, options_.root,
              {.seed = seed, .strict_memory = true, .program = program_});
    console::Console& console = game.console();
    const CoverageRecorder recorder(console, &coverage_);
    int64_t frames_left = length_of_game(report_.games);
    if (options_.frames) frames_left = std::min(frames_left, *options_.frames - report_.frames);

    Moves moves;
    const auto stop = [this] { return should_stop(); };
    while (frames_left > 0 && !console.ended() && !should_stop()) {
      Move move = player_.next(console.reads_devices());
      move.frames = static_cast<int>(std::min<int64_t>(move.frames, frames_left));
      moves.push_back(game.play(std::move(move), stop));
      frames_left -= moves.back().frames;
      report_.frames += moves.back().frames;
      progress_.show(
          session::format_text("game {}, {} frames played", report_.games, report_.frames));
    }
    report_.steps += game.steps();
    if (console.error()) report_.fault = shrunk_fault(*console.error(), seed, moves);
  }

  MonkeyReport::Fault shrunk_fault(const Error& error, Fixed seed, const Moves& moves) {
    MonkeyReport::Fault fault{error, {.seed = seed}};
    for (const Move& move : moves) fault.frame_before_shrinking += move.frames;

    deadline_ = platform_.clock.milliseconds() + shrinking_milliseconds;
    const auto stop = [this] { return should_stop(); };
    const auto reproduces = [&](Moves& trial) {
      Game game(platform_, cart_, options_.root,
                {.seed = seed, .strict_memory = true, .program = program_});
      for (Move& move : trial) move = game.play(move, stop);
      std::erase_if(trial, [](const Move& move) { return move.frames == 0; });
      // The message may quote values that change as the input does.
      const std::optional<Error>& found = game.console().error();
      if (!found || found->place != error.place) return false;
      fault.error = *found;
      progress_.show(session::format_text("shrinking: {} moves left", trial.size()));
      return true;
    };
    for (const Move& move : shrink(moves, reproduces, stop)) {
      fault.script.record(fault.frame + 1, move.input);
      fault.frame += move.frames;
    }
    return fault;
  }

  const session::Platform& platform_;
  const cart::Cart& cart_;
  script::SharedProgram program_;
  const MonkeyOptions& options_;
  RandomPlayer player_;
  int64_t deadline_ = INT64_MAX;  // as WallClock::milliseconds()
  ProgressLine progress_{platform_};
  Coverage coverage_{platform_.fs};
  MonkeyReport report_;
};

}  // namespace

MonkeyReport play_at_random(const session::Platform& platform, const cart::Cart& cart,
                            const MonkeyOptions& options) {
  const Result<script::SharedProgram> program = script::compile(cart.source);
  if (!program) return {.fault = MonkeyReport::Fault{program.error()}};
  return Monkey(platform, cart, *program, options).run();
}

}  // namespace cantrip::devtools
