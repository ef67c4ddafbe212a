#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/picture.h"
#include "base/result.h"

// PICO-8's web exports, which are searched as text and never run. The script begins with
//
//   var _cartname=[`game.p8`, `level2.p8`];
//   var _cartdat=[0,0,112,...];
//
// where the numbers are the 32 KiB ROM image of each cart in turn. The page names the script, and
// has the first cart's label as a PNG in a data URL.
namespace cantrip::cart {

inline constexpr size_t max_contained_carts = 256;

struct ExportedCart {
  std::string name;  // such as "game.p8", with no folder
  std::string image;
};

// Returns whether a script, or a page with its script pasted in, holds carts.
bool has_exported_carts(std::string_view text);
// Returns those carts, of which there is at least one. `name` is the file's.
Result<std::vector<ExportedCart>> read_exported_carts(const std::string& name,
                                                      std::string_view text);

// Returns the paths of the first few scripts that a page names, within the page's own folder.
std::vector<std::string> scripts_of_page(std::string_view page);
std::optional<Picture> label_of_page(std::string_view page);

}  // namespace cantrip::cart
