#pragma once

#include <string>
#include <vector>

namespace cantrip::devtools {

struct ZipEntry {
  std::string name;  // UTF-8
  std::string bytes;
  bool is_program = false;
};

// Returns a zip archive. Files are stored as they are and dated 1980, so that exports repeat byte
// for byte.
std::string make_zip(const std::vector<ZipEntry>& entries);

}  // namespace cantrip::devtools
