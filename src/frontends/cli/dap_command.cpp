#include "devtools/dap/server.h"
#include "frontends/cli/command.h"
#include "frontends/cli/window_flags.h"
#include "frontends/sdl/player.h"
#include "os/native.h"
#include "session/cart_files.h"

namespace cantrip::cli {
namespace {

Exit serve_debugger(const session::Platform& platform, const Arguments& arguments) {
  const session::RunOptions defaults{.root = arguments.text("--root"),
                                     .data_dir = arguments.text("--data-dir")};
  if (const auto sandbox = session::open_sandbox(platform.fs, {}, defaults.root); !sandbox) {
    return conclude(platform, sandbox.error());
  }
  os::native::catch_interrupts();
  devtools::dap::Server server(platform, defaults);
  while (server.serve_without_window()) {
    const sdl::WindowResult window = sdl::debug(server, window_options(arguments));
    server.end_window(window ? Status{} : window.error());
  }
  return Exit::success;
}

}  // namespace

Command dap_command() {
  return {
      "dap", "Serve an editor with a debugger that also runs backwards",
      with_window_flags({
          {"--data-dir DIR", "Where saves go. Default: the usual place; memory only if headless"},
          root_option,
      }),
      serve_debugger,
      "Speaks the Debug Adapter Protocol on standard input and output.\n"
      "Your editor starts it, and names the cart in its launch request."};
}

}  // namespace cantrip::cli
