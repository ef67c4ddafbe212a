#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "devtools/language/answers.h"
#include "session/platform/file_system.h"

namespace cantrip::devtools::language {

// The files as the user sees them: the editor's text for those that are open, and the stored bytes
// for the others. Every path is a real path.
class Documents {
 public:
  // A file's version changes whenever its text may have.
  struct Version {
    int64_t edit = 0;
    session::FileStamp stamp;

    bool operator==(const Version&) const = default;
  };
  using Versions = std::map<std::string, Version>;

  explicit Documents(session::FileSystem& fs) : fs_(fs) {}

  session::FileSystem& fs() const { return fs_; }

  void set_text(const std::string& path, std::string text);
  // Replaces part of an open file. A position past the end of its line or file means that end.
  void edit(const std::string& path, Range range, std::string_view text);
  void close(const std::string& path) { open_.erase(path); }
  bool is_open(const std::string& path) const { return open_.contains(path); }
  std::vector<std::string> open_paths() const;

  Result<std::string> read(const std::string& path) const;
  Version version(const std::string& path) const;
  bool are_current(const Versions& versions) const;

 private:
  struct OpenFile {
    std::string text;
    int64_t edit = 0;
  };

  session::FileSystem& fs_;
  std::map<std::string, OpenFile> open_;
  int64_t edits_ = 0;
};

// Returns the length of UTF-8 text in columns.
int count_columns(std::string_view text);

}  // namespace cantrip::devtools::language
