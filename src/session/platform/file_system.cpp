#include "session/platform/file_system.h"

#include <utility>

#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::session {
namespace {

class BufferedInputFile final : public InputFile {
 public:
  explicit BufferedInputFile(std::string bytes) : bytes_(std::move(bytes)) {}

  size_t read(std::span<uint8_t> bytes) override {
    const size_t count = bytes_.copy(reinterpret_cast<char*>(bytes.data()), bytes.size(), offset_);
    offset_ += count;
    return count;
  }

 private:
  std::string bytes_;
  size_t offset_ = 0;
};

class BufferedOutputFile final : public OutputFile {
 public:
  BufferedOutputFile(FileSystem& fs, std::string path) : fs_(fs), path_(std::move(path)) {}

  void write(std::string_view bytes) override { bytes_ += bytes; }
  void rewrite_start(std::string_view bytes) override { bytes_.replace(0, bytes.size(), bytes); }
  Status status() const override { return {}; }
  Status commit(const std::function<void()>& before_replacing) override {
    if (before_replacing) before_replacing();
    return fs_.replace(path_, bytes_);
  }

 private:
  FileSystem& fs_;
  std::string path_;
  std::string bytes_;
};

}  // namespace

std::string FileSystem::real_path(const std::string& path) {
  const std::string absolute = normal_path(join_path("/", path));
  return absolute.ends_with('/') ? folder_of(absolute) : absolute;
}

bool FileSystem::is_same_file(const std::string& a, const std::string& b) {
  return real_path(a) == real_path(b);
}

Result<bool> FileSystem::create_new(const std::string& path, std::string_view bytes) {
  if (kind(path) != FileKind::missing) return false;
  if (Status status = replace(path, bytes); !status) return status.error();
  return true;
}

Result<std::unique_ptr<InputFile>> FileSystem::open_input(const std::string& path) {
  Result<std::string> bytes = read(path, SIZE_MAX);
  if (!bytes) return bytes.error();
  return std::unique_ptr<InputFile>(std::make_unique<BufferedInputFile>(std::move(*bytes)));
}

Result<std::unique_ptr<OutputFile>> FileSystem::open_output(const std::string& path) {
  if (Status status = check_writable(path); !status) return status.error();
  return std::unique_ptr<OutputFile>(std::make_unique<BufferedOutputFile>(*this, path));
}

Status FileSystem::check_writable(const std::string& path) {
  if (kind(path) == FileKind::folder) return Error{{path}, "cannot write: it is a folder"};
  if (kind(folder_of(real_path(path))) == FileKind::folder) return {};
  return Error{{path}, "cannot write: no such file or directory"};
}

std::unique_ptr<FileLock> FileSystem::lock(const std::string& /*path*/, int /*milliseconds*/) {
  return std::make_unique<FileLock>();
}

Status FileSystem::check_not_device(const std::string& path) {
  if (kind(path) != FileKind::device) return {};
  return Error{{path}, "refused: it is not a file"};
}

Result<std::string> FileSystem::read_regular(const std::string& path, size_t limit) {
  const Status status = check_not_device(path);
  return status ? read(path, limit) : status.error();
}

Status FileSystem::replace_regular(const std::string& path, std::string_view bytes) {
  const Status status = check_not_device(path);
  return status ? replace(path, bytes) : status;
}

Error FileSystem::too_large(const std::string& path, size_t limit) {
  return {{path},
          limit >= 1 << 20 ? format_text("too large: the limit is {} MiB", limit >> 20)
                           : format_text("too large: the limit is {} bytes", limit)};
}

}  // namespace cantrip::session
