#include "frontends/sdl/player.h"

#include "frontends/sdl/main_loop.h"

namespace cantrip {

WindowResult play(const Platform& platform, const RunOptions& run, const WindowOptions& window) {
  return run_window(platform, run, window,
                    [&](studio::Shell& shell) { return shell.play_file(run.cart); });
}

WindowResult edit(const Platform& platform, const RunOptions& run, const WindowOptions& window) {
  return run_window(platform, run, window, [&](studio::Shell& shell) { return shell.edit(run); });
}

WindowResult browse(const Platform& platform, const std::string& folder, const RunOptions& run,
                    const WindowOptions& window) {
  return run_window(platform, run, window, [&](studio::Shell& shell) {
    shell.browse(folder);
    return Status{};
  });
}

}  // namespace cantrip
