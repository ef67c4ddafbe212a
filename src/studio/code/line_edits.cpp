#include "studio/code/line_edits.h"

#include <string>

#include "base/concat.h"
#include "base/text.h"
#include "lang/lexer.h"
#include "studio/code/text_keys.h"

namespace cantrip::studio {
namespace {

std::string_view indentation_of(std::string_view line) {
  return line.substr(0, line.find_first_not_of(" \t"));
}

// Returns one level of indentation: the document's first, or PICO-8's single space.
std::string level_in(const TextDocument& text) {
  constexpr size_t widest = 4;
  for (int line = 0; line < text.line_count(); ++line) {
    const std::string_view indentation = indentation_of(text.line(line));
    if (indentation.empty() || indentation.size() == text.line(line).size()) continue;
    return std::string(indentation.substr(0, indentation[0] == '\t' ? 1 : widest));
  }
  return " ";
}

bool opens_block(std::string_view line) {
  using enum lang::TokenKind;
  int depth = 0;
  for (const lang::Token& token : lang::lex(line).list) {
    const lang::TokenKind kind = token.kind;
    const bool closes = kind == kw_end || kind == kw_until || kind == kw_else ||
                        kind == kw_elseif || kind == close_brace || kind == close_paren;
    const bool opens = kind == kw_function || kind == kw_do || kind == kw_then ||
                       kind == kw_repeat || kind == open_brace || kind == open_paren;
    // The `else` of a short `if` is followed by its statement, and opens nothing.
    const bool is_last_else = kind == kw_else && (&token)[1].kind == end_of_code;
    depth = std::max(depth - int{closes}, 0) + int{opens || is_last_else};
  }
  return depth > 0;
}

std::string indentation_after(const TextDocument& text, std::string_view line) {
  return concat(indentation_of(line), opens_block(line) ? level_in(text) : "");
}

bool is_closing_word(std::string_view word) {
  return word == "end" || word == "else" || word == "elseif" || word == "until" || word == "}";
}

// A selection that ends at the very start of a line does not count that line.
LineRange selected_lines(const TextDocument& text) {
  const Selection selection = text.selection();
  return {text.line_of(selection.begin()),
          text.line_of(selection.end() - (selection.empty() ? 0 : 1))};
}

// Calls `edit` with the start and the text of each selected line that is not blank.
template <typename Edit>
void edit_selected_lines(TextDocument& text, Edit edit) {
  const LineRange lines = selected_lines(text);
  const Selection before = text.selection();
  const bool starts_at_margin = !before.empty() && before.begin() == text.line_start(lines.first);
  text.end_step();
  for (int line = lines.first; line <= lines.last; ++line) {
    if (!trim(text.line(line)).empty() || lines.first == lines.last) {
      edit(text.line_start(line), text.line(line));
    }
  }
  text.end_step();
  if (!starts_at_margin) return;
  Selection after = text.selection();
  (before.anchor < before.cursor ? after.anchor : after.cursor) = before.begin();
  text.select(after);
}

}  // namespace

void break_line(TextDocument& text, bool adds_end) {
  const Selection selection = text.selection();
  const int start = text.line_start(text.line_of(selection.begin()));
  const std::string_view line = text.slice(start, selection.begin());
  const std::string ending = adds_end ? concat('\n', indentation_of(line), "end") : "";
  // A line with nothing but its indentation is left empty.
  const int begin = trim(line).empty() ? start : selection.begin();
  const std::string inserted = concat('\n', indentation_after(text, line), ending);
  text.end_step();
  text.replace(begin, selection.end(), inserted);
  text.select(Selection::at(text.selection().cursor - static_cast<int>(ending.size())));
  text.end_step();
}

void realign_line(TextDocument& text, std::string_view typed) {
  const int line = text.line_of(text.selection().cursor);
  const std::string_view indentation = indentation_of(text.line(line));
  const std::string_view word = text.line(line).substr(indentation.size());
  if (text.selection().cursor != text.line_end(line) || !word.ends_with(typed)) return;
  const std::string_view earlier_word = word.substr(0, word.size() - typed.size());
  const bool was_closing =
      is_closing_word(earlier_word) && earlier_word != "}" && lang::is_name_character(typed[0]);
  if (was_closing == is_closing_word(word)) return;

  int above = line - 1;
  while (above >= 0 && trim(text.line(above)).empty()) --above;
  if (above < 0) return;
  const std::string inner = indentation_after(text, text.line(above));
  const std::string outer =
      inner.substr(0, inner.size() - std::min(inner.size(), level_in(text).size()));
  // A line that the user has indented otherwise is left alone.
  if (indentation != (was_closing ? outer : inner)) return;
  const int start = text.line_start(line);
  text.replace(start, start + static_cast<int>(indentation.size()), was_closing ? inner : outer);
}

void indent_lines(TextDocument& text) {
  const std::string level = level_in(text);
  if (text.selection().empty()) return insert_text(text, level);
  edit_selected_lines(text,
                      [&](int start, std::string_view) { text.replace(start, start, level); });
}

void unindent_lines(TextDocument& text) {
  const size_t level = level_in(text).size();
  edit_selected_lines(text, [&](int start, std::string_view line) {
    const size_t width = line.starts_with('\t') ? 1 : std::min(level, indentation_of(line).size());
    text.replace(start, start + static_cast<int>(width), "");
  });
}

void toggle_comment(TextDocument& text) {
  bool are_comments = true;
  size_t margin = SIZE_MAX;
  edit_selected_lines(text, [&](int, std::string_view line) {
    are_comments = are_comments && trim(line).starts_with("--");
    margin = std::min(margin, indentation_of(line).size());
  });
  edit_selected_lines(text, [&](int start, std::string_view line) {
    const size_t column = are_comments ? indentation_of(line).size() : margin;
    const int at = start + static_cast<int>(column);
    // Without the space, a line that starts with `[[` would begin a long comment.
    if (!are_comments) return text.replace(at, at, "-- ");
    text.replace(at, at + (line.substr(column).starts_with("-- ") ? 3 : 2), "");
  });
}

void duplicate_lines(TextDocument& text) {
  const LineRange lines = selected_lines(text);
  const int start = text.line_start(lines.first);
  text.end_step();
  text.replace(start, start, concat(text.slice(start, text.line_end(lines.last)), '\n'));
  text.end_step();
}

}  // namespace cantrip::studio
