#include "studio/library/library_file.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::studio {
namespace {

constexpr std::string_view library_heading = "cantrip library ";
constexpr int library_version = 1;
constexpr size_t max_library_size = 16 << 20;
constexpr int library_lock_wait = 500;  // milliseconds

std::string_view take_first_word(std::string_view& line) {
  const std::string_view word = line.substr(0, line.find_first_of(" \t"));
  line = trim(line.substr(word.size()));
  return word;
}

// Returns whether the line is understood.
bool read_record(std::string_view line, LibraryRecords& records) {
  const std::string_view word = take_first_word(line);
  if (line.empty()) return word.empty();
  if (word == "view") {
    records.shows_list = line == "list";
    return line == "list" || line == "grid";
  }
  if (word == "sort") {
    const auto found = std::find(sort_order_names.begin(), sort_order_names.end(), line);
    records.order = static_cast<SortOrder>(found - sort_order_names.begin());
    return found != sort_order_names.end();
  }
  if (word == "played") {
    const int64_t seconds = parse_integer(take_first_word(line)).value_or(-1);
    records.seconds_played[std::string(line)] = seconds;
    return seconds >= 0 && seconds <= INT32_MAX && !line.empty();
  }
  if (word == "folder") {
    records.folders.emplace(line);
    return true;
  }
  records.stars[std::string(line)] = word == "star";
  return word == "star" || word == "no_star";
}

Result<LibraryRecords> decode_records(const std::string& path, std::string_view bytes) {
  LibraryRecords records;
  const std::string text = normalize_text(bytes);
  std::string_view rest = text;
  if (trim(rest).empty()) return records;
  const std::string_view heading = trim(take_line(rest));
  const int64_t found = heading.starts_with(library_heading)
                            ? parse_integer(heading.substr(library_heading.size())).value_or(0)
                            : 0;
  if (found > library_version) {
    return Error{
        {path, 1},
        session::format_text("version {} is from a newer cantrip; this one reads version {}", found,
                             library_version)};
  }
  if (found != library_version) {
    return Error{{path, 1},
                 session::format_text("expected '{}{}'", library_heading, library_version)};
  }
  for (int number = 2; !rest.empty(); ++number) {
    const std::string_view line = trim(take_line(rest));
    if (!read_record(line, records)) {
      return Error{{path, number}, session::format_text("{} is not understood", excerpt(line))};
    }
  }
  return records;
}

std::string encode_records(const LibraryRecords& records) {
  std::string text =
      concat(library_heading, library_version, "\nview ", records.shows_list ? "list" : "grid",
             "\nsort ", sort_order_names[static_cast<size_t>(records.order)], '\n');
  const auto add = [&text](const std::string& start, const std::string& path) {
    if (path.find_first_of("\r\n") == std::string::npos) text += concat(start, ' ', path, '\n');
  };
  for (const std::string& folder : records.folders) add("folder", folder);
  for (const auto& [cart, is_starred] : records.stars) add(is_starred ? "star" : "no_star", cart);
  for (const auto& [cart, seconds] : records.seconds_played) add(concat("played ", seconds), cart);
  return text;
}

}  // namespace

int64_t LibraryRecords::seconds_in(const std::string& cart) const {
  const auto found = seconds_played.find(cart);
  return found != seconds_played.end() ? found->second : 0;
}

LibraryFile::LibraryFile(session::FileSystem& fs, const std::string& data_folder)
    : fs_(fs), path_(data_folder.empty() ? "" : session::join_path(data_folder, "library.txt")) {}

Status LibraryFile::load() {
  if (path_.empty() || fs_.kind(path_) == session::FileKind::missing) return {};
  const Result<std::string> bytes = fs_.read_regular(path_, max_library_size);
  Result<LibraryRecords> records = bytes ? decode_records(path_, *bytes) : bytes.error();
  if (!records) return records.error();
  records_ = std::move(*records);
  return {};
}

Status LibraryFile::change(const std::function<void(LibraryRecords&)>& edit) {
  if (path_.empty()) {
    edit(records_);
    return {};
  }
  const std::unique_ptr<session::FileLock> lock =
      fs_.lock(session::join_path(session::folder_of(path_), "locks/library"), library_lock_wait);
  const Status loaded = load();
  edit(records_);
  if (!loaded) {
    return Error{loaded.error().place,
                 session::format_text("the change is not saved: {}", loaded.error().message)};
  }
  return fs_.replace(path_, encode_records(records_));
}

std::string LibraryFile::key_for(const std::string& cart) const {
  return session::join_path(fs_.real_path(session::folder_of(cart)), session::file_name_of(cart));
}

}  // namespace cantrip::studio
