#include "studio/library/recent_carts.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::studio {
namespace {

constexpr std::string_view title = "cantrip recent carts ";
constexpr int version = 1;
constexpr size_t max_file_size = 1 << 20;

Status check_heading(const std::string& path, std::string_view line) {
  const int64_t found =
      line.starts_with(title) ? parse_integer(line.substr(title.size())).value_or(0) : 0;
  if (found == version) return {};
  if (found > version) {
    return Error{
        {path, 1},
        session::format_text("version {} is from a newer cantrip; this one reads version {}", found,
                             version)};
  }
  return Error{
      {path, 1},
      session::format_text("expected '{}{}'; delete the file to start afresh", title, version)};
}

}  // namespace

RecentCarts::RecentCarts(session::FileSystem& fs, const std::string& data_folder)
    : fs_(fs), path_(data_folder.empty() ? "" : session::join_path(data_folder, "recent.txt")) {}

Result<std::vector<std::string>> RecentCarts::read() const {
  std::vector<std::string> carts;
  if (path_.empty() || fs_.kind(path_) == session::FileKind::missing) return carts;
  const Result<std::string> bytes = fs_.read_regular(path_, max_file_size);
  if (!bytes) return bytes.error();
  const std::string text = normalize_text(*bytes);
  std::string_view rest = trim(text);
  if (rest.empty()) return carts;
  if (Status known = check_heading(path_, trim(take_line(rest))); !known) return known.error();
  while (!rest.empty() && carts.size() < max_carts) {
    const std::string_view line = trim(take_line(rest));
    if (!line.empty()) carts.emplace_back(line);
  }
  return carts;
}

Result<std::vector<std::string>> RecentCarts::list() const {
  Result<std::vector<std::string>> carts = read();
  if (!carts) return carts;
  std::erase_if(*carts, [this](const std::string& cart) {
    return fs_.kind(cart) != session::FileKind::file;
  });
  return carts;
}

Status RecentCarts::add(const std::string& cart) const {
  const std::string newest = fs_.real_path(cart);
  if (path_.empty() || newest.find_first_of("\r\n") != std::string::npos) return {};
  Result<std::vector<std::string>> carts = read();
  if (!carts) return carts.error();
  if (!carts->empty() && carts->front() == newest) return {};
  std::erase(*carts, newest);
  carts->resize(std::min(carts->size(), max_carts - 1));
  std::string text = concat(title, version, '\n', newest, '\n');
  for (const std::string& older : *carts) text += concat(older, '\n');
  return fs_.replace(path_, text);
}

}  // namespace cantrip::studio
