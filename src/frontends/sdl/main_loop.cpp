#include "frontends/sdl/main_loop.h"

#include "base/concat.h"
#include "frontends/sdl/events.h"
#include "os/paths.h"
#include "os/platform.h"
#include "os/terminal.h"
#include "studio/pacer.h"

namespace cantrip::studio {
namespace {

using namespace std::chrono_literals;

// A computer that cannot keep up must still show pictures and take input.
constexpr Nanoseconds longest_stepping = 50ms;
constexpr Nanoseconds report_interval = 10s;

void sleep_until(const Sdl& sdl, Nanoseconds time) {
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(time - now());
  if (wait > 0ms) sdl.Delay(static_cast<Uint32>(wait.count()));
}

void run_loop(const Sdl& sdl, Window& window, Shell& shell, bool sound_report) {
  Speaker speaker(sdl);
  Controllers controllers(sdl, shell.controls(), join_path(shell.data_folder(), "controllers.txt"));
  const EventPump events{sdl, shell, window, speaker, controllers};
  const auto view = std::make_unique<View>();
  // A driver is slowest over its first picture, so that comes before the clock starts.
  window.show(*view);

  Pacer pacer(now());
  Nanoseconds next_report = now() + report_interval;
  while (!shell.over() && !platform::interrupted()) {
    sleep_until(sdl, pacer.next_due());
    events.run();
    const Nanoseconds deadline = now() + longest_stepping;
    while (pacer.next_due() <= now() && now() < deadline) {
      const Nanoseconds due = pacer.take_step(now());
      speaker.play(shell.step(), shell.gain(), due);
    }
    shell.draw(*view);
    window.show(*view);
    if (sound_report && now() >= next_report) {
      report(concat("sound: ", speaker.report()));
      next_report += report_interval;
    }
  }
}

}  // namespace

WindowResult run_window(const RunOptions& run, const WindowOptions& options,
                        const std::function<Status(Shell&)>& begin) {
  const Result<Sdl> sdl = Sdl::load();
  if (!sdl) return sdl.error();
  Window window(*sdl);
  Shell shell(window, run, options);
  if (Status begun = begin(shell); !begun) return begun.error();
  if (Status opened = window.open(shell.settings()); !opened) return opened.error();
  run_loop(*sdl, window, shell, options.sound_report);
  return shell.finish();
}

}  // namespace cantrip::studio
