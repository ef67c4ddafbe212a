#include "os/paths.h"

#include <algorithm>
#include <random>

#include "base/text.h"
#include "os/native_path.h"
#include "os/system_failure.h"

namespace cantrip {

namespace fs = std::filesystem;

fs::path native_path(std::string_view utf8) {
  std::u8string text(utf8.begin(), utf8.end());
#ifdef _WIN32
  // Converting to UTF-16 would throw at a stray byte.
  for (size_t at = 0; at < text.size(); at += std::max<size_t>(utf8_length(utf8.substr(at)), 1)) {
    if (utf8_length(utf8.substr(at)) == 0) text[at] = '_';
  }
#endif
  return text;
}

std::string utf8_path(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

namespace {

fs::path existing_form(const std::string& path) { return native_path(path.empty() ? "." : path); }

}  // namespace

std::string folder_of(const std::string& path) {
  return utf8_path(native_path(path).parent_path());
}

std::string file_name_of(const std::string& path) {
  return utf8_path(native_path(path).filename());
}

std::string join_path(const std::string& folder, const std::string& name) {
  return utf8_path(native_path(folder) / native_path(name));
}

std::string normal_path(const std::string& path) {
  return utf8_path(native_path(path).lexically_normal());
}

std::string relative_path(const std::string& path, const std::string& folder) {
  return utf8_path(native_path(path).lexically_proximate(native_path(folder)));
}

bool is_absolute(const std::string& path) { return native_path(path).has_root_path(); }

// std::filesystem::weakly_canonical() stops at a link to nothing, which a write would follow.
std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(existing_form(path), error);
  fs::path real = whole.root_path();
  std::vector<fs::path> parts;  // still to follow, last first
  const auto push = [&parts](const fs::path& relative) {
    parts.insert(parts.end(), relative.begin(), relative.end());
    std::reverse(parts.end() - std::distance(relative.begin(), relative.end()), parts.end());
  };
  push(whole.relative_path());

  // More links than any system will follow, so a path that has more cannot be opened.
  for (int links_left = 256; !parts.empty();) {
    const fs::path part = std::move(parts.back());
    parts.pop_back();
    if (part.empty() || part == ".") continue;
    if (part == "..") {
      real = real.parent_path();
    } else if (fs::is_symlink(real / part, error) && links_left-- > 0) {
      const fs::path target = fs::read_symlink(real / part, error);
      if (target.has_root_path()) real = target.root_path();
      push(target.relative_path());
    } else {
      real /= part;
    }
  }
  return utf8_path(real);
}

bool is_within(const std::string& path, const std::string& folder) {
  if (folder.empty() || !path.starts_with(folder)) return false;
  return path.size() == folder.size() || folder.ends_with('/') || path[folder.size()] == '/';
}

bool is_same_file(const std::string& a, const std::string& b) {
  std::error_code error;
  return fs::equivalent(existing_form(a), existing_form(b), error) || real_path(a) == real_path(b);
}

FileKind file_kind(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::status(existing_form(path), error);
  if (!fs::exists(status)) return FileKind::missing;
  if (fs::is_directory(status)) return FileKind::folder;
  return fs::is_regular_file(status) ? FileKind::file : FileKind::device;
}

FileStamp file_stamp(const std::string& path) {
  std::error_code error;
  const fs::path file = native_path(path);
  const FileStamp stamp{fs::last_write_time(file, error).time_since_epoch().count(),
                        fs::file_size(file, error)};
  return error ? FileStamp{} : stamp;
}

std::vector<std::string> list_folder(const std::string& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator entry(existing_form(path), error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(utf8_path(entry->path().filename()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

Status make_folders(const std::string& path) {
  std::error_code error;
  fs::create_directories(existing_form(path), error);
  return error ? system_failure(path, "make the folder", error) : Status{};
}

Status make_executable(const std::string& path) {
  std::error_code error;
  const fs::perms readers =
      fs::status(native_path(path), error).permissions() &
      (fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read);
  const auto runners = static_cast<fs::perms>(static_cast<unsigned>(readers) >> 2);
  fs::permissions(native_path(path), runners, fs::perm_options::add, error);
  return error ? system_failure(path, "make it executable", error) : Status{};
}

void remove_path(const std::string& path) {
  std::error_code error;
  fs::remove_all(native_path(path), error);
}

Result<std::string> make_temporary_folder() {
  std::error_code error;
  const fs::path parent = fs::temp_directory_path(error);
  while (!error) {
    const fs::path folder = parent / ("cantrip-" + to_hex(std::random_device()(), 8));
    if (fs::create_directory(folder, error)) return utf8_path(folder);
  }
  return system_failure("", "make a temporary folder", error);
}

}  // namespace cantrip
