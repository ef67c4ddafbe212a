#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "lang/span.h"

namespace cantrip::lang {

enum class TokenKind : uint8_t {
  end_of_code,
  invalid,
  name,
  number,
  string,

  // Keywords
  kw_and,
  kw_break,
  kw_do,
  kw_else,
  kw_elseif,
  kw_end,
  kw_false,
  kw_for,
  kw_function,
  kw_goto,
  kw_if,
  kw_in,
  kw_local,
  kw_nil,
  kw_not,
  kw_or,
  kw_repeat,
  kw_return,
  kw_then,
  kw_true,
  kw_until,
  kw_while,

  // Operators that may take an `=`
  plus,
  minus,
  star,
  slash,
  backslash,
  percent,
  caret,
  ampersand,
  bar,
  double_caret,
  shift_left,
  shift_right,
  shift_right_logical,
  rotate_left,
  rotate_right,
  double_dot,

  // Other punctuation
  compound_assign,
  assign,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  tilde,
  hash,
  at,
  dollar,
  question,
  open_paren,
  close_paren,
  open_bracket,
  close_bracket,
  open_brace,
  close_brace,
  comma,
  semicolon,
  colon,
  double_colon,
  dot,
  ellipsis,
};

struct Token {
  TokenKind kind = TokenKind::end_of_code;
  TokenKind op = TokenKind::end_of_code;  // the `+` of a `+=`
  int begin = 0;
  int end = 0;
  int line = 1;
  // The row is the line as the one-line shorthands see it, counted from 0. Unlike `line`, it
  // ignores the line breaks inside strings and long comments.
  int row = 0;
  // A number's raw bits, a string's index in Tokens::strings, or an invalid token's index in
  // Tokens::problems.
  int32_t value = 0;

  std::string_view text(std::string_view code) const { return code.substr(begin, end - begin); }
  Span span() const { return {begin, end, line}; }
  // Whether error recovery has made this token up. The code has no text for it.
  bool is_inserted() const { return begin == end && kind != TokenKind::end_of_code; }
};

struct Tokens {
  std::vector<Token> list;            // the last one is end_of_code
  std::vector<std::string> strings;   // the value of each string, with its escapes resolved
  std::vector<std::string> problems;  // what is wrong with each invalid token
  std::vector<Span> comments;
  std::vector<int> indentations;  // the number of blanks at the start of each row
  // Today's PICO-8 rejects these, but their meaning is plain enough for the code to be played.
  std::vector<SyntaxError> tolerated;
};

// These options split the code as older versions did. Each can change the meaning of correct code
// or hide a real error, so the parser tries them only when the usual way fails.
struct LexOptions {
  bool nested_brackets = false;   // until 0.2.5f, `[[ ]]` nested in long strings and comments
  bool exponents = false;         // `1e3` is one numeral, as in Lua
  bool unclosed_comment = false;  // a long comment may run to the end of the code
};

// Splits P8SCII code into tokens. Text that is no token, such as a quoted string that is still open
// at the end of its line, becomes one invalid token, and the lexer goes on after it.
Tokens lex(std::string_view code, LexOptions options = {});

// Whether the byte may be part of a name. Glyphs may.
bool is_name_character(char c);

// Web pages and word processors replace ASCII with characters that look like it. PICO-8 takes their
// bytes for glyphs, and so for letters. This describes such a character in a name, for example as
// "a no-break space", or returns nothing if the name has none.
std::string_view pasted_character(std::string_view text);

// Returns the text of a keyword or a punctuation mark.
std::string_view spelling(TokenKind kind);

// Returns the keywords in alphabetical order.
std::vector<std::string> keywords();

}  // namespace cantrip::lang
