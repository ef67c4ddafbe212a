#include "os/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>
#include <utility>

#include "base/concat.h"
#include "base/text.h"
#include "os/native_path.h"
#include "os/paths.h"
#include "os/platform.h"
#include "os/system_failure.h"
#include "os/terminal.h"

namespace cantrip {
namespace {

namespace fs = std::filesystem;

bool put(std::FILE* file, std::string_view bytes) {
  return bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
}

std::string temporary_beside(const std::string& path) {
  std::random_device random;
  return join_path(folder_of(path), concat(".cantrip-", to_hex(random(), 8), ".tmp"));
}

std::optional<int> descriptor_for(const std::string& path) {
  return path == "-" ? platform::standard_output : platform::inherited_descriptor(path);
}

// Copies the bytes from `begin` up to `end` to the same place in `to`.
bool copy_range(std::FILE* from, std::FILE* to, uintmax_t begin, uintmax_t end) {
  for (std::FILE* file : {from, to}) {
    if (std::fseek(file, static_cast<long>(begin), SEEK_SET) != 0) return false;
  }
  std::array<char, 1 << 14> buffer{};
  while (begin < end) {
    const auto count = static_cast<size_t>(std::min<uintmax_t>(buffer.size(), end - begin));
    if (std::fread(buffer.data(), 1, count, from) != count) return false;
    if (!put(to, {buffer.data(), count})) return false;
    begin += count;
  }
  return true;
}

}  // namespace

Result<FileHandle> open_for_reading(const std::string& path) {
  if (file_kind(path) == FileKind::folder) return Error{{path}, "cannot read: it is a folder"};
  FileHandle file(platform::open_file(path, "rb"));
  if (!file) return system_failure(path, "read");
  return file;
}

Result<std::string> read_file(const std::string& path, size_t limit) {
  const Result<FileHandle> file = open_for_reading(path);
  if (!file) return file.error();
  std::string bytes;
  std::array<char, 1 << 14> buffer{};
  while (const size_t count = std::fread(buffer.data(), 1, buffer.size(), file->get())) {
    if (bytes.size() + count > limit) {
      const std::string size =
          limit >= 1 << 20 ? concat(limit >> 20, " MiB") : concat(limit, " bytes");
      return Error{{path}, "too large: the limit is " + size};
    }
    bytes.append(buffer.data(), count);
  }
  if (std::ferror(file->get()) != 0) return system_failure(path, "read");
  return bytes;
}

Status write_file(const std::string& path, std::string_view bytes) {
  const auto file = OutputFile::create(path);
  if (!file) return file.error();
  (*file)->write(bytes);
  return (*file)->commit();
}

Result<bool> write_new_file(const std::string& path, std::string_view bytes) {
  const auto file = OutputFile::create(path);
  if (!file) return file.error();
  (*file)->write(bytes);
  return (*file)->commit_if_new();
}

Status append_to_file(const std::string& path, std::string_view bytes) {
  const FileHandle file(platform::open_file(path, "ab"));
  if (!file) return system_failure(path, "write");
  // Unbuffered, it is one system call, which another writer cannot get into the middle of.
  std::setvbuf(file.get(), nullptr, _IONBF, 0);
  std::error_code unsized;
  const auto size = fs::file_size(native_path(path), unsized);
  if (put(file.get(), bytes)) return {};
  const Error error = system_failure(path, "write");
  if (!unsized) fs::resize_file(native_path(path), size, unsized);
  return error;
}

Status check_writable(const std::string& path) {
  // Closing a pipe would tell its reader that there is no more.
  if (file_kind(path) == FileKind::device && !descriptor_for(path)) return {};
  const auto file = OutputFile::create(path);
  return file ? Status{} : file.error();
}

bool is_stream(const std::string& path) {
  return descriptor_for(path) || file_kind(path) == FileKind::device;
}

bool is_standard_output(const std::string& path) {
  return descriptor_for(path) == platform::standard_output;
}

Status check_not_device(const std::string& path) {
  if (file_kind(path) != FileKind::device) return {};
  return Error{{path}, "refused: it is not a file"};
}

Result<std::string> read_regular_file(const std::string& path, size_t limit) {
  const Status status = check_not_device(path);
  return status ? read_file(path, limit) : status.error();
}

Status write_regular_file(const std::string& path, std::string_view bytes) {
  const Status status = check_not_device(path);
  return status ? write_file(path, bytes) : status;
}

Result<std::unique_ptr<OutputFile>> OutputFile::create(const std::string& path) {
  const std::optional<int> descriptor = descriptor_for(path);
  const FileKind kind = descriptor ? FileKind::device : file_kind(path);
  if (kind == FileKind::folder) return Error{{path}, "cannot write: it is a folder"};
  // Renaming would pay no heed to a file being read-only.
  if (kind == FileKind::file && !platform::may_write(path)) return system_failure(path, "write");

  std::unique_ptr<OutputFile> output(new OutputFile);
  output->path_ = path;
  if (descriptor) {
    output->file_.reset(platform::open_descriptor(*descriptor));
    output->is_inherited_ = true;
  } else if (kind == FileKind::device) {
    output->file_.reset(platform::open_file(path, "wb"));
  } else {
    output->target_ = real_path(path);
    const std::string temporary = temporary_beside(output->target_);
    output->file_.reset(platform::create_new_file(temporary));
    if (output->file_) output->temporary_ = temporary;
  }
  if (!output->file_) return system_failure(path, "write");
  output->is_terminal_ = platform::is_terminal(output->file_.get());
  return output;
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::discard() {
  file_.reset();
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(native_path(std::exchange(temporary_, {})), ignored);
}

// What has been written is of no more use, and on a full disk a save may need the room.
void OutputFile::fail() {
  status_ = system_failure(path_, "write", errno != 0 ? errno : EIO);
  discard();
}

void OutputFile::write(std::string_view bytes) {
  if (!status_) return;
  // Standard output may lead to the same place, and the two must stay in order.
  if (is_inherited_) static_cast<void>(flush_output());
  const bool written = put(file_.get(), is_terminal_ ? printable(bytes) : bytes);
  if (!written || (is_inherited_ && std::fflush(file_.get()) != 0)) fail();
}

void OutputFile::rewrite_start(std::string_view bytes) {
  if (temporary_.empty()) return;
  std::FILE* file = file_.get();
  const bool done =
      std::fseek(file, 0, SEEK_SET) == 0 && put(file, bytes) && std::fseek(file, 0, SEEK_END) == 0;
  if (!done) fail();
}

Status OutputFile::commit(const std::function<void()>& before_replacing) {
  close();
  if (temporary_.empty()) return status_;
  if (before_replacing) before_replacing();
  std::error_code missing;
  const bool has_other_names = fs::hard_link_count(native_path(target_), missing) > 1;
  return !missing && (has_other_names || !has_old_owner_) ? copy_into_place() : rename();
}

// Making a link is the one portable way to take a name only if it is free. Some disks have none.
Result<bool> OutputFile::commit_if_new() {
  close();
  if (!status_) return status_.error();
  std::error_code error;
  fs::create_hard_link(native_path(temporary_), native_path(target_), error);
  if (!error) return true;
  if (file_kind(target_) != FileKind::missing) return false;
  if (Status status = rename(); !status) return status.error();
  return true;
}

void OutputFile::close() {
  if (!status_) return;
  if (!temporary_.empty()) has_old_owner_ = platform::copy_owner(target_, file_.get());
  const bool stored =
      std::fflush(file_.get()) == 0 && (temporary_.empty() || platform::sync_file(file_.get()));
  if (!stored || std::fclose(file_.release()) != 0) fail();
}

Status OutputFile::rename() {
  std::error_code error;
  const fs::file_status old = fs::status(native_path(target_), error);
  if (!error) fs::permissions(native_path(temporary_), old.permissions(), error);
  fs::rename(native_path(temporary_), native_path(target_), error);
  if (error) return system_failure(path_, "write", error);
  temporary_.clear();
  return {};
}

// Renaming would part the file from its other names or its owner. The file is grown first, so that
// a full disk leaves it as it was, and the temporary file stays until the copy is safe.
Status OutputFile::copy_into_place() {
  const FileHandle from(platform::open_file(temporary_, "rb"));
  const FileHandle to(from ? platform::open_file(target_, "r+b") : nullptr);
  if (!to) return system_failure(path_, "write");
  std::setvbuf(to.get(), nullptr, _IONBF, 0);
  platform::lock_file(to.get());
  const uintmax_t size = file_stamp(temporary_).size;
  const uintmax_t old_size = file_stamp(target_).size;
  std::error_code error;
  if (!copy_range(from.get(), to.get(), old_size, size)) {
    const Error failure = system_failure(path_, "write");
    fs::resize_file(native_path(target_), old_size, error);
    return failure;
  }
  const bool copied = copy_range(from.get(), to.get(), 0, std::min(old_size, size));
  if (copied) fs::resize_file(native_path(target_), size, error);
  if (copied && !error && platform::sync_file(to.get())) return {};
  Error failure = error ? system_failure(path_, "write", error) : system_failure(path_, "write");
  failure.message += "; the new file is kept as " + std::exchange(temporary_, {});
  return failure;
}

}  // namespace cantrip
