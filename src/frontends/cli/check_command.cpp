#include "devtools/writing/check.h"
#include "frontends/cli/command.h"
#include "session/cart_files.h"

namespace cantrip {
namespace {

Exit check(const Platform& platform, const Arguments& arguments) {
  const Result<Cart> cart =
      read_cart(platform.fs, arguments.text("CART"), arguments.text("--root"));
  if (!cart) {
    // An editor shows this as it does any other error.
    if (arguments.has("--json"))
      platform.terminal.write_output(to_json(CheckReport{.errors = {cart.error()}}));
    return conclude(platform, cart.error());
  }
  const CheckReport result = check_cart(*cart);
  platform.terminal.write_output(arguments.has("--json") ? to_json(result) : describe(result));
  for (const Error& error : result.errors) platform.terminal.report(error);
  const bool fails_on_warning = arguments.has("--strict") && !result.warnings.empty();
  return result.errors.empty() && !fails_on_warning ? Exit::success : Exit::cart_failed;
}

}  // namespace

Command check_command() {
  return {"check",
          "Measure a cart's code against PICO-8's limits, and warn of likely mistakes",
          {
              {"CART", "A .p8, .p8.png, .p8.rom or .lua file"},
              {"--json", "Write the report as JSON"},
              {"--strict", "Fail on warnings too"},
              root_option,
          },
          check,
          "Fails on a syntax error, and over the token or character limit.\n"
          "End a line with the comment `-- check: ok` to silence its warnings."};
}

}  // namespace cantrip
