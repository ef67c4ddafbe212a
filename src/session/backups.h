#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/result.h"
#include "session/platform/platform.h"

namespace cantrip::session {

// Keeps copies of the carts and source files that one command replaces, in the data folder's
// backups/. Each file is copied once, as the command first found it, so that a cart which stores on
// every frame does not push the older copies out.
class Backups {
 public:
  // The oldest copies are removed when either of these limits is passed.
  static constexpr size_t max_bytes = 64 << 20;
  static constexpr size_t max_files = 1000;

  // An empty `data_folder` means the usual one, even in a headless run.
  Backups(const Platform& platform, const std::string& data_folder);

  // Replaces a file, after making a backup of the old one if its contents differ.
  Status replace_file(const std::string& path, std::string_view bytes);
  // Makes a backup of the file as it is now. A failure is only a warning, so that the command goes
  // on.
  void keep(const std::string& path);

  // Returns the path of the backup of `path`, or an empty string if none was made.
  std::string copy_of(const std::string& path) const;
  // If a copy was made, says on standard error where the file's `lost` content, such as "code", is.
  void report_loss(const std::string& path, std::string_view lost) const;

 private:
  Result<std::string> store(const std::string& path, std::string_view bytes) const;
  void remove_oldest(const std::string& newest) const;

  const Platform& platform_;
  std::string folder_;                         // empty if the user has no home
  std::map<std::string, std::string> copies_;  // by the real path of the original
};

}  // namespace cantrip::session
