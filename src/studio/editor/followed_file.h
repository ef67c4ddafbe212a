#pragma once

#include <string>
#include <utility>

#include "base/result.h"
#include "session/platform/file_system.h"

namespace cantrip::studio {

// The result of merging another program's changes to a file into the editors, from least to most
// worth telling.
enum class Merge {
  nothing,      // The file has nothing new.
  merged,       // Its changes are in, as a step that can be undone.
  conflict,     // They are in, but some meet edits that were made here.
  overwritten,  // They undo work that was saved here.
};

// This says what a merge does when the file has lost work that was saved here.
enum class LostWork { follow, keep_unsaved };

// A file that is being edited, and that other programs may change. If it has vanished, or has not
// been made yet, it still has the bytes that saving starts from.
class FollowedFile {
 public:
  // Until the file has been read, it has the bytes of an empty cart of the kind that is named.
  FollowedFile(session::FileSystem& fs, std::string path);
  // This one has `bytes` until then.
  FollowedFile(session::FileSystem& fs, std::string path, std::string bytes)
      : fs_(&fs), path_(std::move(path)), bytes_(std::move(bytes)) {}

  const std::string& path() const { return path_; }
  bool exists() const { return fs_->kind(path_) != session::FileKind::missing; }
  const std::string& bytes() const { return bytes_; }

  // Returns whether the file may differ from what was last read.
  bool has_changed();
  // Returns the file's bytes. Give them to accept() once they are known to be usable.
  Result<std::string> read();
  void accept(std::string bytes) { bytes_ = std::move(bytes); }

 private:
  session::FileSystem* fs_;
  std::string path_;
  std::string bytes_;
  session::FileStamp stamp_;
  bool was_empty_ = false;
};

}  // namespace cantrip::studio
