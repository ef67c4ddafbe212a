#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/result.h"

// Paths are UTF-8 on every platform. The empty path is the working directory.
namespace cantrip {

// "games/a.p8" gives "games", and "a.p8" gives "".
std::string folder_of(const std::string& path);
std::string file_name_of(const std::string& path);
// Just `name` if that is absolute.
std::string join_path(const std::string& folder, const std::string& name);
// Without "." and with ".." cancelled, going by the text alone.
std::string normal_path(const std::string& path);
// The way from `folder` to `path`, which are both absolute, going by the text alone.
std::string relative_path(const std::string& path, const std::string& folder);
bool is_absolute(const std::string& path);

// Absolute, with every link followed. The file need not exist.
std::string real_path(const std::string& path);
// Whether `path` is `folder` or lies beneath it. Both must come from real_path().
bool is_within(const std::string& path, const std::string& folder);

// Whether both lead to one file, by any kind of link. The file need not exist.
bool is_same_file(const std::string& a, const std::string& b);

// After following links. Pipes and sockets count as devices.
enum class FileKind { missing, file, folder, device };
FileKind file_kind(const std::string& path);

// Changes when a file is saved, created or removed.
struct FileStamp {
  int64_t time = 0;
  uint64_t size = 0;

  bool operator==(const FileStamp&) const = default;
};
FileStamp file_stamp(const std::string& path);

// Names only, sorted. Empty if the folder cannot be read.
std::vector<std::string> list_folder(const std::string& path);
// With any parents that are missing.
Status make_folders(const std::string& path);
// A file, or a folder with all that it holds. It need not exist.
void remove_path(const std::string& path);
// A new, empty folder among the system's temporary files, which the caller is to remove.
Result<std::string> make_temporary_folder();

// Lets whoever may read the file run it.
Status make_executable(const std::string& path);

}  // namespace cantrip
