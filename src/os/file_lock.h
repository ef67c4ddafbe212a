#pragma once

#include <string>

#include "os/files.h"

namespace cantrip {

// While one exists, other programs that ask for the same lock file wait. It holds nothing if the
// file cannot be made, or if another program still has it after `milliseconds`.
class FileLock {
 public:
  FileLock(const std::string& path, int milliseconds);

 private:
  FileHandle file_;
};

}  // namespace cantrip
