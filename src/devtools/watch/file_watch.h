#pragma once

#include <map>
#include <optional>
#include <string>
#include "session/platform/file_system.h"

namespace cantrip::devtools {

// A FileWatch notices saves by polling. It follows a path rather than a file, so it works when an
// editor saves by renaming, and on any file system.
class FileWatch {
 public:
  explicit FileWatch(session::FileSystem& fs) : fs_(fs) {}

  // A file counts as saved when it is added, since it may have changed since it was read.
  void add(const std::string& path);

  // This is called for each step. It is true once for each save, when the files have stopped
  // changing.
  bool has_changed();

 private:
  session::FileSystem& fs_;
  std::map<std::string, std::optional<session::FileStamp>> stamps_;
  int steps_to_settle_ = 0;
};

}  // namespace cantrip::devtools
