#include "frontends/libretro/vfs_file_system.h"

#include <algorithm>
#include <array>
#include <random>

#include "base/text.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::libretro {
namespace {

using VfsFile = std::unique_ptr<retro_vfs_file_handle, retro_vfs_close_t>;

const char* vfs_path(const std::string& path) { return path.empty() ? "." : path.c_str(); }

// The VFS never says why a call has failed.
Error vfs_failure(const std::string& path, std::string_view action) {
  return {{path}, session::format_text("cannot {}: the front end reports a failure", action)};
}

}  // namespace

Result<std::string> VfsFileSystem::read(const std::string& path, size_t limit) {
  const session::FileKind found = kind(path);
  if (found == session::FileKind::missing) {
    return Error{{path}, "cannot read: no such file or directory"};
  }
  if (found == session::FileKind::folder) return Error{{path}, "cannot read: it is a folder"};
  const VfsFile file(vfs_.open(path.c_str(), RETRO_VFS_FILE_ACCESS_READ, 0), vfs_.close);
  if (!file) return vfs_failure(path, "read");
  std::string bytes;
  std::array<char, 1 << 14> buffer{};
  while (const int64_t count = vfs_.read(file.get(), buffer.data(), buffer.size())) {
    if (count < 0) return vfs_failure(path, "read");
    bytes.append(buffer.data(), static_cast<size_t>(count));
    if (bytes.size() > limit) return too_large(path, limit);
  }
  return bytes;
}

// Writes at the end of the file as `mode` opens it. After a failure it has its old length again.
bool VfsFileSystem::write(const std::string& path, unsigned mode, std::string_view bytes) const {
  VfsFile file(vfs_.open(path.c_str(), mode, 0), vfs_.close);
  if (!file || vfs_.seek(file.get(), 0, RETRO_VFS_SEEK_POSITION_END) < 0) return false;
  const int64_t old_size = vfs_.tell(file.get());
  if (vfs_.write(file.get(), bytes.data(), bytes.size()) == std::ssize(bytes) &&
      vfs_.flush(file.get()) == 0) {
    return vfs_.close(file.release()) == 0;
  }
  if (old_size >= 0) vfs_.truncate(file.get(), old_size);
  return false;
}

// On Windows the VFS refuses to rename onto a file, so there the old file is moved aside first.
bool VfsFileSystem::rename_over(const std::string& from, const std::string& to) const {
  if (vfs_.rename(from.c_str(), to.c_str()) == 0) return true;
  const std::string old = from + ".old";
  if (vfs_.rename(to.c_str(), old.c_str()) != 0) return false;
  if (vfs_.rename(from.c_str(), to.c_str()) != 0) {
    vfs_.rename(old.c_str(), to.c_str());
    return false;
  }
  vfs_.remove(old.c_str());
  return true;
}

Status VfsFileSystem::replace(const std::string& path, std::string_view bytes) {
  if (Status status = check_writable(path); !status) return status;
  const std::string target = real_path(path);
  // Renaming would ignore that the old file is read-only, so this opens it for writing first.
  if (kind(target) == session::FileKind::file && !append(target, "")) {
    return vfs_failure(path, "write");
  }
  const std::string temporary = session::join_path(
      session::folder_of(target),
      session::format_text(".cantrip-{}.tmp", to_hex(std::random_device()(), 8)));
  if (write(temporary, RETRO_VFS_FILE_ACCESS_WRITE, bytes) && rename_over(temporary, target)) {
    return {};
  }
  vfs_.remove(temporary.c_str());
  return vfs_failure(path, "write");
}

Status VfsFileSystem::append(const std::string& path, std::string_view bytes) {
  if (Status status = check_writable(path); !status) return status;
  const unsigned keep =
      kind(path) == session::FileKind::missing ? 0 : RETRO_VFS_FILE_ACCESS_UPDATE_EXISTING;
  if (write(path, RETRO_VFS_FILE_ACCESS_WRITE | keep, bytes)) return {};
  return vfs_failure(path, "write");
}

std::vector<std::string> VfsFileSystem::list(const std::string& path) {
  const std::unique_ptr<retro_vfs_dir_handle, retro_vfs_closedir_t> folder(
      vfs_.opendir(vfs_path(path), true), vfs_.closedir);
  std::vector<std::string> names;
  while (folder && vfs_.readdir(folder.get())) {
    const std::string name = vfs_.dirent_get_name(folder.get());
    if (name != "." && name != "..") names.push_back(name);
  }
  std::sort(names.begin(), names.end());
  return names;
}

session::FileKind VfsFileSystem::kind(const std::string& path) {
  int32_t size = 0;
  const int flags = vfs_.stat(vfs_path(path), &size);
  if ((flags & RETRO_VFS_STAT_IS_VALID) == 0) return session::FileKind::missing;
  if ((flags & RETRO_VFS_STAT_IS_DIRECTORY) != 0) return session::FileKind::folder;
  const bool is_device = (flags & RETRO_VFS_STAT_IS_CHARACTER_SPECIAL) != 0 ||
                         local_.kind(path) == session::FileKind::device;
  return is_device ? session::FileKind::device : session::FileKind::file;
}

session::FileStamp VfsFileSystem::stamp(const std::string& path) {
  int32_t size = 0;
  if (vfs_.stat(vfs_path(path), &size) != RETRO_VFS_STAT_IS_VALID) return {};
  return {local_.stamp(path).time, static_cast<uint32_t>(size)};
}

Status VfsFileSystem::make_folders(const std::string& path) {
  const session::FileKind found = kind(path);
  if (found == session::FileKind::folder) return {};
  if (found == session::FileKind::missing && session::folder_of(path) != path &&
      make_folders(session::folder_of(path))) {
    vfs_.mkdir(path.c_str());
  }
  return kind(path) == session::FileKind::folder ? Status{} : vfs_failure(path, "make the folder");
}

std::string VfsFileSystem::real_path(const std::string& path) {
  if (!session::is_uri(path)) return local_.real_path(path);
  const std::string normal = session::normal_path(path);
  return session::file_name_of(normal).empty() ? session::folder_of(normal) : normal;
}

std::unique_ptr<session::FileLock> VfsFileSystem::lock(const std::string& path, int milliseconds) {
  return session::is_uri(path) ? FileSystem::lock(path, milliseconds)
                               : local_.lock(path, milliseconds);
}

// A link is never followed, even if it cannot be removed.
void VfsFileSystem::remove(const std::string& path) {
  if (path.empty() || vfs_.remove(path.c_str()) == 0) return;
  if (real_path(path) !=
      session::join_path(real_path(session::folder_of(path)), session::file_name_of(path))) {
    return;
  }
  for (const std::string& name : list(path)) remove(session::join_path(path, name));
  vfs_.remove(path.c_str());
}

}  // namespace cantrip::libretro
