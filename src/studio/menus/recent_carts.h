#pragma once

#include <string>
#include <vector>

#include "base/result.h"
#include "session/platform/file_system.h"

namespace cantrip::studio {

// recent.txt in the data folder: the line "cantrip recent carts 1", then a full path on each line,
// newest first.
class RecentCarts {
 public:
  static constexpr size_t max_carts = 24;

  RecentCarts(FileSystem& fs, const std::string& data_folder);

  // Without those that are not there now, which may be on a drive that comes back.
  Result<std::vector<std::string>> list() const;
  // A file that is not understood is left alone.
  Status add(const std::string& cart) const;

 private:
  Result<std::vector<std::string>> read() const;

  FileSystem& fs_;
  std::string path_;
};

}  // namespace cantrip::studio
