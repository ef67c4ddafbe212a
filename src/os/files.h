#pragma once

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/result.h"

// Paths are UTF-8 on every platform.
namespace cantrip {

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using FileHandle = std::unique_ptr<std::FILE, FileCloser>;

Result<FileHandle> open_for_reading(const std::string& path);
// Refuses a file of more than `limit` bytes.
Result<std::string> read_file(const std::string& path, size_t limit);

// Whatever happens, the file is afterwards whole: either as it was, or `bytes`.
Status write_file(const std::string& path, std::string_view bytes);
// Like write_file(), but gives false and changes nothing if there is a file of that name.
Result<bool> write_new_file(const std::string& path, std::string_view bytes);
// All of `bytes` are added, or none.
Status append_to_file(const std::string& path, std::string_view bytes);
// Tells early whether write_file() is bound to fail.
Status check_writable(const std::string& path);

// Whether a write to `path` goes to a stream and replaces nothing: a device, a pipe, "-" for
// standard output, or a file that the program was started with, such as /dev/stdout.
bool is_stream(const std::string& path);
bool is_standard_output(const std::string& path);

// Opening a pipe or a device can wait for ever, so only a path on the command line may be one.
// These are for all other paths.
Status check_not_device(const std::string& path);
Result<std::string> read_regular_file(const std::string& path, size_t limit);
Status write_regular_file(const std::string& path, std::string_view bytes);

// A file that is written piece by piece under a temporary name, and takes its place on commit().
// It replaces what a link points to, and keeps permissions, the owner and hard links. A stream is
// written directly, and a terminal gets only what is printable.
class OutputFile {
 public:
  static Result<std::unique_ptr<OutputFile>> create(const std::string& path);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  // For a header that is known last. In a pipe it has no effect.
  void rewrite_start(std::string_view bytes);
  // The first failure of either, after which nothing more is written and commit() fails too.
  const Status& status() const { return status_; }

  // `before_replacing` is called once the new file is safe on disk and the old is still there.
  Status commit(const std::function<void()>& before_replacing = {});
  // The same, but it gives false and leaves alone a file that is there by now.
  Result<bool> commit_if_new();

 private:
  OutputFile() = default;
  void close();
  Status rename();
  Status copy_into_place();
  void fail();
  void discard();

  std::string path_;
  std::string target_;
  std::string temporary_;  // empty for a stream
  FileHandle file_;
  bool is_terminal_ = false;
  bool is_inherited_ = false;
  bool has_old_owner_ = true;
  Status status_;
};

}  // namespace cantrip
