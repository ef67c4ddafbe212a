#include "frontends/sdl/main_loop.h"

#include "frontends/sdl/events.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "studio/pacer.h"

namespace cantrip::sdl {
namespace {

using namespace std::chrono_literals;

// Catching up on steps stops after this long, so that a slow computer still shows pictures and
// takes input.
constexpr studio::Nanoseconds longest_stepping = 50ms;
constexpr studio::Nanoseconds report_interval = 10s;

void sleep_until(const Sdl& sdl, studio::Nanoseconds time) {
  const auto wait = std::chrono::ceil<std::chrono::milliseconds>(time - now());
  if (wait > 0ms) sdl.Delay(static_cast<Uint32>(wait.count()));
}

void run_loop(const session::Platform& platform, const Sdl& sdl, Window& window,
              studio::Shell& shell, bool sound_report) {
  Speaker speaker(sdl);
  Controllers controllers(platform.fs, sdl, shell.controls(),
                          session::join_path(shell.data_folder(), "controllers.txt"));
  const EventPump events{sdl, shell, window, speaker, controllers};
  const auto view = std::make_unique<studio::View>();
  // A driver is slowest over its first picture, so that comes before the clock starts.
  window.show(*view);

  studio::Pacer pacer(now());
  studio::Nanoseconds next_report = now() + report_interval;
  while (!shell.over() && !platform.terminal.interrupted()) {
    sleep_until(sdl, pacer.next_due());
    events.run();
    const studio::Nanoseconds deadline = now() + longest_stepping;
    while (pacer.next_due() <= now() && now() < deadline) {
      const studio::Nanoseconds due = pacer.take_step(now());
      speaker.play(shell.step(), shell.gain(), due);
    }
    shell.draw(*view);
    window.show(*view);
    if (sound_report && now() >= next_report) {
      platform.terminal.report(session::format_text("sound: {}", speaker.report()));
      next_report += report_interval;
    }
  }
}

}  // namespace

WindowResult run_window(const session::Platform& platform, const session::RunOptions& run,
                        const studio::WindowOptions& options,
                        const std::function<Status(studio::Shell&)>& begin) {
  const Result<Sdl> sdl = Sdl::load();
  if (!sdl) return sdl.error();
  Window window(*sdl);
  studio::Shell shell(platform, window, run, options);
  if (Status begun = begin(shell); !begun) return begun.error();
  if (Status opened = window.open(shell.settings()); !opened) return opened.error();
  run_loop(platform, *sdl, window, shell, options.sound_report);
  return shell.finish();
}

}  // namespace cantrip::sdl
