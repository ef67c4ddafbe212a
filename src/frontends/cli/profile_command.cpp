#include <algorithm>

#include "cart/cart_file.h"
#include "devtools/profile/profiler.h"
#include "frontends/cli/command.h"
#include "frontends/cli/run_flags.h"
#include "os/native.h"
#include "session/format_text.h"
#include "session/outputs.h"
#include "session/session.h"

namespace cantrip::cli {
namespace {

constexpr int64_t usual_frames = 900;
constexpr int usual_rows = 15;

// A cart that fails still gets a profile, up to its failure.
Status profile(const session::Platform& platform, const Arguments& arguments) {
  Result<session::RunOptions> options = run_options(arguments);
  if (!options) return options.error();
  options->headless = true;
  const std::string page = arguments.has("--output")
                               ? arguments.text("--output")
                               : cart::cart_stem(options->cart) + "-profile.html";
  if (Status status = platform.fs.check_not_device(page); !status && !arguments.has("--output")) {
    return status;
  }
  if (Status status = session::prepare_outputs(platform, {{page}}, options->inputs()); !status) {
    return status;
  }

  os::native::catch_interrupts();
  session::NoWindow no_window;
  Result<session::Session> session = session::Session::open(platform, *options, no_window);
  if (!session) return session.error();
  console::Console& console = session->console();
  if (console.error()) return session->finish();

  const int64_t last_frame =
      std::max(console.frame() + usual_frames, session->last_scripted_frame());
  devtools::Profiler profiler(console);
  while (!session->over() && (options->frames || console.frame() < last_frame)) session->step();
  const devtools::Profile result = profiler.finish();

  platform.terminal.write_output(
      devtools::profile_report(result, arguments.number_or("--rows", usual_rows)));
  if (Status status = platform.fs.replace(page, devtools::flame_graph(result, options->cart));
      !status) {
    return status;
  }
  platform.terminal.write_output(session::format_text("\nFlame graph: {}\n", page));
  return session->finish();
}

}  // namespace

Command profile_command() {
  return {
      "profile",
      "Show where a cart's cycles go, and write a flame graph",
      {
          {"CART", "The cart to run, headless"},
          {"--frames N", "End after N frames. Default: 900, or the whole input script",
           frames_range},
          seed_option,
          input_option,
          load_state_option,
          assets_option,
          param_option,
          {"--rows N", "How many functions and lines to list. Default: 15", Range{1, 1'000'000}},
          {"-o,--output FILE", "The flame graph. Default: NAME-profile.html in this folder"},
          root_option,
      },
      [](const session::Platform& platform, const Arguments& arguments) {
        return conclude(platform, profile(platform, arguments));
      }};
}

}  // namespace cantrip::cli
