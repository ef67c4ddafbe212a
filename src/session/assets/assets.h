#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "cart/cart_file.h"
#include "session/platform/platform.h"

// A cart's art and map, to and from the files of paint programs, spreadsheets and Tiled.
namespace cantrip::session {

enum class Asset { sprites, map, label };

// These lines tell the user what was imported, and what could not be kept exactly.
using ImportNotes = std::vector<std::string>;

// A placement says where an imported file goes, and how much it has been enlarged.
struct Placement {
  int x = 0;  // in pixels, or for the map in cells
  int y = 0;
  // The factor by which the picture has been enlarged. With 0, a picture that is larger than the
  // screen is reduced by the least whole number that makes it fit and loses nothing.
  int scale = 0;
};

// Lays the file at `path` over the cart's sheet, map or label. On failure the cart is as it was.
Result<ImportNotes> import_asset(const Platform& platform, Asset asset, const std::string& path,
                                 cart::CartFile& cart, Placement placement = {});

// Writes a PNG; or for the map, Tiled's XML if `path` ends in .tmx, and otherwise a CSV of sprite
// numbers. `sheet_path` is where the sprites are being exported, if they are, for a .tmx to name.
Status export_asset(FileSystem& fs, Asset asset, const cart::CartFile& cart,
                    const std::string& path, const std::string& sheet_path = "");

}  // namespace cantrip::session
