#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"

namespace cantrip::lang {

// A point in a file, as an editor counts it.
struct FilePosition {
  Place place;     // its line counts from 1
  int column = 0;  // in UTF-16 code units, counted from 0

  bool operator==(const FilePosition&) const = default;
};

// The map leads from offsets in Source::text to positions in the user's files, and back.
//
// One byte of P8SCII is not always one column. The glyph 🐱 is one byte and two UTF-16 units, and
// 🅾️ is three units. A character that P8SCII lacks, such as "ü", is one unit but lies in the
// code as its two bytes of UTF-8. So the map lays each line beside the text that it was typed as.
class SourceMap {
 public:
  // The text of some files in UTF-8, by the names that Source::origins has for them.
  using FileTexts = std::map<std::string, std::string_view>;

  // The source must outlive the map. It remembers how its lines were typed, except that it cannot
  // tell a capital from the italic letter that PICO-8 copies it as. A caller that has the files at
  // hand can give them, and then those columns are right as well.
  explicit SourceMap(const Source& source, const FileTexts& files = {});

  // An offset inside a character gives the position of that character.
  FilePosition position_of(int offset) const;
  // Returns nothing for a line that is not part of the code, such as an #include or a row of
  // sprites. A column past the end of its line gives that end. A line that is included twice gives
  // the first.
  std::optional<int> offset_of(const FilePosition& position) const;

 private:
  void add_line(std::string_view typed);

  const Source& source_;
  std::vector<int> line_starts_;  // the offset of each line, and then one past the end of the code
  std::vector<int> columns_;      // the column of each offset, that of the end of the code included
};

}  // namespace cantrip::lang
