#pragma once

#include <map>
#include <string>

#include "session/platform/file_system.h"

namespace cantrip::session {

// Files that last as long as the object. The working directory is "/". It is for one thread.
class MemoryFileSystem : public FileSystem {
 public:
  // Starts with these files, such as those of a Bundle, and the folders that they are in.
  explicit MemoryFileSystem(const std::map<std::string, std::string>& files = {});

  Result<std::string> read(const std::string& path, size_t limit) override;
  Status replace(const std::string& path, std::string_view bytes) override;
  Status append(const std::string& path, std::string_view bytes) override;
  std::vector<std::string> list(const std::string& path) override;
  FileKind kind(const std::string& path) override;
  FileStamp stamp(const std::string& path) override;
  Status make_folders(const std::string& path) override;
  void remove(const std::string& path) override;

 private:
  struct Entry {
    FileKind kind = FileKind::folder;
    std::string bytes;
    int64_t time = 0;
  };

  // Returns null if nothing is there.
  const Entry* find(const std::string& path);
  Entry& touch(const std::string& path);

  std::map<std::string, Entry> entries_ = {{"/", {}}};  // by real path
  int64_t writes_ = 0;                                  // serves as the time
};

}  // namespace cantrip::session
