#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cantrip::syntax {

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
  // The line as short forms see it, from 0: line ends in a string or a long comment do not count.
  int row = 0;
  int32_t value = 0;  // a number's raw bits, or a string's index in Tokens::strings

  std::string_view text(std::string_view code) const { return code.substr(begin, end - begin); }
};

// Code that today's PICO-8 rejects, but whose meaning is plain enough for it to be played.
struct Tolerated {
  int offset = 0;
  std::string message;
};

struct Tokens {
  std::vector<Token> list;           // the last is end_of_code or invalid, and no other is
  std::vector<std::string> strings;  // with their escapes resolved
  std::vector<int> indentations;     // of each row
  std::string problem;               // what is wrong with the invalid token
  std::vector<Tolerated> tolerated;
};

// Other ways to split the code. Each can change the meaning of correct code or hide a real error,
// so it is tried only when the usual way fails.
struct LexOptions {
  bool nested_brackets = false;   // until 0.2.5f, `[[ ]]` nested in long strings and comments
  bool exponents = false;         // `1e3` is one numeral, as in Lua
  bool unclosed_comment = false;  // a long comment may run to the end of the code
};

// Splits P8SCII code into tokens, as far as it can. Comments are dropped.
Tokens lex(std::string_view code, LexOptions options = {});

// Whether the byte may be part of a name, as glyphs may.
bool is_name_character(char c);

// What a name holds that a web page or a word processor puts in place of ASCII, such as "a no-break
// space"; or empty. Those characters' bytes are glyphs to PICO-8, and so are read as letters.
std::string_view pasted_character(std::string_view text);

// How a keyword or a punctuation mark is written.
std::string_view spelling(TokenKind kind);

// Sorted.
std::vector<std::string> keywords();

}  // namespace cantrip::syntax
