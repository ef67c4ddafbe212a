#include "lang/source_map.h"

#include <algorithm>

#include "base/p8scii.h"
#include "base/text.h"

namespace cantrip::lang {
namespace {

// Each byte that starts a character is one unit, or two if the character takes four bytes.
int utf16_length(std::string_view utf8) {
  int units = 0;
  for (const char c : utf8) {
    const auto byte = static_cast<uint8_t>(c);
    units += byte >= 0xf0 ? 2 : (byte & 0xc0) != 0x80 ? 1 : 0;
  }
  return units;
}

std::vector<std::string> lines_of_file(std::string_view bytes) {
  const std::string text = normalize_text(bytes);
  std::vector<std::string> lines;
  for (std::string_view rest = text; !rest.empty();) lines.emplace_back(take_line(rest));
  return lines;
}

}  // namespace

SourceMap::SourceMap(const Source& source, const FileTexts& files) : source_(source) {
  std::map<std::string, std::vector<std::string>> file_lines;
  for (const auto& [name, text] : files) file_lines[name] = lines_of_file(text);

  std::string_view rest = source.text;
  for (int number = 1; columns_.size() <= source.text.size(); ++number) {
    const std::string_view code = take_line(rest);
    const Place place = source.place(number);
    const std::vector<std::string>& lines = file_lines[place.file];
    const bool is_given = place.line >= 1 && place.line <= std::ssize(lines) &&
                          utf8_to_p8scii(lines[place.line - 1]) == code;
    add_line(is_given ? lines[place.line - 1] : source.typed.to_utf8(code));
  }
  line_starts_.push_back(static_cast<int>(columns_.size()));
}

void SourceMap::add_line(std::string_view typed) {
  line_starts_.push_back(static_cast<int>(columns_.size()));
  int column = 0;
  while (!typed.empty()) {
    const size_t glyph = glyph_length(typed);
    const std::string_view character = typed.substr(0, std::max(glyph, utf8_length(typed)));
    const bool is_outside_p8scii = character.size() > glyph;
    columns_.insert(columns_.end(), is_outside_p8scii ? character.size() : 1, column);
    column += utf16_length(character);
    typed.remove_prefix(character.size());
  }
  columns_.push_back(column);
}

FilePosition SourceMap::position_of(int offset) const {
  offset = std::clamp(offset, 0, static_cast<int>(source_.text.size()));
  const auto next_line = std::upper_bound(line_starts_.begin(), line_starts_.end(), offset);
  return {source_.place(static_cast<int>(next_line - line_starts_.begin())), columns_[offset]};
}

std::optional<int> SourceMap::offset_of(const FilePosition& position) const {
  const std::vector<Source::Origin>& origins = source_.origins;
  const int line_count = static_cast<int>(line_starts_.size()) - 1;
  for (auto origin = origins.begin(); origin != origins.end(); ++origin) {
    if (origin->place.file != position.place.file || position.place.line < origin->place.line) {
      continue;
    }
    const int end_line = origin + 1 == origins.end() ? line_count + 1 : origin[1].first_line;
    const int lines_in = position.place.line - origin->place.line;
    if (lines_in >= std::min(end_line, line_count + 1) - origin->first_line) continue;

    const int line = origin->first_line + lines_in;
    const auto begin = columns_.begin() + line_starts_[line - 1];
    const auto end = columns_.begin() + line_starts_[line];
    const int column = *std::prev(std::upper_bound(begin, end, std::max(position.column, 0)));
    return static_cast<int>(std::lower_bound(begin, end, column) - columns_.begin());
  }
  return std::nullopt;
}

}  // namespace cantrip::lang
