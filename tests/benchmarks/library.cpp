// The library with 10,000 carts on a real disk: how soon it opens, and how long each frame takes
// while it indexes them in the background and someone scrolls and searches.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <ctime>

#include "base/text.h"
#include "session/cart_files.h"
#include "studio/menus/browser_screen.h"
#include "studio/test_player.h"
#include "support/disk.h"
#include "support/temporary_folder.h"

namespace cantrip::studio {
namespace {

constexpr int cart_count = 10000;
constexpr int64_t frame_microseconds = 1'000'000 / console::steps_per_second;

// Each cart is the wizard demo under another title, and every other one has no label.
struct ManyCarts : TemporaryFolder {
  ManyCarts() {
    const std::string source = CANTRIP_SOURCE_DIR "/carts/wizard.p8";
    cart::CartFile file = *session::read_cart_file(disk(), source);
    file.code = "--@title@\n--by someone\n" + session::read_cart(disk(), source)->source.text;
    const std::string labelled = *cart::encode_cart_file("", file, cart::CartFormat::p8);
    file.label.reset();
    const std::string plain = *cart::encode_cart_file("", file, cart::CartFormat::p8);
    for (int number = 0; number < cart_count; ++number) {
      const std::string title = concat(static_cast<char>('a' + number * 7 % 26), " game ", number);
      write(concat("carts/", number, ".p8"),
            replace_all(number % 2 == 0 ? labelled : plain, "@title@", title));
    }
  }
};

const ManyCarts& many_carts() {
  static const ManyCarts carts;
  return carts;
}

int64_t thread_microseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * 1'000'000 + time.tv_nsec / 1000;
}

// The studio, paced as a window paces it.
struct PacedLibrary {
  PacedLibrary() { shell.browse(many_carts().path("carts")); }

  void frame() {
    session::WallClock& clock = real_platform().clock;
    const int64_t start = clock.microseconds();
    const int64_t cpu_start = thread_microseconds();
    shell.step();
    shell.draw(view);
    const int64_t taken = clock.microseconds() - start;
    longest = std::max(longest, taken);
    longest_cpu = std::max(longest_cpu, thread_microseconds() - cpu_start);
    dropped += taken > frame_microseconds ? 1 : 0;
    ++frames;
    clock.sleep(std::max<int64_t>(frame_microseconds - taken, 0) / 1000);
  }

  TestDesktop desktop;
  Shell shell{real_platform(), desktop, {.data_dir = many_carts().path("data")}, {}};
  View view;
  int64_t longest = 0;
  int64_t longest_cpu = 0;
  int frames = 0;
  int dropped = 0;
};

// Times the start of the studio, up to the first frame in which every cart is listed.
void open(benchmark::State& state, bool has_index) {
  many_carts();
  while (state.KeepRunning()) {
    if (!has_index) disk().remove(many_carts().path("data"));
    const int64_t start = real_platform().clock.microseconds();
    PacedLibrary library;
    while (library.shell.browser()->lists.entries().size() < cart_count) library.frame();
    state.SetIterationTime(static_cast<double>(real_platform().clock.microseconds() - start) / 1e6);
  }
}

// Page Down is pressed ten times a second, and each second a search is typed or erased.
void index_every_cart(benchmark::State& state) {
  disk().remove(many_carts().path("data"));
  while (state.KeepRunning()) {
    PacedLibrary library;
    InputMapper& controls = library.shell.controls();
    do {
      if (library.frames % 6 == 0) controls.press_key({{scancode::page_down}});
      if (library.frames % 120 == 60) controls.type("g");
      if (library.frames % 120 == 119) controls.press_key({{scancode::backspace}});
      library.frame();
      controls.ignore_held();
    } while (library.shell.browser()->library.is_indexing());
    state.counters["frames"] = library.frames;
    state.counters["dropped"] = library.dropped;
    state.counters["longest_ms"] = static_cast<double>(library.longest) / 1000;
    state.counters["longest_cpu_ms"] = static_cast<double>(library.longest_cpu) / 1000;
  }
}

// The last of these uses the index that the one before it leaves.
BENCHMARK_CAPTURE(open, without_index, false)
    ->Iterations(5)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);
BENCHMARK(index_every_cart)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(open, with_index, true)
    ->Iterations(5)
    ->UseManualTime()
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace cantrip::studio
