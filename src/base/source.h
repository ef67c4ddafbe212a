#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/typed_text.h"

namespace cantrip {

// Code as the compiler sees it, with a way back to the files that it came from.
struct Source {
  // From line `first_line` of the text onwards, lines come from `place` onwards.
  struct Origin {
    int first_line = 1;
    Place place;

    bool operator==(const Origin&) const = default;
  };

  std::string text;             // P8SCII, with #include lines already replaced
  std::vector<Origin> origins;  // by rising first_line
  TypedText typed;              // only for showing and writing the text; no state holds it

  static Source from_file(std::string file, std::string text);

  Place place(int line) const;
  std::string_view line_text(int line) const;

  // Returns a line for an error's detail: in UTF-8, after the number that it has in the user's
  // file, and cut down if it is long. A column, counted from 0, adds a line that points at it. The
  // result ends with a newline, or is empty if there is nothing to show.
  std::string show_line(int line, std::optional<int> column = std::nullopt) const;
  // Makes an error of the cart's at a byte of the text, with that line as its detail.
  Error error_at(int offset, std::string_view message) const;

  bool operator==(const Source& other) const {
    return text == other.text && origins == other.origins;
  }
};

}  // namespace cantrip
