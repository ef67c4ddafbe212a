#include "devtools/export/build_script.h"
#include "devtools/export/pico8_export.h"
#include "devtools/watch/watcher.h"
#include "frontends/cli/command.h"
#include "frontends/cli/run_flags.h"
#include "frontends/cli/window_flags.h"
#include "frontends/sdl/player.h"
#include "os/native.h"
#include "session/cart_files.h"
#include "session/session.h"

namespace cantrip::cli {
namespace {

// The user has named the files, so they are relative to the working directory and may be anywhere.
Status export_without_running(const session::Platform& platform, const session::RunOptions& options,
                              const std::string& line) {
  if (options.cart.empty()) return Error{{}, "-export needs a cart"};
  Result<cart::CartFile> file = session::read_cart_file(platform.fs, options.cart);
  if (!file) return file.error();
  for (const Error& warning : file->warnings) platform.terminal.report_warning(warning);
  const auto as_named = [](const std::string& name) { return Result<std::string>(name); };
  session::Backups backups(platform, options.data_dir);
  return devtools::export_as_pico8(platform, {options.cart, std::move(*file)}, line,
                                   {as_named, as_named, options.root, backups});
}

}  // namespace

Exit run_cart(const session::Platform& platform, const Arguments& arguments,
              const console::Bundle* game) {
  Result<session::RunOptions> options = run_options(arguments);
  if (!options) return conclude(platform, options.error());
  options->bundle = game;
  if (arguments.has("--export")) {
    return conclude(platform,
                    export_without_running(platform, *options, arguments.text("--export")));
  }
  os::native::catch_interrupts();
  if (options->script) return conclude(platform, devtools::run_build_script(platform, *options));
  if (options->headless) {
    return conclude(platform, options->watch ? devtools::watch_headless(platform, *options)
                                             : session::run_headless(platform, *options));
  }

  const studio::WindowOptions window = window_options(arguments);
  const sdl::WindowResult result =
      game == nullptr && platform.fs.kind(options->cart) == session::FileKind::folder
          ? sdl::browse(platform, options->cart, *options, window)
          : sdl::play(platform, *options, window);
  return result ? exit_for(*result) : conclude(platform, result.error());
}

Command run_command() {
  return {
      "run", "Play a cart, in a window or headless",
      with_window_flags({
          {"[CART]",
           "A cart, a .lua file, a web export or a zip. A folder, or nothing, opens the library"},
          {"--headless", "No window and no sound device, at full speed, until the cart ends"},
          {"--script", "As PICO-8's -x: headless, and the cart may be a build script"},
          {"--export LINE", "Do not run the cart, but do what PICO-8's EXPORT LINE does"},
          {"--watch", "Reload the cart whenever one of its files is saved"},
          {"--reload HOW", "--watch, and for changed code: swap (the default), restart or replay"},
          {"--frames N", "End after N frames", frames_range},
          seed_option,
          input_option,
          {"--record FILE", "Write an input script"},
          {"--screenshot FILE", "Write the last picture as a PNG"},
          {"--gif FILE", "Write the whole run as a GIF"},
          {"--scale N", "Enlarge the screenshot and the GIF", Range{1, session::max_capture_scale}},
          {"--wav FILE", "Write the whole run's sound"},
          load_state_option,
          {"--save-state FILE", "Write a state at the end"},
          assets_option,
          {"--sprites FILE", "Take the sprites from a PNG"},
          {"--map FILE", "Take the map from CSV or from Tiled"},
          param_option,
          {"--cpu-scale N", "Give the cart N times PICO-8's CPU", Range{1, 1000}},
          {"--reference",
           "Use the slow reference interpreter, to rule out a fault in the fast one"},
          {"--data-dir DIR", "Where saves go. Default: the usual place; memory only if headless"},
          root_option,
          {"--write-carts", "Let cstore() rewrite cart files, and a --script write beside itself"},
          {"--serial-in FILE", "What serial channel 0x806 reads"},
          {"--serial-out FILE", "Where serial channel 0x807 writes"},
      }),
      [](const session::Platform& platform, const Arguments& arguments) {
        return run_cart(platform, arguments, nullptr);
      },
      "PICO-8's -run, -x, -export, -p, -i, -o, -home, -root_path, -windowed, -width, -height and\n"
      "-volume are understood too."};
}

}  // namespace cantrip::cli
