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

  RecentCarts(session::FileSystem& fs, const std::string& data_folder);

  // Returns the recent carts that exist now. The others stay in the file, since they may be on a
  // drive that comes back.
  Result<std::vector<std::string>> list() const;
  // Puts a cart at the head of the list. It fails, and changes nothing, if the file is not
  // understood.
  Status add(const std::string& cart) const;

 private:
  Result<std::vector<std::string>> read() const;

  session::FileSystem& fs_;
  std::string path_;
};

}  // namespace cantrip::studio
