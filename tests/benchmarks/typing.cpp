// The time that the studio takes over a key in the code editor, with the largest cart there can be.

#include <benchmark/benchmark.h>

#include "code_editor/coder.h"
#include "lang/token_count.h"
#include "sample_code.h"
#include "studio/code/insight.h"

namespace cantrip::studio {
namespace {

// Opens the code at a line in the middle of a function, in a full-screen window.
void open_largest_cart(Coder& coder) {
  std::string code = code_of_size(8000);
  const std::string comment = "-- " + std::string(60, 'x') + '\n';
  while (code.size() < lang::character_limit) code += comment;
  code.resize(lang::character_limit);
  coder.desktop.window = {1920, 1080};
  coder.open(code + '\n');
  coder.press("ctrl+l");
  coder.type("614");
  coder.press("enter", "end");
}

// Each round is two keys, a letter and its erasing, with a step and a picture for each.
void key(benchmark::State& state) {
  Coder coder;
  open_largest_cart(coder);
  View view;
  while (state.KeepRunningBatch(2)) {
    coder.type("s");
    coder.shell.draw(view);
    coder.hold("backspace");
    coder.release("backspace");
    coder.run(1);
    coder.shell.draw(view);
  }
}

// Times the one step in a pause that analyses the code and restarts the game beside it.
void pause_in_typing(benchmark::State& state) {
  Coder coder;
  open_largest_cart(coder);
  while (state.KeepRunning()) {
    state.PauseTiming();
    coder.type(" ");
    coder.run(Insight::steps_in_a_pause - 2);
    state.ResumeTiming();
    coder.run(1);
  }
}

BENCHMARK(key)->Unit(benchmark::kMillisecond);
BENCHMARK(pause_in_typing)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cantrip::studio
