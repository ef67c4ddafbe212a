#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "cart/png.h"
#include "frontends/cli/asset_flags.h"
#include "frontends/cli/command.h"
#include "session/cart_files.h"
#include "session/format_text.h"

namespace cantrip::cli {
namespace {

Result<session::Placement> read_placement(const Arguments& arguments) {
  session::Placement placement{.scale = arguments.number_or("--scale", 0)};
  if (!arguments.has("--at")) return placement;
  const std::string text = arguments.text("--at");
  const size_t comma = text.find(',');
  const int64_t x = parse_integer(trim(text.substr(0, comma))).value_or(-1);
  const int64_t y = parse_integer(trim(text.substr(comma + 1))).value_or(-1);
  if (comma == std::string::npos || std::min(x, y) < 0 || std::max(x, y) >= screen_size) {
    return Error{{},
                 session::format_text("--at needs X,Y, each from 0 to 127, not {}", excerpt(text))};
  }
  if (arguments.has("--map") && (arguments.has("--sprites") || arguments.has("--label"))) {
    return Error{{},
                 "--at counts pixels for a picture and cells for a map; import them separately"};
  }
  placement.x = static_cast<int>(x);
  placement.y = static_cast<int>(y);
  return placement;
}

Status import_assets(const session::Platform& platform, const Arguments& arguments) {
  const Result<session::Placement> placement = read_placement(arguments);
  if (!placement) return placement.error();
  const std::string path = arguments.text("CART");
  Result<cart::CartFile> cart = session::read_cart_file(platform.fs, path);
  if (!cart) return cart.error();
  if (arguments.has("--label") && cart::format_from_name(path) == cart::CartFormat::rom) {
    return Error{{path}, "a .p8.rom cannot hold a label"};
  }
  for (const Error& warning : cart->warnings) platform.terminal.report_warning(warning);

  std::string summary;
  for (const AssetFlag& flag : asset_flags) {
    if (!arguments.has(flag.name)) continue;
    const std::string file = arguments.text(flag.name);
    const Result<session::ImportNotes> notes =
        session::import_asset(platform, flag.asset, file, *cart, *placement);
    if (!notes) return notes.error();
    for (const std::string& note : *notes) summary += concat(file, ": ", note, "\n");
  }
  if (summary.empty()) return Error{{}, "import needs --sprites, --map or --label"};
  session::Backups backups(platform, arguments.text("--data-dir"));
  if (Status status = session::update_cart_file(platform.fs, path, *cart, backups); !status) {
    return status;
  }
  platform.terminal.write_output(summary);
  return {};
}

}  // namespace

Command import_command() {
  return {"import",
          "Take a cart's sprites, map or label from another tool's file",
          {
              {"CART", "The cart to change"},
              {"--sprites FILE", "A PNG of up to 128x128 pixels, or an enlargement of one"},
              {"--map FILE", "Up to 128x64 cells, as CSV or from Tiled (.tmx, .tmj, .json)"},
              {"--label FILE", "A PNG of up to 128x128 pixels, or an enlargement of one"},
              {"--at X,Y", "Where its top left goes, in pixels or map cells. Default: 0,0"},
              {"--scale N", "The picture is enlarged N times. Default: the least that fits",
               Range{1, cart::max_png_side}},
              backups_option,
              root_option,
          },
          [](const session::Platform& platform, const Arguments& arguments) {
            return conclude(platform, import_assets(platform, arguments));
          },
          "A smaller picture or map leaves the rest as it was."};
}

}  // namespace cantrip::cli
