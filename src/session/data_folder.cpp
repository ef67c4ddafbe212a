#include "session/data_folder.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "session/platform/terminal.h"

namespace cantrip::session {
namespace {

constexpr size_t longest_name = 200;
// The depth of a name is limited because folders take room on the disk too.
constexpr int most_name_parts = 8;

// The same names are refused everywhere, so that a cart behaves alike on every platform.
bool is_plain_part(std::string_view part) {
  const std::string stem = to_lower(part.substr(0, part.find('.')));
  const bool port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                    parse_integer(stem.substr(3));
  const bool device = port || stem == "con" || stem == "nul" || stem == "aux" || stem == "prn";
  return !device && part.find_first_not_of(". ") != std::string_view::npos &&
         part.find_first_of("\\:\n\t") == std::string_view::npos;
}

bool is_plain_name(std::string_view name) {
  if (printable(name) != name) return false;
  for (size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/')) {
    if (!is_plain_part(name.substr(0, slash))) return false;
    name.remove_prefix(slash + 1);
  }
  return is_plain_part(name);
}

}  // namespace

Result<std::string> DataFolder::locate(const std::string& name) const {
  if (name.size() > longest_name || std::count(name.begin(), name.end(), '/') >= most_name_parts) {
    return Error{{},
                 format_text("the limit for a name in the data folder is {} bytes in {} parts",
                             longest_name, most_name_parts)};
  }
  if (!is_plain_name(name)) {
    return Error{{},
                 format_text("{} is not a plain name inside the data folder, which is the only "
                             "place where a cart may write",
                             excerpt(name))};
  }
  std::string path = join_path(path_, name);
  if (in_memory()) return path;
  if (Status status = platform_.fs.check_not_device(path); !status) return status.error();
  return path;
}

bool DataFolder::has(const std::string& name) const {
  if (pending_.contains(name)) return true;
  const Result<std::string> path = locate(name);
  return path && !in_memory() && platform_.fs.kind(*path) != FileKind::missing;
}

Result<std::optional<std::string>> DataFolder::read(const std::string& name, size_t limit) const {
  if (const auto pending = pending_.find(name); pending != pending_.end()) {
    return std::optional(pending->second.bytes);
  }
  const Result<std::string> path = locate(name);
  if (!path) return path.error();
  if (in_memory() || platform_.fs.kind(*path) == FileKind::missing) {
    return std::optional<std::string>();
  }
  Result<std::string> bytes = platform_.fs.read(*path, limit);
  if (!bytes) return bytes.error();
  return std::optional(std::move(*bytes));
}

Status DataFolder::reserve(const std::string& name, size_t size, bool appends) {
  Written& written = written_[name.substr(0, name.find('/'))];
  auto file = written.files.find(name);
  if (file == written.files.end()) {
    if (const Result<std::string> path = locate(name); !path) return path.error();
    if (written.files.size() == max_files) {
      return Error{{}, format_text("the limit is {} files written in one run", max_files)};
    }
    file = written.files.emplace(name, 0).first;
  }
  const size_t freed = appends ? 0 : file->second;
  if (written.total - freed + size > max_bytes) {
    return Error{{}, format_text("the limit is {} MiB written in one run", max_bytes >> 20)};
  }
  written.total = written.total - freed + size;
  file->second = file->second - freed + size;
  return {};
}

Status DataFolder::write(const std::string& name, std::string_view bytes) {
  if (Status status = reserve(name, bytes.size(), false); !status) return status;
  pending_[name] = {std::string(bytes), false};
  return {};
}

Status DataFolder::update(const std::string& name, std::string_view bytes, Merge merge) {
  if (Status status = write(name, bytes); !status) return status;
  pending_[name].merge = std::move(merge);
  return {};
}

Status DataFolder::write_at_once(const std::string& name, std::string_view bytes) {
  if (Status status = write(name, bytes); !status || in_memory()) return status;
  return put(name, pending_.extract(name).mapped());
}

Result<bool> DataFolder::write_new(const std::string& name, std::string_view bytes) {
  if (has(name)) return false;
  if (Status status = write(name, bytes); !status) return status.error();
  const Result<std::string> path = locate(name);
  if (in_memory() || !path || !platform_.fs.make_folders(folder_of(*path))) return true;
  const Result<bool> written = platform_.fs.create_new(*path, bytes);
  // A failure is left for flush() to report and try again.
  if (!written) return true;
  pending_.erase(name);
  return *written;
}

Status DataFolder::append(const std::string& name, std::string_view bytes) {
  if (Status status = reserve(name, bytes.size(), true); !status) return status;
  pending_.try_emplace(name, Pending{{}, true}).first->second.bytes += bytes;
  return {};
}

Status DataFolder::put(const std::string& name, const Pending& pending) const {
  const Result<std::string> path = locate(name);
  if (!path) return path.error();
  if (Status status = platform_.fs.make_folders(folder_of(*path)); !status) {
    return Error{{*path}, status.error().message};
  }
  if (pending.merge) return put_merged(*path, pending);
  return pending.appends ? platform_.fs.append(*path, pending.bytes)
                         : platform_.fs.replace(*path, pending.bytes);
}

// Without the lock only a save at the very same moment can be lost, so the write goes ahead even if
// the lock cannot be had.
Status DataFolder::put_merged(const std::string& path, const Pending& pending) const {
  constexpr int longest_wait = 1000;  // milliseconds
  constexpr size_t largest_file = 1 << 20;
  const std::unique_ptr<FileLock> lock =
      platform_.fs.lock(join_path(path_, "locks/saves"), longest_wait);
  if (platform_.fs.kind(path) == FileKind::missing) {
    return platform_.fs.replace(path, pending.bytes);
  }
  const Result<std::string> on_disk = platform_.fs.read(path, largest_file);
  return on_disk ? platform_.fs.replace(path, pending.merge(*on_disk)) : on_disk.error();
}

std::vector<Error> DataFolder::flush(int64_t deadline) {
  std::vector<Error> failures;
  if (in_memory()) return failures;
  auto file = pending_.upper_bound(std::exchange(last_flushed_, {}));
  for (size_t left = pending_.size(); left > 0 && last_flushed_.empty(); --left) {
    if (file == pending_.end()) file = pending_.begin();
    const Status status = put(file->first, file->second);
    if (!status) failures.push_back(status.error());
    if (platform_.clock.milliseconds() >= deadline) last_flushed_ = file->first;
    file = status ? pending_.erase(file) : std::next(file);
  }
  return failures;
}

}  // namespace cantrip::session
