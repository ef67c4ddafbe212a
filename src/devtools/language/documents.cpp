#include "devtools/language/documents.h"

#include <algorithm>

#include "base/text.h"
#include "cart/cart_file.h"

namespace cantrip::devtools::language {
namespace {

bool is_line_break(char c) { return c == '\n' || c == '\r'; }

size_t byte_at(std::string_view text, Position position) {
  size_t at = 0;
  for (int line = 0; line < position.line && at < text.size(); ++line) {
    while (at < text.size() && !is_line_break(text[at])) ++at;
    at = std::min(at + (text.substr(at).starts_with("\r\n") ? 2 : 1), text.size());
  }
  for (int column = 0; column < position.column && at < text.size() && !is_line_break(text[at]);) {
    const size_t length = std::max<size_t>(utf8_length(text.substr(at)), 1);
    column += count_columns(text.substr(at, length));
    at += length;
  }
  return at;
}

}  // namespace

void Documents::set_text(const std::string& path, std::string text) {
  open_[path] = {std::move(text), ++edits_};
}

void Documents::edit(const std::string& path, Range range, std::string_view text) {
  const auto found = open_.find(path);
  if (found == open_.end()) return;
  OpenFile& file = found->second;
  const size_t begin = byte_at(file.text, range.begin);
  file.text.replace(begin, std::max(byte_at(file.text, range.end), begin) - begin, text);
  file.edit = ++edits_;
}

std::vector<std::string> Documents::open_paths() const {
  std::vector<std::string> paths;
  paths.reserve(open_.size());
  for (const auto& [path, file] : open_) paths.push_back(path);
  return paths;
}

Result<std::string> Documents::read(const std::string& path) const {
  const auto found = open_.find(path);
  if (found != open_.end()) return found->second.text;
  return fs_.read_regular(path, cart::max_cart_file_size);
}

Documents::Version Documents::version(const std::string& path) const {
  const auto found = open_.find(path);
  return found != open_.end() ? Version{found->second.edit} : Version{0, fs_.stamp(path)};
}

bool Documents::are_current(const Versions& versions) const {
  return std::all_of(versions.begin(), versions.end(),
                     [&](const auto& each) { return version(each.first) == each.second; });
}

int count_columns(std::string_view text) {
  int columns = 0;
  for (const uint8_t byte : as_bytes(text)) {
    // A character of four bytes is two code units.
    if ((byte & 0xc0) != 0x80) columns += byte >= 0xf0 ? 2 : 1;
  }
  return columns;
}

}  // namespace cantrip::devtools::language
