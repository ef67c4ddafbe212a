// What debugging costs: the speed of a cart under the debugger, and the time and memory that going
// back takes after ten minutes of play. All times are CPU times.
//
// The cart is the file that CANTRIP_CART names, or else one that moves 1,800 sparks at 60 fps.

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <ctime>
#include <map>
#include <random>

#include "../support/disk.h"
#include "cart/cart_file.h"
#include "devtools/debug/debugger.h"

namespace cantrip::devtools {
namespace {

// Its state changes all over in every frame, which is the worst case for the key states.
constexpr const char* heavy_cart = R"(sparks={}
function spark()
 return {x=64,y=64,dx=rnd(2)-1,dy=rnd(2)-1,life=rnd(200),c=8+rnd(8)}
end
for i=1,1800 do sparks[i]=spark() end
function _update60()
 for i,s in ipairs(sparks) do
  s.x+=s.dx
  s.y+=s.dy
  s.life-=1
  if s.life<0 then
   sparks[i]=spark()
  elseif s.life>999 then
   never=true
  end
 end
end
function _draw()
 cls()
 for s in all(sparks) do pset(s.x,s.y,s.c) end
end)";

struct SilentTerminal final : session::Terminal {
  void write_output(std::string_view /*bytes*/) override {}
  void write_error_line(std::string_view /*line*/) override {}
};

double cpu_milliseconds() { return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// This clock stands still, so that one step of the debugger finishes a search.
struct StillClock final : session::WallClock {
  console::Timestamp timestamp() override { return {}; }
  int64_t microseconds() override { return 0; }
  void sleep(int64_t /*milliseconds*/) override {}
  Fixed random_seed() override { return {}; }
};

// A session that is played with the same random buttons each time. Unless it is headless it keeps
// its past for rewinding, as in a window, whether or not it is debugged.
struct Game {
  explicit Game(bool headless) : session(open(headless)) {}

  Result<session::Session> open(bool headless) {
    const char* path = std::getenv("CANTRIP_CART");
    const session::RunOptions options{.cart = path != nullptr ? path : "heavy.lua",
                                      .keeps_files_in_memory = true,
                                      .headless = headless,
                                      .seed = Fixed{}};
    if (path != nullptr) return session::Session::open(platform, options, window);
    cart::Cart cart = cart::blank_cart(options.cart);
    cart.source = Source::from_file(options.cart, heavy_cart);
    return session::Session::open(platform, options, window, std::move(cart));
  }

  template <typename Player>
  void play(Player& player, int seconds) {
    for (int step = 0; step < seconds * console::steps_per_second; ++step) {
      if (step % 12 == 0) buttons = static_cast<uint8_t>(random() % 64);
      player.step({.buttons = {buttons}});
    }
  }

  SilentTerminal terminal;
  StillClock clock;
  session::Tasks tasks;
  session::Platform platform{disk(), terminal, clock, tasks};
  session::NoWindow window;
  Result<session::Session> session;
  std::mt19937 random{1};
  uint8_t buttons = 0;
};

// Puts a breakpoint on every line that the same play does not reach.
int set_idle_breakpoints(Debugger& debugger, int seconds) {
  Game trial(true);
  Debugger scout(*trial.session);
  std::map<std::string, std::vector<debug::Breakpoint>> files;
  for (const Source::Origin& origin : trial.session->console().cart().source.origins) {
    std::vector<debug::Breakpoint>& lines = files[origin.place.file] = {};
    for (const debug::Location& at : scout.breakpoint_locations(origin.place.file, 1, INT_MAX)) {
      if (lines.empty() || lines.back().line != at.line) {
        lines.push_back({at.line, {}, {.hits = "1", .log = "reached"}});
      }
    }
    scout.set_breakpoints(origin.place.file, lines);
  }
  for (int second = 0; second < seconds; ++second) {
    trial.play(scout, 1);
    for (const debug::LogLine& log : scout.take_log()) {
      const debug::Location at = log.location.value_or(debug::Location{});
      std::erase_if(files[at.file], [&](const auto& line) { return line.line == at.line; });
    }
    for (const auto& [file, lines] : files) scout.set_breakpoints(file, lines);
  }
  int count = 0;
  for (auto& [file, lines] : files) {
    for (debug::Breakpoint& line : lines) line.trigger = {};
    count += static_cast<int>(debugger.set_breakpoints(file, lines).size());
  }
  return count;
}

// `speed` is that of the cart under the debugger, as a share of its speed without.
void play_with_breakpoints(benchmark::State& runs) {
  constexpr int seconds = 30;
  while (runs.KeepRunning()) {
    Game plain(runs.range() != 0);
    Game debugged(runs.range() != 0);
    if (!plain.session) return runs.SkipWithError(plain.session.error().describe().c_str());
    Debugger debugger(*debugged.session);
    runs.counters["breakpoints"] = set_idle_breakpoints(debugger, seconds);
    // The two take turns, so that they meet the same conditions.
    double plain_time = 0;
    double debugged_time = 0;
    for (int second = 0; second < seconds; ++second) {
      const double start = cpu_milliseconds();
      plain.play(*plain.session, 1);
      const double middle = cpu_milliseconds();
      debugged.play(debugger, 1);
      plain_time += middle - start;
      debugged_time += cpu_milliseconds() - middle;
    }
    if (plain.session->console().picture() != debugged.session->console().picture()) {
      return runs.SkipWithError("the two runs differ");
    }
    runs.counters["speed"] = plain_time / debugged_time;
    runs.counters["stat1"] = plain.session->console().cpu_load().raw / 65536.0;
    if (debugger.stop()) return runs.SkipWithError("the cart has stopped");
  }
}

// Steps back from the end, and from the starts of frames all over the past. Those are the slowest
// steps, since they lead into an earlier frame.
void step_back_after_ten_minutes(benchmark::State& runs) {
  constexpr int seconds = 600;
  constexpr int places = 200;
  while (runs.KeepRunning()) {
    Game game(runs.range() != 0);
    if (!game.session) return runs.SkipWithError(game.session.error().describe().c_str());
    Debugger debugger(*game.session);
    game.play(debugger, seconds);
    if (debugger.stop()) return runs.SkipWithError("the cart has stopped");
    const debug::History history = debugger.history();

    std::vector<double> times;
    for (int place = 0; place < places; ++place) {
      if (place > 0) {
        debugger.seek(history.begin + 2 + game.random() % (history.end - history.begin - 2));
      }
      for (int step = 0; step < 3; ++step) {
        const double start = cpu_milliseconds();
        debugger.go(debug::Move::in, debug::Direction::backwards);
        while (!debugger.stop()) debugger.step();
        times.push_back(cpu_milliseconds() - start);
      }
    }
    std::sort(times.begin(), times.end());
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    runs.counters["median_ms"] = times[times.size() / 2];
    runs.counters["worst_ms"] = times.back();
    runs.counters["minutes"] = static_cast<double>(history.end - history.begin) / 3600;
    runs.counters["state_kB"] =
        static_cast<double>(game.session->console().save_state().size()) / 1e3;
    runs.counters["past_MB"] = static_cast<double>(game.session->timeline().memory()) / 1e6;
    runs.counters["process_MB"] = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
  }
}

BENCHMARK(play_with_breakpoints)
    ->ArgName("headless")
    ->DenseRange(0, 1)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK(step_back_after_ten_minutes)
    ->ArgName("headless")
    ->DenseRange(0, 1)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace cantrip::devtools
