#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the language service tells an editor. All text is plain UTF-8, with no markup.
namespace cantrip::devtools::language {

// Lines and columns count from 0, and a column is a UTF-16 code unit, as it is in most editors.
struct Position {
  int line = 0;
  int column = 0;

  auto operator<=>(const Position&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct Range {
  Position begin;
  Position end;

  auto operator<=>(const Range&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct Location {
  std::string file;  // a real path
  Range range;

  bool operator==(const Location&) const = default;
  bool operator<(const Location& other) const {
    return file != other.file ? file < other.file : range < other.range;
  }
};

struct TextEdit {
  Location location;
  std::string text;
};

struct Diagnostic {
  Location location;
  bool is_error = false;
  std::string_view kind;  // of a warning, as `check` names it
  std::string message;
  bool is_unused_code = false;  // editors show that faded
};

struct QuickFix {
  std::string title;
  Diagnostic diagnostic;
  TextEdit edit;
};

enum class NameKind : uint8_t { keyword, function, variable, field, constant, tab };

struct Completion {
  std::string name;
  NameKind kind = NameKind::variable;
  int rank = 0;        // from 0 to 9; the lowest is the likeliest
  std::string detail;  // a function's signature
  std::string help;
  std::string alias;  // the word to type, for a glyph that is not on the keyboard
};

struct Completions {
  Range replaced;  // the part of a name that has been typed
  std::vector<Completion> items;
};

struct Signature {
  std::string name;
  std::vector<std::string> parameters;
  std::string help;

  // Returns the call as it is written, such as "pget(x, y)".
  std::string text() const;
};

struct SignatureHelp {
  std::vector<Signature> forms;
  size_t parameter = 0;  // past the end of a form's list if it has too few
};

// A part of the sprite sheet, or a patch of one colour.
struct Thumbnail {
  int width = 0;
  int height = 0;
  std::vector<uint8_t> pixels;  // indexes into the palette, row by row
};

struct Hover {
  Range range;
  std::string code;  // a declaration, or a line for each form of a call
  std::vector<std::string> paragraphs;
  std::string example;
  std::optional<Thumbnail> picture;
};

struct Renaming {
  std::vector<TextEdit> edits;
  std::string caution;  // what the user should look at afterwards, if anything
};

struct OutlineItem {
  std::string name;
  NameKind kind = NameKind::function;
  std::string detail;
  Range range;
  Range name_range;
  std::vector<OutlineItem> children;
};

// A piece of one line that is to be coloured.
struct Highlight {
  enum class Kind : uint8_t {
    keyword,
    number,
    string,
    comment,
    directive,
    function,
    parameter,
    variable,
    field,
    label,
  };

  Range range;
  Kind kind = Kind::variable;
  bool is_built_in = false;
  bool is_global = false;
};

// A remark to show at the end of a line.
struct Note {
  Position position;
  std::string text;
};

// The cart or the test that a file is part of.
struct ProgramSummary {
  struct Test {
    std::string name;
    Range range;
  };

  std::string path;
  bool is_test = false;
  int tokens = 0;
  int characters = 0;
  std::vector<Test> tests;  // those that this file declares with a plain string for a name
};

// A numeral that stands for a colour.
struct Swatch {
  Range range;
  uint32_t rgb = 0;
};

}  // namespace cantrip::devtools::language
