#include "studio/code/characters.h"

#include "base/font.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "devtools/language/documents.h"
#include "lang/lexer.h"
#include "studio/overlay.h"

namespace cantrip::studio {
namespace {

enum class CharacterClass { blank, name, mark, line_break };

CharacterClass class_of(char byte) {
  return byte == '\n'                    ? CharacterClass::line_break
         : byte == ' ' || byte == '\t'   ? CharacterClass::blank
         : lang::is_name_character(byte) ? CharacterClass::name
                                         : CharacterClass::mark;
}

}  // namespace

Character first_character(std::string_view text) {
  constexpr char empty_box = 18;
  if (text[0] >= ' ' && text[0] <= '~') return {1, text[0], glyph_width};
  if (text[0] == '\t') return {1, ' ', 2 * glyph_width};
  const size_t length = std::max(glyph_length(text), utf8_length(text));
  std::string glyphs = utf8_to_p8scii(text.substr(0, length));
  if (glyphs.size() != 1) glyphs = displayable(text.substr(0, length));
  const char glyph = static_cast<uint8_t>(glyphs[0]) < first_glyph ? empty_box : glyphs[0];
  return {static_cast<int>(length), glyph, paint::width_of(glyph)};
}

int pixel_width(std::string_view text) {
  int width = 0;
  while (!text.empty()) {
    const Character character = first_character(text);
    width += character.width;
    text.remove_prefix(character.length);
  }
  return width;
}

int next_character(const TextDocument& text, int offset) {
  if (offset == text.size()) return offset;
  return offset + first_character(text.slice(offset, text.size())).length;
}

// A glyph may be spelled with two code points, so characters can only be told apart forwards.
int previous_character(const TextDocument& text, int offset) {
  if (offset == 0) return offset;
  int start = offset - 1;
  while (start > 0 && static_cast<uint8_t>(text.text()[start]) > '~') --start;
  for (int next = start; next < offset; next = next_character(text, next)) start = next;
  return start;
}

int nearest_boundary(const TextDocument& text, int offset) {
  return offset >= text.size() ? text.size() : previous_character(text, offset + 1);
}

int next_word(const TextDocument& text, int offset) {
  const auto class_here = [&] { return class_of(text.text()[offset]); };
  while (offset < text.size() && class_here() == CharacterClass::blank) ++offset;
  if (offset == text.size()) return offset;
  const CharacterClass kind = class_here();
  if (kind == CharacterClass::line_break) return offset + 1;
  while (offset < text.size() && class_here() == kind) ++offset;
  return offset;
}

int previous_word(const TextDocument& text, int offset) {
  const auto class_before = [&] { return class_of(text.text()[offset - 1]); };
  while (offset > 0 && class_before() == CharacterClass::blank) --offset;
  if (offset == 0) return offset;
  const CharacterClass kind = class_before();
  if (kind == CharacterClass::line_break) return offset - 1;
  while (offset > 0 && class_before() == kind) --offset;
  return offset;
}

Selection word_at(const TextDocument& text, int offset) {
  Selection word = Selection::at(offset);
  while (word.anchor > 0 && lang::is_name_character(text.text()[word.anchor - 1])) --word.anchor;
  while (word.cursor < text.size() && lang::is_name_character(text.text()[word.cursor])) {
    ++word.cursor;
  }
  return word;
}

int x_of(const TextDocument& text, int offset) {
  return pixel_width(text.slice(text.line_start(text.line_of(offset)), offset));
}

int offset_at_x(const TextDocument& text, int line, int x) {
  std::string_view rest = text.line(line);
  while (!rest.empty()) {
    const Character character = first_character(rest);
    if (2 * x < character.width) break;
    x -= character.width;
    rest.remove_prefix(character.length);
  }
  return text.line_end(line) - static_cast<int>(rest.size());
}

int column_of(const TextDocument& text, int offset) {
  const int start = text.line_start(text.line_of(offset));
  return devtools::language::count_columns(text.slice(start, offset));
}

int offset_at_column(const TextDocument& text, int line, int column) {
  int offset = text.line_start(line);
  while (column > 0 && offset < text.line_end(line)) {
    const int next = next_character(text, offset);
    column -= devtools::language::count_columns(text.slice(offset, next));
    offset = next;
  }
  return offset;
}

}  // namespace cantrip::studio
