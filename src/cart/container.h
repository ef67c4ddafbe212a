#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/picture.h"
#include "base/result.h"
#include "cart/load.h"

// Files that hold carts: PICO-8's web exports (a .js, or the .html that names one), and a .zip of
// such an export or of carts.
namespace cantrip::cart {

inline constexpr size_t max_zip_size = 64 << 20;
inline constexpr size_t max_unzipped_bytes = 32 << 20;
inline constexpr size_t max_unzipped_files = 1000;

struct Container {
  std::vector<std::string> carts;  // at least one; the game starts with the first
  // The carts and what they may include, by relative paths that have no "..".
  std::map<std::string, std::string> files;
  bool has_rom_images = false;   // each file is a .p8.rom, whatever its name says
  std::optional<Picture> label;  // the first cart's, from the page of a web export
  std::string script;            // the file beside a page that the carts came from
};

bool is_container_name(std::string_view name);
bool is_page_name(std::string_view name);
// Returns how large a container of this name may be.
size_t max_container_size(std::string_view name);

// Reads a container of the kind that its name says. A page's script is fetched with `resolver`.
Result<Container> decode_container(const std::string& name, std::string_view bytes,
                                   const IncludeResolver& resolver);

}  // namespace cantrip::cart
