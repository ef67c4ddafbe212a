#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cantrip::cart {

struct IncludeLine {
  std::string path;  // as an IncludeResolver is given it
  std::optional<int> tab;
  int line = 0;  // of the code, from 0
};

// Lists the #include lines of some P8SCII code, except for those inside strings and comments.
std::vector<IncludeLine> find_include_lines(std::string_view code);
// Returns whether `path` is in the folder that stands for cantrip's own libraries.
bool is_library_path(std::string_view path);

}  // namespace cantrip::cart
