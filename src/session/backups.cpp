#include "session/backups.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "base/sha1.h"
#include "base/text.h"
#include "cart/cart_file.h"
#include "session/data_folder.h"
#include "session/format_text.h"
#include "session/platform/paths.h"
#include "session/platform/terminal.h"

namespace cantrip::session {
namespace {

// A copy is named like 20240229-235959-1a2b3c4d5e6f-game.p8: the local time, a hash, and the name.
constexpr size_t time_length = 15;

std::string time_for_name(const Platform& platform) {
  const console::Date now = platform.clock.timestamp().date(true);
  return format_text("{}{:02}{:02}-{:02}{:02}{:02}", now.year, now.month, now.day, now.hour,
                     now.minute, now.second);
}

std::string name_after_time(const std::string& path, std::string_view bytes) {
  constexpr size_t longest_name = 200;
  std::string hash;
  for (const char byte : sha1(bytes).substr(0, 6)) hash += to_hex(byte, 2);
  const std::string name = file_name_of(path);
  return concat('-', hash, '-',
                printable(name.substr(name.size() - std::min(name.size(), longest_name))));
}

// Only files with such names are ever removed, since the user may keep others in the folder.
bool is_backup_name(std::string_view name) {
  return name.size() > time_length && parse_integer(name.substr(0, 8)) && name[8] == '-' &&
         parse_integer(name.substr(9, 6)) && name[time_length] == '-';
}

}  // namespace

Backups::Backups(const Platform& platform, const std::string& data_folder) : platform_(platform) {
  const std::string parent = data_folder.empty() ? platform.default_data_folder : data_folder;
  if (!parent.empty()) folder_ = join_path(parent, "backups");
}

Status Backups::replace_file(const std::string& path, std::string_view bytes) {
  const auto file = platform_.fs.open_output(path);
  if (!file) return file.error();
  (*file)->write(bytes);
  return (*file)->commit([&] {
    const Result<std::string> old = platform_.fs.read_regular(path, bytes.size());
    if (!old || *old != bytes) keep(path);
  });
}

void Backups::keep(const std::string& path) {
  const bool is_missing =
      platform_.fs.kind(path) != FileKind::file || platform_.fs.stamp(path).size == 0;
  const auto [entry, is_first] = copies_.try_emplace(platform_.fs.real_path(path));
  if (!is_first || is_missing) return;
  const Result<std::string> bytes = platform_.fs.read(path, cart::max_cart_file_size);
  const Result<std::string> copy = bytes ? store(path, *bytes) : bytes;
  if (copy) {
    entry->second = *copy;
    remove_oldest(*copy);
  } else {
    platform_.terminal.report_warning(
        {{path}, format_text("no backup is kept: {}", copy.error().describe())});
  }
}

Result<std::string> Backups::store(const std::string& path, std::string_view bytes) const {
  if (folder_.empty()) return Error{{}, "there is no data folder; --data-dir names one"};
  if (Status status = platform_.fs.make_folders(folder_); !status) return status.error();
  // An equal copy is written again under its old name, which an earlier message may have given.
  const std::string ending = name_after_time(path, bytes);
  const std::vector<std::string> names = platform_.fs.list(folder_);
  const auto equal = std::find_if(names.begin(), names.end(), [&ending](const std::string& name) {
    return name.ends_with(ending);
  });
  std::string copy =
      join_path(folder_, equal != names.end() ? *equal : time_for_name(platform_) + ending);
  if (Status status = platform_.fs.replace_regular(copy, bytes); !status) return status.error();
  return copy;
}

void Backups::remove_oldest(const std::string& newest) const {
  std::vector<std::pair<FileStamp, std::string>> others;
  for (const std::string& name : platform_.fs.list(folder_)) {
    const std::string path = join_path(folder_, name);
    if (is_backup_name(name) && path != newest && platform_.fs.kind(path) == FileKind::file) {
      others.emplace_back(platform_.fs.stamp(path), path);
    }
  }
  std::sort(others.begin(), others.end(), [](const auto& a, const auto& b) {
    return std::tie(a.first.time, a.second) > std::tie(b.first.time, b.second);
  });
  uint64_t bytes = platform_.fs.stamp(newest).size;
  size_t files = 1;
  for (const auto& [stamp, path] : others) {
    bytes += stamp.size;
    if (++files > max_files || bytes > max_bytes) platform_.fs.remove(path);
  }
}

std::string Backups::copy_of(const std::string& path) const {
  const auto copy = copies_.find(platform_.fs.real_path(path));
  return copy == copies_.end() ? "" : copy->second;
}

void Backups::report_loss(const std::string& path, std::string_view lost) const {
  const std::string copy = copy_of(path);
  if (copy.empty() || lost.empty()) return;
  platform_.terminal.report(
      format_text("{}: note: replaced its {}; the old file is kept as {}", path, lost, copy));
}

}  // namespace cantrip::session
