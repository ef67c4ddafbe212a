#pragma once

#include <filesystem>
#include <set>
#include <string>

namespace cantrip {

inline std::set<std::string> shared_carts() {
  std::set<std::string> paths;
  for (const auto& file : std::filesystem::recursive_directory_iterator(SHARED_CARTS)) {
    const std::string path = file.path().generic_string();
    if (file.is_directory()) continue;
    if (path.ends_with(".p8") || path.ends_with(".p8.png")) paths.insert(path);
  }
  return paths;
}

}  // namespace cantrip
