#include "base/concat.h"
#include "frontends/cli/asset_flags.h"
#include "frontends/cli/command.h"
#include "host/cart_files.h"
#include "host/terminal.h"

namespace cantrip {
namespace {

Status import_assets(const Arguments& arguments) {
  const std::string path = arguments.text("CART");
  Result<CartFile> cart = read_cart_file(path);
  if (!cart) return cart.error();
  if (arguments.has("--label") && format_from_name(path) == CartFormat::rom) {
    return Error{{path}, "a .p8.rom cannot hold a label"};
  }
  for (const Error& warning : cart->warnings) report_warning(warning);

  std::string summary;
  for (const AssetFlag& flag : asset_flags) {
    if (!arguments.has(flag.name)) continue;
    const std::string file = arguments.text(flag.name);
    const Result<ImportNotes> notes = import_asset(flag.asset, file, *cart);
    if (!notes) return notes.error();
    for (const std::string& note : *notes) summary += concat(file, ": ", note, "\n");
  }
  if (summary.empty()) return Error{{}, "import needs --sprites, --map or --label"};
  Backups backups(arguments.text("--data-dir"));
  if (Status status = update_cart_file(path, *cart, backups); !status) return status;
  write_output(summary);
  return {};
}

}  // namespace

Command import_command() {
  return {"import",
          "Take a cart's sprites, map or label from another tool's file",
          {
              {"CART", "The cart to change"},
              {"--sprites FILE", "A PNG of up to 128x128 pixels"},
              {"--map FILE", "Up to 128x64 cells, as CSV or from Tiled (.tmx, .tmj, .json)"},
              {"--label FILE", "A PNG of up to 128x128 pixels"},
              backups_option,
              root_option,
          },
          [](const Arguments& arguments) { return conclude(import_assets(arguments)); },
          "A smaller picture or map lands at the top left, and leaves the rest as it was."};
}

}  // namespace cantrip
