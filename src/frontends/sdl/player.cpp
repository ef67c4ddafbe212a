#include "frontends/sdl/player.h"

#include "frontends/sdl/main_loop.h"
#include "studio/dap/adapter_screen.h"

namespace cantrip::sdl {

WindowResult play(const session::Platform& platform, const session::RunOptions& run,
                  const studio::WindowOptions& window) {
  return run_window(platform, run, window,
                    [&](studio::Shell& shell) { return shell.play_file(run.cart); });
}

WindowResult edit(const session::Platform& platform, const session::RunOptions& run,
                  const studio::WindowOptions& window) {
  return run_window(platform, run, window, [&](studio::Shell& shell) { return shell.edit(run); });
}

WindowResult debug(const session::Platform& platform, const session::RunOptions& run,
                   const std::optional<std::string>& test, const studio::WindowOptions& window) {
  return run_window(platform, run, window,
                    [&](studio::Shell& shell) { return shell.debug(run, test); });
}

WindowResult browse(const session::Platform& platform, const std::string& folder,
                    const session::RunOptions& run, const studio::WindowOptions& window) {
  return run_window(platform, run, window, [&](studio::Shell& shell) {
    shell.browse(folder);
    return Status{};
  });
}

WindowResult debug(devtools::dap::Server& server, studio::WindowOptions window) {
  window.has_browser = false;
  return run_window(server.platform(), server.launch().run, window, [&](studio::Shell& shell) {
    shell.open(std::make_unique<studio::AdapterScreen>(shell, server));
    return Status{};
  });
}

}  // namespace cantrip::sdl
