#include "frontends/cli/run_flags.h"

#include <algorithm>

#include "base/fixed_text.h"
#include "base/text.h"
#include "session/format_text.h"

namespace cantrip::cli {

Result<session::RunOptions> run_options(const Arguments& arguments) {
  session::RunOptions options{
      .cart = arguments.text("CART"),
      .assets = arguments.text("--assets"),
      .sprites = arguments.text("--sprites"),
      .map = arguments.text("--map"),
      .root = arguments.text("--root"),
      .data_dir = arguments.text("--data-dir"),
      .write_carts = arguments.has("--write-carts"),
      .headless = arguments.has("--headless") || arguments.has("--script"),
      .frames = arguments.number("--frames"),
      .seed = parse_number(arguments.text("--seed")),
      .parameter = arguments.text("--param"),
      .cpu_scale = arguments.number_or("--cpu-scale", 1),
      .reference_interpreter = arguments.has("--reference"),
      .input = arguments.text("--input"),
      .record = arguments.text("--record"),
      .load_state = arguments.text("--load-state"),
      .save_state = arguments.text("--save-state"),
      .serial_in = arguments.text("--serial-in"),
      .serial_out = arguments.text("--serial-out"),
      .screenshot = arguments.text("--screenshot"),
      .gif = arguments.text("--gif"),
      .wav = arguments.text("--wav"),
      .scale = arguments.number_or("--scale", 1),
  };
  if (arguments.has("--seed") && !options.seed) {
    return Error{
        {},
        session::format_text("--seed needs a number, not {}", excerpt(arguments.text("--seed")))};
  }
  if (arguments.has("--watch") || arguments.has("--reload")) {
    const std::string name = arguments.has("--reload") ? arguments.text("--reload") : "swap";
    const auto* found =
        std::find(session::code_change_names.begin(), session::code_change_names.end(), name);
    if (found == session::code_change_names.end()) {
      return Error{
          {},
          session::format_text("--reload needs swap, restart or replay, not {}", excerpt(name))};
    }
    options.watch = static_cast<session::CodeChange>(found - session::code_change_names.begin());
    if (options.cart.empty()) return Error{{}, "--watch needs a cart"};
  }
  options.script = arguments.has("--script") && !options.watch;
  if (options.headless && options.cart.empty()) return Error{{}, "--headless needs a cart"};
  return options;
}

}  // namespace cantrip::cli
