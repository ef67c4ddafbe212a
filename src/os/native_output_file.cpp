#include "os/native_output_file.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <random>
#include <utility>

#include "base/concat.h"
#include "base/text.h"
#include "os/native.h"
#include "os/native_clock.h"
#include "os/native_path.h"
#include "os/system_failure.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::os {
namespace {

// Windows refuses to replace a file while an editor, a virus scanner or another cantrip is reading
// it, which is seldom for long. These are in milliseconds.
constexpr int rename_interval = 5;
#ifdef _WIN32
constexpr int longest_rename_wait = 1000;
#else
constexpr int longest_rename_wait = 0;
#endif

std::string temporary_beside(const std::string& path) {
  std::random_device random;
  return session::join_path(session::folder_of(path),
                            concat(".cantrip-", to_hex(random(), 8), ".tmp"));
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
    if (!write_all(to, {buffer.data(), count})) return false;
    begin += count;
  }
  return true;
}

}  // namespace

std::optional<int> descriptor_for(const std::string& path) {
  return path == "-" ? native::standard_output : native::inherited_descriptor(path);
}

Result<std::unique_ptr<NativeOutputFile>> NativeOutputFile::create(session::FileSystem& fs,
                                                                   session::Terminal& terminal,
                                                                   const std::string& path) {
  const std::optional<int> descriptor = descriptor_for(path);
  const session::FileKind kind = descriptor ? session::FileKind::device : fs.kind(path);
  if (kind == session::FileKind::folder) return Error{{path}, "cannot write: it is a folder"};
  // Renaming would replace even a read-only file, so the permission is checked here.
  if (kind == session::FileKind::file && !native::may_write(path)) {
    return system_failure(path, "write");
  }

  std::unique_ptr<NativeOutputFile> output(new NativeOutputFile(fs, terminal));
  output->path_ = path;
  if (descriptor) {
    output->file_.reset(native::open_descriptor(*descriptor));
    output->is_inherited_ = true;
  } else if (kind == session::FileKind::device) {
    output->file_.reset(native::open_file(path, "wb"));
  } else {
    output->target_ = fs.real_path(path);
    const std::string temporary = temporary_beside(output->target_);
    output->file_.reset(native::create_new_file(temporary));
    if (output->file_) output->temporary_ = temporary;
  }
  if (!output->file_) return system_failure(path, "write");
  output->is_terminal_ = native::is_terminal(output->file_.get());
  return output;
}

NativeOutputFile::~NativeOutputFile() { discard(); }

void NativeOutputFile::discard() {
  file_.reset();
  std::error_code ignored;
  if (!temporary_.empty()) stdfs::remove(native_path(std::exchange(temporary_, {})), ignored);
}

// Records a failure and removes the temporary file, since on a full disk a save may need the room.
void NativeOutputFile::fail() {
  status_ = system_failure(path_, "write", errno != 0 ? errno : EIO);
  discard();
}

void NativeOutputFile::write(std::string_view bytes) {
  if (!status_) return;
  // Standard output may lead to the same place, and the two must stay in order.
  if (is_inherited_) static_cast<void>(terminal_.flush_output());
  const bool written = write_all(file_.get(), is_terminal_ ? session::printable(bytes) : bytes);
  if (!written || (is_inherited_ && std::fflush(file_.get()) != 0)) fail();
}

void NativeOutputFile::rewrite_start(std::string_view bytes) {
  if (temporary_.empty()) return;
  std::FILE* file = file_.get();
  const bool done = std::fseek(file, 0, SEEK_SET) == 0 && write_all(file, bytes) &&
                    std::fseek(file, 0, SEEK_END) == 0;
  if (!done) fail();
}

Status NativeOutputFile::commit(const std::function<void()>& before_replacing) {
  close();
  if (temporary_.empty()) return status_;
  if (before_replacing) before_replacing();
  std::error_code missing;
  const bool has_other_names = stdfs::hard_link_count(native_path(target_), missing) > 1;
  return !missing && (has_other_names || !has_old_owner_) ? copy_into_place() : rename();
}

// A hard link is the only portable way to take a name only if it is free. File systems without hard
// links fall back on renaming.
Result<bool> NativeOutputFile::commit_if_new() {
  close();
  if (!status_) return status_.error();
  std::error_code error;
  stdfs::create_hard_link(native_path(temporary_), native_path(target_), error);
  if (!error) return true;
  if (fs_.kind(target_) != session::FileKind::missing) return false;
  if (Status status = rename(); !status) return status.error();
  return true;
}

void NativeOutputFile::close() {
  if (!status_) return;
  if (!temporary_.empty()) has_old_owner_ = native::copy_owner(target_, file_.get());
  const bool stored =
      std::fflush(file_.get()) == 0 && (temporary_.empty() || native::sync_file(file_.get()));
  if (!stored || std::fclose(file_.release()) != 0) fail();
}

Status NativeOutputFile::rename() {
  std::error_code error;
  const stdfs::file_status old = stdfs::status(native_path(target_), error);
  if (!error) stdfs::permissions(native_path(temporary_), old.permissions(), error);
  for (int waited = 0;; waited += rename_interval) {
    stdfs::rename(native_path(temporary_), native_path(target_), error);
    if (error != std::errc::permission_denied || waited >= longest_rename_wait) break;
    NativeClock().sleep(rename_interval);
  }
  if (error) return system_failure(path_, "write", error);
  temporary_.clear();
  return {};
}

// Overwrites the old file in place, because renaming would break its hard links or change its
// owner. The file is grown first, so that a full disk leaves it as it was, and the temporary file
// stays until the copy is safe.
Status NativeOutputFile::copy_into_place() {
  const FileHandle from(native::open_file(temporary_, "rb"));
  const FileHandle to(from ? native::open_file(target_, "r+b") : nullptr);
  if (!to) return system_failure(path_, "write");
  std::setvbuf(to.get(), nullptr, _IONBF, 0);
  native::lock_file(to.get());
  const uintmax_t size = fs_.stamp(temporary_).size;
  const uintmax_t old_size = fs_.stamp(target_).size;
  std::error_code error;
  if (!copy_range(from.get(), to.get(), old_size, size)) {
    const Error failure = system_failure(path_, "write");
    stdfs::resize_file(native_path(target_), old_size, error);
    return failure;
  }
  const bool copied = copy_range(from.get(), to.get(), 0, std::min(old_size, size));
  if (copied) stdfs::resize_file(native_path(target_), size, error);
  if (copied && !error && native::sync_file(to.get())) return {};
  Error failure = error ? system_failure(path_, "write", error) : system_failure(path_, "write");
  failure.message +=
      session::format_text("; the new file is kept as {}", std::exchange(temporary_, {}));
  return failure;
}

}  // namespace cantrip::os
