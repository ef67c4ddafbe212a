#include "os/file_lock.h"

#include <cerrno>

#include "os/clock.h"
#include "os/paths.h"
#include "os/platform.h"

namespace cantrip {

FileLock::FileLock(const std::string& path, int milliseconds) {
  if (!make_folders(folder_of(path))) return;
  for (const int64_t deadline = milliseconds_now() + milliseconds;; sleep_for(1)) {
    file_.reset(platform::open_lock_file(path));
    if (file_ || errno != EBUSY || milliseconds_now() >= deadline) return;
  }
}

}  // namespace cantrip
