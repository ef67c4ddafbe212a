#pragma once

#include <libretro.h>

#include "session/platform/file_system.h"

namespace cantrip::libretro {

// The files of a libretro front end, through its virtual file system (VFS).
//
// The VFS knows nothing of links, pipes, times or locks. The sandbox has to see through links, so
// those four are asked of `local`, the operating system's own file system. A URI, such as
// saf://tree/game.p8 on Android, is the front end's alone, and has none of the four.
class VfsFileSystem final : public session::FileSystem {
 public:
  // This is the first version of the interface that has folders.
  static constexpr uint32_t required_version = 3;

  VfsFileSystem(const retro_vfs_interface& vfs, session::FileSystem& local)
      : vfs_(vfs), local_(local) {}

  Result<std::string> read(const std::string& path, size_t limit) override;
  Status replace(const std::string& path, std::string_view bytes) override;
  Status append(const std::string& path, std::string_view bytes) override;
  std::vector<std::string> list(const std::string& path) override;
  session::FileKind kind(const std::string& path) override;
  session::FileStamp stamp(const std::string& path) override;
  Status make_folders(const std::string& path) override;
  void remove(const std::string& path) override;

  std::string real_path(const std::string& path) override;
  std::unique_ptr<session::FileLock> lock(const std::string& path, int milliseconds) override;

 private:
  bool write(const std::string& path, unsigned mode, std::string_view bytes) const;
  bool rename_over(const std::string& from, const std::string& to) const;

  const retro_vfs_interface& vfs_;
  session::FileSystem& local_;
};

}  // namespace cantrip::libretro
