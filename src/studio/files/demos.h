#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "studio/built_in.h"

// The carts that come with cantrip are no files, but errors, drafts and the editors all go by a
// cart's path. So each is given one, in a folder that does not exist.
namespace cantrip::studio {

inline constexpr std::string_view demos_folder = "/built-in demos/";

inline std::string demo_path(const std::string& name) { return std::string(demos_folder) + name; }

// Returns the bytes of the demo that has this path, if it is one.
inline std::optional<std::string_view> demo_at(const std::string& path) {
  if (!path.starts_with(demos_folder)) return std::nullopt;
  return shipped_files().find(path.substr(demos_folder.size()));
}

}  // namespace cantrip::studio
