#include <algorithm>

#include "devtools/writing/check.h"
#include "frontends/cli/command.h"
#include "session/cart_files.h"

namespace cantrip::cli {
namespace {

Exit check(const session::Platform& platform, const Arguments& arguments) {
  const Result<cart::Cart> cart =
      session::read_cart(platform.fs, arguments.text("CART"), arguments.text("--root"));
  if (!cart) {
    // An editor shows this as it does any other error.
    if (arguments.has("--json")) {
      platform.terminal.write_output(
          devtools::to_json(devtools::CheckReport{.errors = {cart.error()}}));
    }
    return conclude(platform, cart.error());
  }
  const devtools::CheckReport result = devtools::check_cart(*cart);
  platform.terminal.write_output(arguments.has("--json") ? devtools::to_json(result)
                                                         : devtools::describe(result));
  for (const Error& error : result.errors) platform.terminal.report(error);
  const bool fails_on_warning =
      std::any_of(result.warnings.begin(), result.warnings.end(), [&](const lang::Warning& each) {
        return arguments.has("--pedantic") || (arguments.has("--strict") && !each.is_pedantic);
      });
  return result.errors.empty() && !fails_on_warning ? Exit::success : Exit::cart_failed;
}

}  // namespace

Command check_command() {
  return {"check",
          "Measure a cart's code against PICO-8's limits, and warn of likely mistakes",
          {
              {"CART", "A .p8, .p8.png, .p8.rom or .lua file"},
              {"--json", "Write the report as JSON"},
              {"--strict", "Fail on warnings too, except those of unused or replaced code"},
              {"--pedantic", "Fail on every warning"},
              root_option,
          },
          check,
          "Fails on a syntax error, and over the token or character limit.\n"
          "End a line with the comment `-- check: ok` to silence its warnings."};
}

}  // namespace cantrip::cli
