#include "os/native_file_system.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "os/native.h"
#include "os/native_clock.h"
#include "os/native_output_file.h"
#include "os/native_path.h"
#include "os/stdio_file.h"
#include "os/system_failure.h"
#include "session/platform/paths.h"

namespace cantrip::os {
namespace {

stdfs::path existing_form(const std::string& path) {
  return native_path(path.empty() ? "." : path);
}

Result<FileHandle> open_for_reading(session::FileSystem& fs, const std::string& path) {
  if (fs.kind(path) == session::FileKind::folder) {
    return Error{{path}, "cannot read: it is a folder"};
  }
  FileHandle file(native::open_file(path, "rb"));
  if (!file) return system_failure(path, "read");
  return file;
}

class NativeInputFile final : public session::InputFile {
 public:
  explicit NativeInputFile(FileHandle file) : file_(std::move(file)) {}

  size_t read(std::span<uint8_t> bytes) override {
    return read_unless_interrupted(file_.get(), bytes);
  }

 private:
  FileHandle file_;
};

// The system holds the lock for as long as the file is open.
struct NativeFileLock final : session::FileLock {
  FileHandle file;
};

}  // namespace

std::string native_data_folder() {
  const std::optional<std::string> folder = native::user_data_folder();
  return folder ? session::join_path(*folder, "cantrip") : "";
}

Result<std::string> NativeFileSystem::read(const std::string& path, size_t limit) {
  const Result<FileHandle> file = open_for_reading(*this, path);
  if (!file) return file.error();
  std::string bytes;
  std::array<char, 1 << 14> buffer{};
  while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), file->get())) {
    if (bytes.size() + count > limit) return too_large(path, limit);
    bytes.append(buffer.data(), count);
  }
  if (std::ferror(file->get()) != 0) return system_failure(path, "read");
  return bytes;
}

Status NativeFileSystem::replace(const std::string& path, std::string_view bytes) {
  const auto file = NativeOutputFile::create(*this, terminal_, path);
  if (!file) return file.error();
  (*file)->write(bytes);
  return (*file)->commit({});
}

Result<bool> NativeFileSystem::create_new(const std::string& path, std::string_view bytes) {
  const auto file = NativeOutputFile::create(*this, terminal_, path);
  if (!file) return file.error();
  (*file)->write(bytes);
  return (*file)->commit_if_new();
}

Status NativeFileSystem::append(const std::string& path, std::string_view bytes) {
  const FileHandle file(native::open_file(path, "ab"));
  if (!file) return system_failure(path, "write");
  // Without a buffer the write is one system call, so another writer's bytes cannot land inside it.
  std::setvbuf(file.get(), nullptr, _IONBF, 0);
  std::error_code unsized;
  const auto size = stdfs::file_size(native_path(path), unsized);
  if (write_all(file.get(), bytes)) return {};
  const Error error = system_failure(path, "write");
  if (!unsized) stdfs::resize_file(native_path(path), size, unsized);
  return error;
}

Status NativeFileSystem::check_writable(const std::string& path) {
  // A pipe is not opened for the check, because closing it would tell its reader that the data has
  // ended.
  if (kind(path) == session::FileKind::device && !descriptor_for(path)) return {};
  const auto file = NativeOutputFile::create(*this, terminal_, path);
  return file ? Status{} : file.error();
}

bool NativeFileSystem::is_stream(const std::string& path) {
  return descriptor_for(path) || kind(path) == session::FileKind::device;
}

bool NativeFileSystem::is_standard_output(const std::string& path) {
  return descriptor_for(path) == native::standard_output;
}

#ifdef _WIN32
std::string NativeFileSystem::real_path(const std::string& path) { return native::real_path(path); }
#else
// std::filesystem::weakly_canonical() stops at a link to nothing, which a write would follow.
std::string NativeFileSystem::real_path(const std::string& path) {
  std::error_code error;
  const stdfs::path whole = stdfs::absolute(existing_form(path), error);
  stdfs::path real = whole.root_path();
  std::vector<stdfs::path> parts;  // still to follow, last first
  const auto push = [&parts](const stdfs::path& relative) {
    parts.insert(parts.end(), relative.begin(), relative.end());
    std::reverse(parts.end() - std::distance(relative.begin(), relative.end()), parts.end());
  };
  push(whole.relative_path());

  // No system follows this many links, so a path that has more cannot be opened anyway.
  for (int links_left = 256; !parts.empty();) {
    const stdfs::path part = std::move(parts.back());
    parts.pop_back();
    if (part.empty() || part == ".") continue;
    if (part == "..") {
      real = real.parent_path();
    } else if (stdfs::is_symlink(real / part, error) && links_left-- > 0) {
      const stdfs::path target = stdfs::read_symlink(real / part, error);
      if (target.has_root_path()) real = target.root_path();
      push(target.relative_path());
    } else {
      real /= part;
    }
  }
  return utf8_path(real);
}
#endif

bool NativeFileSystem::is_same_file(const std::string& a, const std::string& b) {
  std::error_code error;
  return stdfs::equivalent(existing_form(a), existing_form(b), error) ||
         real_path(a) == real_path(b);
}

session::FileKind NativeFileSystem::kind(const std::string& path) {
  std::error_code error;
  const stdfs::file_status status = stdfs::status(existing_form(path), error);
  if (!stdfs::exists(status)) return session::FileKind::missing;
  if (stdfs::is_directory(status)) return session::FileKind::folder;
  return stdfs::is_regular_file(status) ? session::FileKind::file : session::FileKind::device;
}

session::FileStamp NativeFileSystem::stamp(const std::string& path) {
  std::error_code error;
  const std::optional<int64_t> time = native::write_time(path);
  const uint64_t size = stdfs::file_size(native_path(path), error);
  return !time || error ? session::FileStamp{} : session::FileStamp{*time, size};
}

std::vector<std::string> NativeFileSystem::list(const std::string& path) {
  std::vector<std::string> names;
  std::error_code error;
  for (stdfs::directory_iterator entry(existing_form(path), error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(utf8_path(entry->path().filename()));
  }
  std::sort(names.begin(), names.end());
  return names;
}

Status NativeFileSystem::make_folders(const std::string& path) {
  std::error_code error;
  stdfs::create_directories(existing_form(path), error);
  return error ? system_failure(path, "make the folder", error) : Status{};
}

Status NativeFileSystem::make_executable(const std::string& path) {
  std::error_code error;
  const stdfs::perms readers =
      stdfs::status(native_path(path), error).permissions() &
      (stdfs::perms::owner_read | stdfs::perms::group_read | stdfs::perms::others_read);
  const auto runners = static_cast<stdfs::perms>(static_cast<unsigned>(readers) >> 2);
  stdfs::permissions(native_path(path), runners, stdfs::perm_options::add, error);
  return error ? system_failure(path, "make it executable", error) : Status{};
}

void NativeFileSystem::remove(const std::string& path) {
  std::error_code error;
  stdfs::remove_all(native_path(path), error);
}

Result<std::unique_ptr<session::InputFile>> NativeFileSystem::open_input(const std::string& path) {
  Result<FileHandle> file = open_for_reading(*this, path);
  if (!file) return file.error();
  return std::unique_ptr<session::InputFile>(std::make_unique<NativeInputFile>(std::move(*file)));
}

Result<std::unique_ptr<session::OutputFile>> NativeFileSystem::open_output(
    const std::string& path) {
  auto file = NativeOutputFile::create(*this, terminal_, path);
  if (!file) return file.error();
  return std::unique_ptr<session::OutputFile>(std::move(*file));
}

std::unique_ptr<session::FileLock> NativeFileSystem::lock(const std::string& path,
                                                          int milliseconds) {
  auto taken = std::make_unique<NativeFileLock>();
  if (!make_folders(session::folder_of(path))) return taken;
  NativeClock clock;
  for (const int64_t deadline = clock.milliseconds() + milliseconds;; clock.sleep(1)) {
    taken->file.reset(native::open_lock_file(path));
    if (taken->file || errno != EBUSY) return taken;
    if (clock.milliseconds() >= deadline) return nullptr;
  }
}

std::string NativeFileSystem::read_end(const std::string& path, size_t size) {
  const FileHandle file(native::open_file(path, "rb"));
  if (!file || std::fseek(file.get(), -static_cast<long>(size), SEEK_END) != 0) return {};
  std::string bytes(size, '\0');
  return std::fread(bytes.data(), 1, size, file.get()) == size ? bytes : "";
}

}  // namespace cantrip::os
