#pragma once

#include <memory>
#include <optional>
#include <string>

#include "os/stdio_file.h"
#include "session/platform/file_system.h"
#include "session/platform/terminal.h"

namespace cantrip::os {

// Returns the open descriptor that `path` stands for, such as 1 for "-" or /dev/stdout.
std::optional<int> descriptor_for(const std::string& path);

// A file that is written under a temporary name, and takes its place on commit(). It replaces what
// a link points to, and keeps permissions, the owner and hard links. A stream is written directly,
// and a terminal gets only what is printable.
class NativeOutputFile final : public session::OutputFile {
 public:
  static Result<std::unique_ptr<NativeOutputFile>> create(session::FileSystem& fs,
                                                          session::Terminal& terminal,
                                                          const std::string& path);
  ~NativeOutputFile() override;
  NativeOutputFile(const NativeOutputFile&) = delete;
  NativeOutputFile& operator=(const NativeOutputFile&) = delete;

  void write(std::string_view bytes) override;
  void rewrite_start(std::string_view bytes) override;
  Status status() const override { return status_; }
  Status commit(const std::function<void()>& before_replacing) override;
  // Commits only if no file has the name by now, and returns whether it did.
  Result<bool> commit_if_new();

 private:
  NativeOutputFile(session::FileSystem& fs, session::Terminal& terminal)
      : fs_(fs), terminal_(terminal) {}

  void close();
  Status rename();
  Status copy_into_place();
  void fail();
  void discard();

  session::FileSystem& fs_;
  session::Terminal& terminal_;
  std::string path_;
  std::string target_;
  std::string temporary_;  // empty for a stream
  FileHandle file_;
  bool is_terminal_ = false;
  bool is_inherited_ = false;
  bool has_old_owner_ = true;
  Status status_;
};

}  // namespace cantrip::os
