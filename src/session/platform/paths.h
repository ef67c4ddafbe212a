#pragma once

#include <string>

// Arithmetic on paths, which goes by their text alone and touches no file. Paths are UTF-8, and
// results have forward slashes. On Windows, backslashes and drive letters are understood too.
namespace cantrip::session {

// "games/a.p8" gives "games", and "a.p8" gives "".
std::string folder_of(const std::string& path);
// "games/a.p8" gives "a.p8", and "games/" gives "".
std::string file_name_of(const std::string& path);
// Returns `name` alone if that is absolute.
std::string join_path(const std::string& folder, const std::string& name);
// Removes each ".", and cancels each ".." against the name before it.
std::string normal_path(const std::string& path);
// Returns the path that leads from `folder` to `path`, or `path` itself if there is none.
std::string relative_path(const std::string& path, const std::string& folder);
// Returns whether `path` begins as saf://tree does. The other functions take "saf://" as its root.
bool is_uri(const std::string& path);
bool is_absolute(const std::string& path);
// Returns whether `path` is `folder` or lies beneath it. Both must come from
// FileSystem::real_path().
bool is_within(const std::string& path, const std::string& folder);

}  // namespace cantrip::session
