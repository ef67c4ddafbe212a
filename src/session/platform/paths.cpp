#include "session/platform/paths.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/ascii.h"

namespace cantrip::session {
namespace {

#ifdef _WIN32
constexpr bool has_drives = true;
constexpr std::string_view path_separators = "/\\";
#else
constexpr bool has_drives = false;
constexpr std::string_view path_separators = "/";
#endif

// Returns 3 for "saf://tree", and 0 for a path that is no URI. One letter would be a drive.
size_t scheme_length(std::string_view path) {
  size_t length = 0;
  while (length < path.size() && is_letter(path[length])) ++length;
  return length > 1 && path.substr(length).starts_with("://") ? length : 0;
}

// A path in pieces. "C:/a//b/" has the drive "C:", a root, and the names "a", "b" and "". Only the
// last name can be empty, and it stands for a slash at the end.
struct SplitPath {
  explicit SplitPath(std::string_view path) {
    if (const size_t scheme = scheme_length(path); scheme > 0) {
      drive = path.substr(0, scheme + 2);  // the second slash is the root
    } else if (has_drives && path.size() >= 2 && is_letter(path[0]) && path[1] == ':') {
      drive = path.substr(0, 2);
    } else if (has_drives && path.find_first_not_of(path_separators) == 2) {
      drive = "/";  // of //server/share
    }
    path.remove_prefix(drive.size());
    has_root = path.find_first_of(path_separators) == 0;
    while (!path.empty()) {
      path.remove_prefix(std::min(path.find_first_not_of(path_separators), path.size()));
      if (path.empty() && names.empty()) break;
      names.push_back(path.substr(0, path.find_first_of(path_separators)));
      path.remove_prefix(names.back().size());
    }
  }

  std::string text() const {
    std::string path(drive);
    if (has_root) path += '/';
    for (size_t i = 0; i < names.size(); ++i) path.append(i > 0 ? "/" : "").append(names[i]);
    return path;
  }

  std::string_view drive;
  bool has_root = false;
  std::vector<std::string_view> names;
};

}  // namespace

std::string folder_of(const std::string& path) {
  SplitPath split(path);
  if (!split.names.empty()) split.names.pop_back();
  return split.text();
}

std::string file_name_of(const std::string& path) {
  const SplitPath split(path);
  return split.names.empty() ? "" : std::string(split.names.back());
}

std::string join_path(const std::string& folder, const std::string& name) {
  SplitPath joined(folder);
  SplitPath tail(name);
  if (tail.has_root || !tail.drive.empty()) {
    if (tail.drive.empty()) tail.drive = joined.drive;
    return tail.text();
  }
  std::erase(joined.names, "");
  if (tail.names.empty()) tail.names.emplace_back();
  joined.names.insert(joined.names.end(), tail.names.begin(), tail.names.end());
  return joined.text();
}

std::string normal_path(const std::string& path) {
  SplitPath split(path);
  std::vector<std::string_view> kept;
  bool ends_in_slash = false;
  for (const std::string_view name : split.names) {
    ends_in_slash = name.empty() || name == "." || name == "..";
    if (name == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (!ends_in_slash || (name == ".." && !split.has_root)) {
      kept.push_back(name);
    }
  }
  if (ends_in_slash && !kept.empty() && kept.back() != "..") kept.emplace_back();
  split.names = std::move(kept);
  const std::string normal = split.text();
  return normal.empty() && !path.empty() ? "." : normal;
}

std::string relative_path(const std::string& path, const std::string& folder) {
  const SplitPath to(path);
  const SplitPath from(folder);
  if (to.drive != from.drive || to.has_root != from.has_root) return to.text();
  const auto [down, up] =
      std::mismatch(to.names.begin(), to.names.end(), from.names.begin(), from.names.end());
  int levels_up = 0;
  for (auto name = up; name != from.names.end(); ++name) {
    if (!name->empty() && *name != ".") levels_up += *name == ".." ? -1 : 1;
  }
  if (levels_up < 0) return to.text();
  SplitPath relative("");
  relative.names.assign(levels_up, "..");
  relative.names.insert(relative.names.end(), down, to.names.end());
  const std::string text = relative.text();
  return text.empty() ? "." : text;
}

bool is_uri(const std::string& path) { return scheme_length(path) > 0; }

bool is_absolute(const std::string& path) {
  const SplitPath split(path);
  return split.has_root || !split.drive.empty();
}

bool is_within(const std::string& path, const std::string& folder) {
  if (folder.empty() || !path.starts_with(folder)) return false;
  return path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/';
}

}  // namespace cantrip::session
