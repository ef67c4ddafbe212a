#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace cantrip::session {

// What a path leads to, after following links. Pipes and sockets count as devices.
enum class FileKind { missing, file, folder, device };

// A file's stamp changes whenever the file is saved, created or removed. Times have no fixed unit,
// but a later save has a greater one.
struct FileStamp {
  int64_t time = 0;
  uint64_t size = 0;

  bool operator==(const FileStamp&) const = default;
};

// A file that is read piece by piece.
class InputFile {
 public:
  virtual ~InputFile() = default;

  // Returns how many of `bytes` it has filled, which is fewer than all only at the end of the file.
  virtual size_t read(std::span<uint8_t> bytes) = 0;
};

// A file that is written piece by piece. The old file of that name stays until commit().
class OutputFile {
 public:
  virtual ~OutputFile() = default;

  virtual void write(std::string_view bytes) = 0;
  // Overwrites the first bytes, for a header that is known last. In a pipe it has no effect.
  virtual void rewrite_start(std::string_view bytes) = 0;
  // Returns the first failure to write. After one, nothing more is written and commit() fails too.
  virtual Status status() const = 0;
  // Replaces the old file. `before_replacing` is called while the old file is still there.
  virtual Status commit(const std::function<void()>& before_replacing) = 0;
};

// A lock that FileSystem::lock() has taken. Destroying it releases the lock.
class FileLock {
 public:
  virtual ~FileLock() = default;
};

// Where files are kept: on a disk, in memory, or by a libretro front end. Paths are UTF-8, and the
// empty path is the working directory. Each error names its path.
//
// An implementation needs only the first eight methods. The others have defaults in terms of those,
// which are right for a store that has no links, devices or other programs.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  // Refuses a file of more than `limit` bytes.
  virtual Result<std::string> read(const std::string& path, size_t limit) = 0;
  // Replaces or creates a file. Whatever happens, the file is afterwards either old or new.
  virtual Status replace(const std::string& path, std::string_view bytes) = 0;
  // Adds all of `bytes` or none, and creates the file if need be.
  virtual Status append(const std::string& path, std::string_view bytes) = 0;
  // Returns the names in a folder, sorted, or none if it cannot be read.
  virtual std::vector<std::string> list(const std::string& path) = 0;
  virtual FileKind kind(const std::string& path) = 0;
  // Returns zeros for anything but a file.
  virtual FileStamp stamp(const std::string& path) = 0;
  // Makes a folder, and any of its parents that are missing.
  virtual Status make_folders(const std::string& path) = 0;
  // Removes a file, or a folder with all that it holds. It need not exist.
  virtual void remove(const std::string& path) = 0;

  // Returns the absolute path, with every link followed. The file need not exist.
  virtual std::string real_path(const std::string& path);
  // Returns whether both paths lead to one file, by any kind of link. The file need not exist.
  virtual bool is_same_file(const std::string& a, const std::string& b);
  // Writes a file only if its name is free, and returns whether it was.
  virtual Result<bool> create_new(const std::string& path, std::string_view bytes);
  virtual Result<std::unique_ptr<InputFile>> open_input(const std::string& path);
  virtual Result<std::unique_ptr<OutputFile>> open_output(const std::string& path);
  // Fails if replace() is bound to fail, so that the user hears of it before doing any work.
  virtual Status check_writable(const std::string& path);
  // Lets whoever may read the file run it.
  virtual Status make_executable(const std::string& /*path*/) { return {}; }
  // Takes the lock that the file at `path` stands for. Returns null if another holder still has it
  // after `milliseconds`. Where no lock can be made, it returns one that excludes nobody.
  virtual std::unique_ptr<FileLock> lock(const std::string& path, int milliseconds);
  // Returns whether a write to `path` goes to a stream and replaces nothing: a device, a pipe, "-"
  // for standard output, or a file that the program was started with, such as /dev/stdout.
  virtual bool is_stream(const std::string& /*path*/) { return false; }
  virtual bool is_standard_output(const std::string& /*path*/) { return false; }

  // Opening a pipe or a device can wait for ever, so only a path on the command line may name one.
  // These three refuse them, and are for all other paths.
  Status check_not_device(const std::string& path);
  Result<std::string> read_regular(const std::string& path, size_t limit);
  Status replace_regular(const std::string& path, std::string_view bytes);

 protected:
  // Returns the error of read() for a file that is over its limit.
  static Error too_large(const std::string& path, size_t limit);
};

}  // namespace cantrip::session
