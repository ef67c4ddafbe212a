#include "base/concat.h"
#include "cart/cart_file.h"
#include "console/console.h"
#include "devtools/monkey/monkey.h"
#include "frontends/cli/command.h"
#include "os/native.h"
#include "session/cart_files.h"
#include "session/format_text.h"
#include "session/outputs.h"

namespace cantrip::cli {
namespace {

constexpr int default_seconds = 3;

devtools::MonkeyOptions monkey_options(const Arguments& arguments) {
  devtools::MonkeyOptions options{.root = arguments.text("--root"),
                                  .frames = arguments.number("--frames")};
  options.seed = static_cast<uint32_t>(arguments.number("--seed").value_or(options.seed));
  if (arguments.has("--seconds") || !options.frames) {
    options.seconds = arguments.number_or("--seconds", default_seconds);
  }
  return options;
}

// Returns a name for the script that does not replace the script of an earlier fault.
std::string free_script_name(session::FileSystem& fs, const std::string& cart,
                             const std::string& script) {
  for (int number = 1;; ++number) {
    std::string name = concat(cart::cart_stem(cart), "-monkey-", number, ".input");
    if (fs.kind(name) == session::FileKind::missing) return name;
    const Result<std::string> earlier = fs.read_regular(name, console::max_input_script_size);
    if (earlier && *earlier == script) return name;
  }
}

Exit report_fault(const session::Platform& platform, const Arguments& arguments,
                  const devtools::MonkeyReport::Fault& fault) {
  platform.terminal.report(fault.error);
  const std::string cart = arguments.text("CART");
  const std::string script = console::write_input_script(fault.script);
  const std::string path = arguments.has("--output") ? arguments.text("--output")
                                                     : free_script_name(platform.fs, cart, script);
  if (const Status written = platform.fs.replace(path, script); !written) {
    platform.terminal.report(written.error());
    platform.terminal.write_output(session::format_text(
        "The cart fails in frame {} of this script:\n{}", fault.frame, script));
    return Exit::cart_failed;
  }
  std::string command = session::format_text(
      "{} run {} --headless --input {} --frames {}",
      platform.tasks.shell_quoted(platform.fs.real_path(platform.program_path)),
      platform.tasks.shell_quoted(cart), platform.tasks.shell_quoted(path), fault.frame);
  if (arguments.has("--root")) {
    command += " --root " + platform.tasks.shell_quoted(arguments.text("--root"));
  }
  platform.terminal.write_output(session::format_text(
      "The cart failed in frame {}. A script that makes it fail in frame {} is in "
      "{}\n`cantrip debug` with that cart and --input stops at the error.\n"
      "To replay it (without --headless and --frames, to watch):\n{}\n",
      fault.frame_before_shrinking, fault.frame, path, command));
  return Exit::cart_failed;
}

Exit monkey(const session::Platform& platform, const Arguments& arguments) {
  const devtools::MonkeyOptions options = monkey_options(arguments);
  const Result<cart::Cart> cart =
      session::read_cart(platform.fs, arguments.text("CART"), options.root);
  if (!cart) return conclude(platform, cart.error());
  const Status prepared =
      session::prepare_outputs(platform, {{arguments.text("--output")}}, {cart->name});
  if (!prepared) return conclude(platform, prepared);

  os::native::catch_interrupts();
  const devtools::MonkeyReport played = devtools::play_at_random(platform, *cart, options);
  if (played.fault && played.fault->frame == 0) return conclude(platform, played.fault->error);
  if (played.fault) return report_fault(platform, arguments, *played.fault);
  platform.terminal.write_output(
      session::format_text("No errors in {} frames ({} s of play, {} {}, seed {}); covered {}.\n",
                           played.frames, played.steps / console::steps_per_second, played.games,
                           played.games == 1 ? "game" : "games", options.seed, played.coverage));
  return Exit::success;
}

}  // namespace

Command monkey_command() {
  return {"monkey",
          "Play a cart at random, and shrink any input that makes it fail",
          {
              {"CART", "The cart to play"},
              {"--seed N", "The same seed plays the same way. Default: 1", Range{0, UINT32_MAX}},
              {"--seconds N", "Real time to play for. Default: 3, unless --frames is given",
               Range{1, 1'000'000}},
              {"--frames N", "Frames to play, on any machine", Range{1, 1'000'000'000'000}},
              {"-o,--output FILE", "Where a failing script goes. Default: CART-monkey-1.input"},
              root_option,
          },
          monkey};
}

}  // namespace cantrip::cli
