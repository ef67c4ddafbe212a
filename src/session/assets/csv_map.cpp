#include "session/assets/csv_map.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <span>

#include "base/text.h"
#include "session/assets/tiled.h"
#include "session/format_text.h"

namespace cantrip::session {
namespace {

using Cells = std::vector<std::string_view>;

std::string_view bare(std::string_view cell) {
  for (size_t size = 0; size != cell.size();) {
    size = cell.size();
    cell = trim(cell);
    for (const std::string_view wrapping : {"\"", "'", "=", "\u00a0"}) {
      if (cell.starts_with(wrapping)) cell.remove_prefix(wrapping.size());
      if (cell.ends_with(wrapping)) cell.remove_suffix(wrapping.size());
    }
  }
  return cell;
}

// Splits a line into cells, and drops the empty ones at its end.
Cells split(std::string_view line, char separator) {
  Cells cells;
  bool quoted = false;
  for (size_t start = 0, at = 0; at <= line.size(); ++at) {
    if (at < line.size() && line[at] == '"') quoted = !quoted;
    if (at < line.size() && (quoted || line[at] != separator)) continue;
    const std::string_view cell = bare(line.substr(start, at - start));
    if (separator != ' ' || !cell.empty()) cells.push_back(cell);
    start = at + 1;
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

// Parses a whole number in any format that a spreadsheet may give it, such as "7.00". "1,000" could
// be one or a thousand, so it is refused.
std::optional<int64_t> parse_cell(std::string_view cell) {
  std::string text(cell);
  std::replace(text.begin(), text.end(), ',', '.');
  if (text.empty() || text.ends_with(".000")) return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  if (*end != '\0' || value != std::floor(value) || std::abs(value) > 1e15) return std::nullopt;
  return static_cast<int64_t>(value);
}

bool is_number_or_empty(std::string_view cell) { return cell.empty() || parse_cell(cell); }

bool has_number(const Cells& cells) {
  return std::any_of(cells.begin(), cells.end(), [](auto cell) { return parse_cell(cell); });
}

// Returns the first separator that splits a row into numbers. The comma is tried late, because it
// may be a decimal comma.
char guess_separator(std::string_view text) {
  for (const char separator : {';', '\t', '|', ',', ' '}) {
    for (std::string_view rest = text; !rest.empty();) {
      const std::string_view line = take_line(rest);
      const Cells cells = split(line, separator);
      if (cells.size() > 1 && std::all_of(cells.begin(), cells.end(), is_number_or_empty)) {
        return separator;
      }
    }
  }
  return text.find(';') != std::string_view::npos ? ';' : ',';
}

struct Row {
  int line;
  Cells cells;
};

// Returns the rows of the map. A row of empty cells counts, but a blank line does not. Lines of
// words above the first number are a title or a heading, and are skipped.
std::vector<Row> find_rows(std::string_view text, std::vector<std::string>& notes) {
  const char separator = guess_separator(text);
  std::vector<Row> rows;
  bool begun = false;
  bool titled = false;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    Row row{number, split(line, separator)};
    if (trim(line).empty() && line.find(separator) == std::string_view::npos) continue;
    if (trim(line).starts_with('#') && !has_number(row.cells)) continue;
    if (!begun && to_lower(bare(line)).starts_with("sep=")) continue;
    begun |= has_number(row.cells);
    if (!begun && !row.cells.empty()) {
      titled = true;
      rows.clear();
    }
    if (begun || !titled) rows.push_back(std::move(row));
  }
  if (titled && begun) {
    notes.push_back(format_text("the map is taken to start on line {}, below a title or heading",
                                rows.front().line));
  }
  while (!rows.empty() && rows.back().cells.empty()) rows.pop_back();
  return rows;
}

// Returns whether there are at least three cells, and they count 0, 1, 2... or 1, 2, 3...
bool counts_up(const Cells& cells) {
  const std::optional<int64_t> first = cells.size() < 3 ? std::nullopt : parse_cell(cells[0]);
  if (!first || (*first != 0 && *first != 1)) return false;
  int64_t expected = *first;
  return std::all_of(cells.begin(), cells.end(),
                     [&expected](auto cell) { return parse_cell(cell) == expected++; });
}

// Returns whether the first row and column only number the others, as people and data tools often
// do. The corner cell is then empty.
bool is_numbered(const std::vector<Row>& rows) {
  const Cells& top = rows.front().cells;
  if (top.empty() || !top.front().empty()) return false;
  Cells side;
  for (const Row& row : std::span(rows).subspan(1)) {
    side.push_back(row.cells.empty() ? "" : row.cells.front());
  }
  return counts_up({top.begin() + 1, top.end()}) && counts_up(side);
}

// Tiled exports a flipped tile with its flags in the high bits of a signed 32-bit number.
std::optional<int64_t> unflipped_sprite(int64_t cell) {
  if (cell < INT32_MIN || cell > UINT32_MAX) return std::nullopt;
  const uint32_t sprite = static_cast<uint32_t>(cell) & ~tiled_flip_bits;
  return sprite <= UINT8_MAX ? std::optional<int64_t>(sprite) : std::nullopt;
}

}  // namespace

Result<MapFile> decode_csv_map(const std::string& name, std::string_view text) {
  std::vector<std::string> notes;
  std::vector<Row> rows = find_rows(text, notes);
  if (rows.empty()) return Error{{name}, "not a map: it has no sprite numbers"};
  const size_t margin = is_numbered(rows) ? 1 : 0;
  if (margin > 0) {
    rows.erase(rows.begin());
    notes.emplace_back("the first row and column are taken to number the others");
  }
  size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.cells.size() - margin);
  Result<MapFile> map =
      MapFile::of_size(name, static_cast<int64_t>(width), static_cast<int64_t>(rows.size()));
  if (!map) return map;
  map->notes = std::move(notes);

  int flipped = 0;
  for (size_t y = 0; y < rows.size(); ++y) {
    for (size_t x = margin; x < rows[y].cells.size(); ++x) {
      const std::string_view cell = rows[y].cells[x];
      const std::optional<int64_t> number = cell.empty() ? -1 : parse_cell(cell);
      if (number == -1) continue;
      const std::optional<int64_t> sprite = number ? unflipped_sprite(*number) : std::nullopt;
      if (!sprite) {
        return Error{{name, rows[y].line},
                     format_text("column {} is {}, which is not a sprite number from 0 to 255",
                                 x + 1, excerpt(cell))};
      }
      map->cells[y * width + x - margin] = static_cast<uint8_t>(*sprite);
      flipped += sprite != number ? 1 : 0;
    }
  }
  if (flipped > 0) map->notes.push_back(note_on_flips(flipped));
  return map;
}

}  // namespace cantrip::session
