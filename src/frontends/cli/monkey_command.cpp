#include "base/concat.h"
#include "cart/cart_file.h"
#include "console/console.h"
#include "devtools/monkey/monkey.h"
#include "frontends/cli/command.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/platform.h"
#include "os/process.h"
#include "os/terminal.h"
#include "session/cart_files.h"
#include "session/outputs.h"

namespace cantrip {
namespace {

constexpr int default_seconds = 3;

MonkeyOptions monkey_options(const Arguments& arguments) {
  MonkeyOptions options{.root = arguments.text("--root"), .frames = arguments.number("--frames")};
  options.seed = static_cast<uint32_t>(arguments.number("--seed").value_or(options.seed));
  if (arguments.has("--seconds") || !options.frames) {
    options.seconds = arguments.number_or("--seconds", default_seconds);
  }
  return options;
}

// The script of an earlier fault is never written over.
std::string free_script_name(const std::string& cart, const std::string& script) {
  for (int number = 1;; ++number) {
    std::string name = concat(cart_stem(cart), "-monkey-", number, ".input");
    if (file_kind(name) == FileKind::missing) return name;
    const Result<std::string> earlier = read_regular_file(name, max_input_script_size);
    if (earlier && *earlier == script) return name;
  }
}

Exit report_fault(const Arguments& arguments, const MonkeyReport::Fault& fault) {
  report(fault.error);
  const std::string cart = arguments.text("CART");
  const std::string script = write_input_script(fault.script);
  const std::string path =
      arguments.has("--output") ? arguments.text("--output") : free_script_name(cart, script);
  if (const Status written = write_file(path, script); !written) {
    report(written.error());
    write_output(concat("The cart fails in frame ", fault.frame, " of this script:\n", script));
    return Exit::cart_failed;
  }
  std::string command =
      concat(shell_quoted(real_path(platform::program_path())), " run ", shell_quoted(cart),
             " --headless --input ", shell_quoted(path), " --frames ", fault.frame);
  if (arguments.has("--root")) command += " --root " + shell_quoted(arguments.text("--root"));
  write_output(concat("The cart failed in frame ", fault.frame_before_shrinking,
                      ". A script that makes it fail in frame ", fault.frame, " is in ", path,
                      "\nTo replay it (without --headless and --frames, to watch):\n", command,
                      '\n'));
  return Exit::cart_failed;
}

Exit monkey(const Arguments& arguments) {
  const MonkeyOptions options = monkey_options(arguments);
  const Result<Cart> cart = read_cart(arguments.text("CART"), options.root);
  if (!cart) return conclude(cart.error());
  const Status prepared = prepare_outputs({{arguments.text("--output")}}, {cart->name});
  if (!prepared) return conclude(prepared);

  platform::catch_interrupts();
  const MonkeyReport played = play_at_random(*cart, options);
  if (played.fault && played.fault->frame == 0) return conclude(played.fault->error);
  if (played.fault) return report_fault(arguments, *played.fault);
  write_output(concat("No errors in ", played.frames, " frames (", played.steps / steps_per_second,
                      " s of play, ", played.games, played.games == 1 ? " game" : " games",
                      ", seed ", options.seed, "); covered ", played.coverage, ".\n"));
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

}  // namespace cantrip
