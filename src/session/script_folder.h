#pragma once

#include <map>
#include <string>
#include <string_view>

#include "base/result.h"
#include "session/backups.h"
#include "session/platform/platform.h"
#include "session/run_options.h"
#include "session/sandbox.h"

namespace cantrip::session {

// The files that a cart reaches under -x and --write-carts, where PICO-8's current folder is the
// cart's own. Names come from the cart, and are relative to it.
class ScriptFolder {
 public:
  // One run may write this much.
  static constexpr size_t max_bytes = 64 << 20;
  static constexpr size_t max_files = 1024;

  ScriptFolder(const Platform& platform, const RunOptions& options);

  // Refuses what is outside the sandbox's root, or is no regular file.
  Result<std::string> path_to_read(const std::string& name) const;
  // Refuses the same, and also hidden files and folders such as .git/config, which control other
  // programs.
  Result<std::string> path_to_write(const std::string& name);
  bool has(const std::string& name) const;

  // Each returns the file's path. A file that is replaced goes to the backups.
  Result<std::string> write(const std::string& name, std::string_view bytes);
  Result<std::string> append(const std::string& name, std::string_view bytes);

  Backups& backups() { return backups_; }

  // Makes status() fail, because a build that lacks a file has failed even though the cart goes on.
  void mark_failed() { has_failed_ = true; }
  Status status() const;

 private:
  Result<std::string> put(const std::string& name, std::string_view bytes, bool appends);

  FileSystem& fs_;
  std::string cart_;
  Sandbox sandbox_;
  Backups backups_;
  std::map<std::string, size_t> sizes_;  // of what this run has written, by real path
  size_t total_size_ = 0;
  bool has_failed_ = false;
};

}  // namespace cantrip::session
