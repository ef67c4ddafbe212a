#include "base/source.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"

namespace cantrip {

Source Source::from_file(std::string file, std::string text) {
  return {std::move(text), {{1, {std::move(file), 1}}}};
}

Place Source::place(int line) const {
  const auto after =
      std::partition_point(origins.begin(), origins.end(),
                           [line](const Origin& origin) { return origin.first_line <= line; });
  if (after == origins.begin()) return {origins.empty() ? "" : origins.front().place.file, 0};
  const Origin& origin = *std::prev(after);
  return {origin.place.file, origin.place.line + (line - origin.first_line)};
}

std::string_view Source::line_text(int line) const {
  std::string_view rest = text;
  for (; line > 1 && !rest.empty(); --line) take_line(rest);
  return take_line(rest);
}

std::string Source::show_line(int line, std::optional<int> column) const {
  constexpr size_t width = 100;
  constexpr std::string_view cut = "...";

  std::string_view code = line > 0 ? line_text(line) : "";
  while (!code.empty() && is_space(code.back())) code.remove_suffix(1);
  if (code.empty()) return {};

  const size_t focus = std::min<size_t>(column.value_or(0), code.size());
  const size_t first = focus < width ? 0 : focus - width / 2;
  std::string shown = concat(first > 0 ? cut : "", code.substr(first, width),
                             first + width < code.size() ? cut : "");
  // A tab would shift the pointer, and the other controls that have no glyph upset terminals.
  const auto has_no_glyph = [](char c) { return c == '\0' || is_space(c); };
  std::replace_if(shown.begin(), shown.end(), has_no_glyph, ' ');

  const std::string number = concat("  ", place(line).line);
  std::string lines = concat(number, " | ", typed.to_utf8(shown), '\n');
  if (column) {
    size_t indent = first > 0 ? cut.size() : 0;
    for (size_t at = first; at < focus; ++indent) {
      at += std::max<size_t>(typed.foreign_length(code.substr(at)), 1);
    }
    lines += concat(std::string(number.size(), ' '), " | ", std::string(indent, ' '), "^\n");
  }
  return lines;
}

Error Source::error_at(int offset, std::string_view message) const {
  const std::string_view before = std::string_view(text).substr(0, offset);
  const int line = 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
  const size_t line_start = line == 1 ? 0 : before.rfind('\n') + 1;
  return {place(line), typed.restore(message), Error::Kind::cart,
          show_line(line, static_cast<int>(before.size() - line_start))};
}

}  // namespace cantrip
