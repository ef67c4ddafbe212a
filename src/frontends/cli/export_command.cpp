#include <algorithm>

#include "devtools/export/export.h"
#include "frontends/cli/asset_flags.h"
#include "frontends/cli/command.h"
#include "session/cart_files.h"
#include "session/outputs.h"

namespace cantrip::cli {
namespace {

Status export_assets(const session::Platform& platform, const Arguments& arguments) {
  const std::string path = arguments.text("CART");
  const Result<cart::CartFile> cart = session::read_cart_file(platform.fs, path);
  if (!cart) return cart.error();
  for (const Error& warning : cart->warnings) platform.terminal.report_warning(warning);
  if (arguments.has("--label") && !cart->label) return Error{{path}, "the cart has no label"};

  std::vector<session::Output> outputs;
  outputs.reserve(asset_flags.size());
  for (const AssetFlag& flag : asset_flags) {
    outputs.push_back({arguments.text(flag.name), flag.asset == session::Asset::map
                                                      ? session::Output::Content::text
                                                      : session::Output::Content::binary});
  }
  if (Status status = session::prepare_outputs(platform, outputs, {path}); !status) return status;
  for (const AssetFlag& flag : asset_flags) {
    if (!arguments.has(flag.name)) continue;
    Status status = session::export_asset(platform.fs, flag.asset, *cart, arguments.text(flag.name),
                                          arguments.text("--sprites"));
    if (!status) return status;
  }
  return {};
}

Status export_all(const session::Platform& platform, const Arguments& arguments) {
  const bool assets = std::any_of(asset_flags.begin(), asset_flags.end(),
                                  [&](const AssetFlag& flag) { return arguments.has(flag.name); });
  if (!arguments.has("--output")) {
    if (assets && !arguments.has("MORE") && !arguments.has("--player") &&
        !arguments.has("--template")) {
      return export_assets(platform, arguments);
    }
    return Error{{}, "export needs -o OUT, or one cart and --sprites, --map or --label"};
  }
  std::vector<session::Output> outputs = {{arguments.text("--output")}};
  for (const AssetFlag& flag : asset_flags) outputs.push_back({arguments.text(flag.name)});
  if (Status status = assets ? session::prepare_outputs(platform, outputs) : Status{}; !status) {
    return status;
  }
  devtools::ExportOptions options{arguments.texts("MORE"), arguments.text("--output"),
                                  arguments.text("--root"), arguments.has("--library"),
                                  arguments.text("--player")};
  options.page_template = arguments.text("--template");
  options.carts.insert(options.carts.begin(), arguments.text("CART"));
  const Status status = devtools::export_game(platform, options);
  return status && assets ? export_assets(platform, arguments) : status;
}

}  // namespace

Command export_command() {
  return {
      "export",
      "Make a web page or a program of a game, or write out its art",
      {
          {"CART", "The cart to read"},
          {"[MORE...]", "Further carts to bundle, for load() and reload()"},
          {"-o,--output OUT",
           "NAME.html, a web page; NAME.zip, the same for itch.io; or NAME alone, a program for "
           "this platform"},
          {"--player PATH",
           "Make the program from this cantrip, which may be for another platform; NAME.zip then "
           "holds the program and what it needs"},
          {"--library",
           "Make a page that offers each of the carts, and plays any other that is dropped on it"},
          {"--template FILE",
           "Put the game in this page of your own, which loads ##js_file## as PICO-8's templates "
           "do"},
          {"--sprites FILE", "The sprite sheet, as a PNG"},
          {"--map FILE", "The map, as a CSV of sprite numbers or as a .tmx for Tiled"},
          {"--label FILE", "The label, as a PNG"},
          root_option,
      },
      [](const session::Platform& platform, const Arguments& arguments) {
        return conclude(platform, export_all(platform, arguments));
      }};
}

}  // namespace cantrip::cli
