#include "frontends/cli/command.h"
#include "frontends/cli/run_flags.h"
#include "frontends/cli/window_flags.h"
#include "frontends/sdl/player.h"
#include "os/native.h"

namespace cantrip::cli {
namespace {

Exit debug(const session::Platform& platform, const Arguments& arguments) {
  Result<session::RunOptions> options = run_options(arguments);
  if (!options) return conclude(platform, options.error());
  const bool is_test = arguments.has("--test") || options->cart.ends_with("_test.lua");
  if (is_test && !options->input.empty()) {
    return conclude(platform, Error{{}, "--input is for a cart; a test gives its own input"});
  }
  // A script must meet the saves that it was made with, as it does in a headless run.
  options->keeps_files_in_memory = !options->input.empty() && options->data_dir.empty();
  os::native::catch_interrupts();
  const std::optional<std::string> test =
      is_test ? std::optional(arguments.text("--test")) : std::nullopt;
  const sdl::WindowResult result = sdl::debug(platform, *options, test, window_options(arguments));
  return result ? exit_for(*result) : conclude(platform, result.error());
}

}  // namespace

Command debug_command() {
  return {"debug", "Open a cart, a recording or a failed test in the debugger",
          with_window_flags({
              {"CART", "A cart, which stops at its first statement, or a *_test.lua file"},
              {"--input FILE", "Play a recording or a monkey's script, and stop at its error"},
              {"--test NAME", "The test to open. Default: the first that fails"},
              seed_option,
              load_state_option,
              assets_option,
              param_option,
              {"--data-dir DIR", "Where saves go. Default: the usual place; memory with --input"},
              root_option,
          }),
          debug,
          "F8 steps over, F7 steps in and F5 plays on. With Ctrl, each goes backwards.\n"
          "docs/debugging.md has the rest."};
}

}  // namespace cantrip::cli
