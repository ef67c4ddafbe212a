#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "base/result.h"
#include "base/source.h"

namespace cantrip::lang {

struct MinifyOptions {
  // This renames globals and fields too, which is safe only if the cart does not build their names
  // out of sight. docs/shrinking.md says what is assumed.
  bool renames_all = false;
  // Other code will include the result, and may use any of its globals.
  bool is_library = false;
  // If this is given, several ways to write the result are tried, and the smallest wins. Many more
  // are tried if it is a little over `compressed_limit`.
  std::function<size_t(std::string_view code)> compressed_size;
  size_t compressed_limit = 0;
};

// Returns the same program in fewer tokens and characters. The two comment lines at the top, which
// are a cart's title and author, stay. A syntax error makes it fail.
Result<std::string> minify(const Source& source, const MinifyOptions& options = {});

}  // namespace cantrip::lang
