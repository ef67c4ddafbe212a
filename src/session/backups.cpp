#include "session/backups.h"

#include <algorithm>
#include <vector>

#include "base/concat.h"
#include "base/sha1.h"
#include "base/text.h"
#include "cart/cart_file.h"
#include "os/clock.h"
#include "os/files.h"
#include "os/paths.h"
#include "os/terminal.h"
#include "session/data_folder.h"

namespace cantrip {
namespace {

// A copy is named like 20240229-235959-1a2b3c4d5e6f-game.p8: the local time, a hash, and the name.
constexpr size_t time_length = 15;

std::string time_for_name() {
  const Date now = current_timestamp().date(true);
  const auto two_digits = [](int number) { return concat(number / 10, number % 10); };
  return concat(now.year, two_digits(now.month), two_digits(now.day), '-', two_digits(now.hour),
                two_digits(now.minute), two_digits(now.second));
}

std::string name_after_time(const std::string& path, std::string_view bytes) {
  constexpr size_t longest_name = 200;
  std::string hash;
  for (const char byte : sha1(bytes).substr(0, 6)) hash += to_hex(byte, 2);
  const std::string name = file_name_of(path);
  return concat('-', hash, '-',
                printable(name.substr(name.size() - std::min(name.size(), longest_name))));
}

// Whatever else the user has put in the folder is never removed.
bool is_backup_name(std::string_view name) {
  return name.size() > time_length && parse_integer(name.substr(0, 8)) && name[8] == '-' &&
         parse_integer(name.substr(9, 6)) && name[time_length] == '-';
}

}  // namespace

Backups::Backups(const std::string& data_folder) {
  const std::string parent = data_folder.empty() ? default_data_folder() : data_folder;
  if (!parent.empty()) folder_ = join_path(parent, "backups");
}

Status Backups::replace_file(const std::string& path, std::string_view bytes) {
  const auto file = OutputFile::create(path);
  if (!file) return file.error();
  (*file)->write(bytes);
  return (*file)->commit([&] {
    const Result<std::string> old = read_regular_file(path, bytes.size());
    if (!old || *old != bytes) keep(path);
  });
}

void Backups::keep(const std::string& path) {
  const bool is_missing = file_kind(path) != FileKind::file || file_stamp(path).size == 0;
  const auto [entry, is_first] = copies_.try_emplace(real_path(path));
  if (!is_first || is_missing) return;
  const Result<std::string> bytes = read_file(path, max_cart_file_size);
  const Result<std::string> copy = bytes ? store(path, *bytes) : bytes;
  if (copy) {
    entry->second = *copy;
    remove_oldest(*copy);
  } else {
    report_warning({{path}, "no backup is kept: " + copy.error().describe()});
  }
}

Result<std::string> Backups::store(const std::string& path, std::string_view bytes) const {
  if (folder_.empty()) return Error{{}, "there is no data folder; --data-dir names one"};
  if (Status status = make_folders(folder_); !status) return status.error();
  // An equal copy is written again under its old name, which an earlier message may have given.
  const std::string ending = name_after_time(path, bytes);
  const std::vector<std::string> names = list_folder(folder_);
  const auto equal = std::find_if(names.begin(), names.end(), [&ending](const std::string& name) {
    return name.ends_with(ending);
  });
  std::string copy = join_path(folder_, equal != names.end() ? *equal : time_for_name() + ending);
  if (Status status = write_regular_file(copy, bytes); !status) return status.error();
  return copy;
}

void Backups::remove_oldest(const std::string& newest) const {
  std::vector<std::pair<FileStamp, std::string>> others;
  for (const std::string& name : list_folder(folder_)) {
    const std::string path = join_path(folder_, name);
    if (is_backup_name(name) && path != newest && file_kind(path) == FileKind::file) {
      others.emplace_back(file_stamp(path), path);
    }
  }
  std::sort(others.begin(), others.end(), [](const auto& a, const auto& b) {
    return std::tie(a.first.time, a.second) > std::tie(b.first.time, b.second);
  });
  uint64_t bytes = file_stamp(newest).size;
  size_t files = 1;
  for (const auto& [stamp, path] : others) {
    bytes += stamp.size;
    if (++files > max_files || bytes > max_bytes) remove_path(path);
  }
}

std::string Backups::copy_of(const std::string& path) const {
  const auto copy = copies_.find(real_path(path));
  return copy == copies_.end() ? "" : copy->second;
}

void Backups::report_loss(const std::string& path, std::string_view lost) const {
  const std::string copy = copy_of(path);
  if (copy.empty() || lost.empty()) return;
  report(concat(path, ": note: replaced its ", lost, "; the old file is kept as ", copy));
}

}  // namespace cantrip
