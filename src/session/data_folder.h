#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "session/platform/platform.h"

namespace cantrip::session {

// This ends each message which says that a log or a capture is not kept.
inline constexpr std::string_view no_data_folder =
    "as this run has no data folder; --data-dir names one, and -x with --write-carts writes beside "
    "the cart";

// The folder that holds a cart's saves, logs and captures. Files are named by relative paths with
// forward slashes. A cart cannot make a link, so any link in the folder is the user's, and is
// followed. Writes are buffered, so that a cart which saves on every frame does not wear the disk
// out.
class DataFolder {
 public:
  // One run may write this much. The limits apply to each subfolder, so that a flood of logs cannot
  // keep a save from being written.
  static constexpr size_t max_bytes = 64 << 20;
  static constexpr size_t max_files = 1024;

  // With an empty path, files last as long as the object.
  DataFolder(const Platform& platform, std::string path)
      : platform_(platform), path_(std::move(path)) {}

  const Platform& platform() const { return platform_; }
  const std::string& path() const { return path_; }
  bool in_memory() const { return path_.empty(); }

  bool has(const std::string& name) const;
  // Returns whether a write to the file is still waiting in the buffer.
  bool is_pending(const std::string& name) const { return pending_.contains(name); }
  // Returns no value if the file is missing. It must not be used for a file that is appended to.
  Result<std::optional<std::string>> read(const std::string& name, size_t limit) const;
  // These refuse a name that leads outside the folder, and whatever exceeds the limits.
  Status write(const std::string& name, std::string_view bytes);
  Status append(const std::string& name, std::string_view bytes);
  // Like write(), for a small file that other running copies also change. If the file exists when
  // the time comes, `merge` makes its new contents from its old ones, while those copies wait.
  using Merge = std::function<std::string(std::string_view on_disk)>;
  Status update(const std::string& name, std::string_view bytes, Merge merge);
  // Like write(), but unbuffered: the file is on disk if this succeeds, and a failure is not tried
  // again.
  Status write_at_once(const std::string& name, std::string_view bytes);
  // Like write(), but gives false if the name is taken, even by another program at this moment.
  Result<bool> write_new(const std::string& name, std::string_view bytes);

  // Puts the buffered writes on disk, and returns the failures, which are tried again next time. It
  // stops once WallClock::milliseconds() reaches `deadline`, and the next call starts with what is
  // left.
  std::vector<Error> flush(int64_t deadline = INT64_MAX);
  bool needs_flush() const { return !in_memory() && !pending_.empty(); }

 private:
  struct Pending {
    std::string bytes;
    bool appends = false;
    Merge merge;
  };

  // The bytes that this run has written, which count towards its limits.
  struct Written {
    std::map<std::string, size_t> files;
    size_t total = 0;
  };

  Result<std::string> locate(const std::string& name) const;
  Status reserve(const std::string& name, size_t size, bool appends);
  Status put(const std::string& name, const Pending& pending) const;
  Status put_merged(const std::string& path, const Pending& pending) const;

  const Platform& platform_;
  std::string path_;
  std::map<std::string, Pending> pending_;
  std::string last_flushed_;
  std::map<std::string, Written> written_;  // by subfolder
};

}  // namespace cantrip::session
