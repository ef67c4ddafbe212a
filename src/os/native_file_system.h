#pragma once

#include "session/platform/file_system.h"
#include "session/platform/terminal.h"

namespace cantrip::os {

// Returns the usual place for cantrip's data, or an empty string if the user has no home.
std::string native_data_folder();

// The operating system's files. Any thread may use it.
class NativeFileSystem final : public session::FileSystem {
 public:
  // `terminal` is flushed before each write to a file that standard output may also lead to.
  explicit NativeFileSystem(session::Terminal& terminal) : terminal_(terminal) {}

  Result<std::string> read(const std::string& path, size_t limit) override;
  Status replace(const std::string& path, std::string_view bytes) override;
  Status append(const std::string& path, std::string_view bytes) override;
  std::vector<std::string> list(const std::string& path) override;
  session::FileKind kind(const std::string& path) override;
  session::FileStamp stamp(const std::string& path) override;
  Status make_folders(const std::string& path) override;
  void remove(const std::string& path) override;

  std::string real_path(const std::string& path) override;
  bool is_same_file(const std::string& a, const std::string& b) override;
  Result<bool> create_new(const std::string& path, std::string_view bytes) override;
  Result<std::unique_ptr<session::InputFile>> open_input(const std::string& path) override;
  Result<std::unique_ptr<session::OutputFile>> open_output(const std::string& path) override;
  Status check_writable(const std::string& path) override;
  Status make_executable(const std::string& path) override;
  std::unique_ptr<session::FileLock> lock(const std::string& path, int milliseconds) override;
  bool is_stream(const std::string& path) override;
  bool is_standard_output(const std::string& path) override;

  // Returns the last `size` bytes of a file, or none if it is shorter or cannot be read.
  static std::string read_end(const std::string& path, size_t size);

 private:
  session::Terminal& terminal_;
};

}  // namespace cantrip::os
