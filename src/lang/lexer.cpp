#include "lang/lexer.h"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/ascii.h"
#include "base/concat.h"
#include "base/fixed_text.h"
#include "base/p8scii.h"

namespace cantrip::lang {
namespace {

using enum TokenKind;

struct Spelling {
  std::string_view text;
  TokenKind kind;
};

// Entries with the same first character are adjacent, the longest first.
// clang-format off
constexpr auto spellings = std::to_array<Spelling>({
    {"and", kw_and}, {"break", kw_break}, {"do", kw_do},
    {"elseif", kw_elseif}, {"else", kw_else}, {"end", kw_end},
    {"function", kw_function}, {"false", kw_false}, {"for", kw_for},
    {"goto", kw_goto}, {"if", kw_if}, {"in", kw_in}, {"local", kw_local},
    {"nil", kw_nil}, {"not", kw_not}, {"or", kw_or}, {"repeat", kw_repeat}, {"return", kw_return},
    {"then", kw_then}, {"true", kw_true}, {"until", kw_until}, {"while", kw_while},
    {">>>", shift_right_logical}, {">><", rotate_right}, {">>", shift_right},
    {">=", greater_equal}, {">", greater},
    {"<<>", rotate_left}, {"<<", shift_left}, {"<=", less_equal}, {"<", less},
    {"...", ellipsis}, {"..", double_dot}, {".", dot},
    {"==", equal}, {"=", assign}, {"~=", not_equal}, {"~", tilde}, {"!=", not_equal},
    {"^^", double_caret}, {"^", caret}, {"::", double_colon}, {":", colon},
    {"+", plus}, {"-", minus}, {"*", star}, {"/", slash}, {"\\", backslash}, {"%", percent},
    {"&", ampersand}, {"|", bar}, {"#", hash}, {"@", at}, {"$", dollar}, {"?", question},
    {"(", open_paren}, {")", close_paren}, {"[", open_bracket}, {"]", close_bracket},
    {"{", open_brace}, {"}", close_brace}, {",", comma}, {";", semicolon},
});
// clang-format on

constexpr auto first_spelling = [] {
  std::array<uint8_t, 256> first{};
  first.fill(spellings.size());
  for (size_t i = spellings.size(); i-- > 0;) {
    first[static_cast<uint8_t>(spellings[i].text[0])] = static_cast<uint8_t>(i);
  }
  return first;
}();

// Returns the longest keyword or mark that `text` starts with, or null.
const Spelling* leading_spelling(std::string_view text) {
  for (size_t i = first_spelling[static_cast<uint8_t>(text[0])];
       i < spellings.size() && spellings[i].text[0] == text[0]; ++i) {
    const std::string_view wanted = spellings[i].text;
    // This is quicker than starts_with(), which calls memcmp for these few bytes.
    const auto differing = std::mismatch(wanted.begin(), wanted.end(), text.begin(), text.end());
    if (differing.first == wanted.end()) return &spellings[i];
  }
  return nullptr;
}

constexpr auto name_characters = [] {
  std::array<bool, 256> allowed{};
  for (int byte = 0; byte < 256; ++byte) {
    const auto c = static_cast<char>(byte);
    // Characters 30 and 31 are the marks that voice a kana.
    allowed[byte] =
        is_letter(c) || is_digit(c) || c == '_' || byte >= 128 || byte == 30 || byte == 31;
  }
  return allowed;
}();

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

class Lexer {
 public:
  Lexer(std::string_view code, LexOptions options) : code_(code), options_(options) {}

  Tokens run() {
    tokens_.list.reserve(code_.size() / 2 + 1);
    start_row();
    do {
      start_token();
      skip_blanks();
      if (token_.kind != invalid) read_token();
      token_.end = static_cast<int>(at_);
      tokens_.list.push_back(token_);
    } while (token_.kind != end_of_code);
    return std::move(tokens_);
  }

 private:
  // The contents of `[[ ]]`, and a message if the closing bracket is missing.
  struct LongText {
    std::string value;
    std::optional<std::string> problem;
  };

  bool done() const { return at_ >= code_.size(); }
  char peek(size_t ahead = 0) const {
    return at_ + ahead < code_.size() ? code_[at_ + ahead] : '\0';
  }
  std::string_view text() const { return code_.substr(token_.begin, at_ - token_.begin); }

  void start_token() {
    const int offset = static_cast<int>(at_);
    const int row = static_cast<int>(tokens_.indentations.size()) - 1;
    token_ = {.begin = offset, .end = offset, .line = line_, .row = row};
  }

  void start_row() {
    const size_t start = at_;
    while (peek() == ' ' || peek() == '\t') ++at_;
    tokens_.indentations.push_back(static_cast<int>(at_ - start));
  }

  void fail(std::string problem) {
    token_.kind = invalid;
    token_.value = static_cast<int32_t>(tokens_.problems.size());
    tokens_.problems.push_back(std::move(problem));
  }

  // The error covers the text from `offset` to where the lexer is, and at least one character.
  void tolerate(size_t offset, std::string message) {
    const int begin = static_cast<int>(offset);
    const int end = static_cast<int>(std::min(std::max(at_, offset + 1), code_.size()));
    tokens_.tolerated.push_back(
        {{begin, end, begin == token_.begin ? token_.line : line_}, std::move(message)});
  }

  // A line ends with CR, with LF, or with one of each in either order.
  void skip_line_end() {
    const char first = code_[at_++];
    const bool is_pair = is_line_end(peek()) && peek() != first;
    if (is_pair) ++at_;
    if (is_pair || first == '\n') ++line_;
  }

  void skip_blanks() {
    while (token_.kind != invalid) {
      const char c = peek();
      if (is_line_end(c)) {
        skip_line_end();
        start_row();
      } else if (is_space(c)) {
        ++at_;
      } else if ((c == '-' || c == '/') && peek(1) == c) {
        skip_comment();
      } else if (!done() && static_cast<uint8_t>(c) < ' ' && !is_name_character(c)) {
        tolerate(at_, concat("unexpected character ", describe_next()));
        ++at_;
      } else {
        return;
      }
    }
  }

  void skip_comment() {
    start_token();
    const bool may_be_long = peek() == '-';
    at_ += 2;
    if (may_be_long && long_bracket_level('[')) {
      LongText comment = read_long_text("comment");
      if (comment.problem && !options_.unclosed_comment) return fail(std::move(*comment.problem));
      if (comment.problem) tolerate(token_.begin, std::move(*comment.problem));
    } else {
      while (!done() && !is_line_end(code_[at_])) ++at_;
    }
    tokens_.comments.push_back({token_.begin, static_cast<int>(at_), token_.line});
  }

  void read_token() {
    start_token();
    if (done()) return;
    const char c = peek();
    if (is_digit(c) || (c == '.' && is_digit(peek(1)))) {
      read_number();
    } else if (is_name_character(c)) {
      read_word();
    } else if (c == '"' || c == '\'') {
      read_quoted_string();
    } else if (long_bracket_level('[')) {
      read_long_string();
    } else {
      read_punctuation();
    }
  }

  void read_word() {
    while (is_name_character(peek())) ++at_;
    const Spelling* keyword = leading_spelling(text());
    token_.kind =
        keyword != nullptr && keyword->text.size() == text().size() ? keyword->kind : name;
  }

  void read_punctuation() {
    const Spelling* mark = leading_spelling(code_.substr(at_));
    if (mark == nullptr) {
      fail(peek() == '!' ? "unexpected '!'; did you mean 'not'?"
                         : concat("unexpected character ", describe_next()));
      ++at_;
      return;
    }
    at_ += mark->text.size();
    token_.kind = mark->kind;
    if (mark->kind >= plus && mark->kind <= double_dot && peek() == '=') {
      ++at_;
      token_.op = mark->kind;
      token_.kind = compound_assign;
    }
  }

  std::string describe_next() const {
    if (static_cast<uint8_t>(peek()) < ' ') return concat("number ", int{peek()});
    return concat("'", p8scii_to_utf8(code_.substr(at_, 1)), "'");
  }

  // A numeral has no exponent, and a letter may follow it at once: `1e2` is `1` and then `e2`.
  void read_number() {
    const char prefix = peek() == '0' ? to_lower(peek(1)) : '\0';
    int base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 10;
    const auto continues = [&base](char c) { return c == '.' || digit_value(c, base) >= 0; };
    if (base != 10 && continues(peek(2))) {
      at_ += 2;
    } else {
      base = 10;
    }
    for (; continues(peek()); ++at_) {
      if (peek() == '.' && peek(1) == '.') {
        tolerate(token_.begin, "malformed number; put a space before '..'");
        break;
      }
    }
    if (base == 10 && options_.exponents) read_exponent();

    if (const std::optional<Fixed> value = parse_number(text())) {
      token_.kind = number;
      token_.value = value->raw;
    } else {
      fail("malformed number");
    }
  }

  void read_exponent() {
    const size_t first_digit = peek(1) == '-' || peek(1) == '+' ? 2 : 1;
    if (to_lower(peek()) != 'e' || !is_digit(peek(first_digit))) return;
    tolerate(token_.begin, "today's PICO-8 rejects a number with an exponent");
    for (at_ += first_digit; is_digit(peek());) ++at_;
  }

  std::string& start_string() {
    token_.kind = string;
    token_.value = static_cast<int32_t>(tokens_.strings.size());
    return tokens_.strings.emplace_back();
  }

  void read_quoted_string() {
    std::string& value = start_string();
    const char quote = code_[at_++];
    while (token_.kind != invalid) {
      if (done() || peek() == '\n') {
        fail(concat("this string has no closing ", quote));
        return;
      }
      const char c = code_[at_++];
      if (c == quote) return;
      if (c != '\\') {
        value += c;
      } else if (!done()) {
        read_escape(value);
      }
    }
  }

  // A long string that is never closed has always compiled, and runs to the end of the code.
  void read_long_string() {
    LongText text = read_long_text("string");
    if (text.problem) tolerate(token_.begin, std::move(*text.problem));
    start_string() = std::move(text.value);
  }

  void read_escape(std::string& value) {
    constexpr std::string_view for_codes_from_one = "*#-|+^abtnvfr";
    const char c = peek();
    if (const size_t index = for_codes_from_one.find(c); index != std::string_view::npos) {
      value += static_cast<char>(index + 1);
      ++at_;
    } else if (c == '\\' || c == '"' || c == '\'') {
      value += code_[at_++];
    } else if (is_line_end(c)) {
      skip_line_end();
      value += '\n';
    } else if (c == 'z') {
      for (++at_; is_space(peek()); ++at_) line_ += peek() == '\n' ? 1 : 0;
    } else if (c == 'x') {
      ++at_;
      read_character_code(value, 16, 2, 2);
    } else if (is_digit(c)) {
      read_character_code(value, 10, 1, 3);
    } else {
      // The backslash is dropped, and the character after it is read as any other.
      tolerate(at_, concat("a backslash cannot be followed by character ", describe_next(),
                           "; for a backslash itself write \\\\"));
    }
  }

  void read_character_code(std::string& value, int base, int min_digits, int max_digits) {
    int code = 0;
    int digits = 0;
    for (; digits < max_digits && digit_value(peek(), base) >= 0; ++digits) {
      code = code * base + digit_value(code_[at_++], base);
    }
    if (digits < min_digits) tolerate(at_, "\\x needs two hexadecimal digits");
    if (code > UINT8_MAX) tolerate(at_, concat("there is no character \\", code));
    value += static_cast<char>(code);
  }

  // Returns the number of `=` in the long bracket that starts here, if one does.
  std::optional<size_t> long_bracket_level(char bracket) const {
    if (peek() != bracket) return std::nullopt;
    size_t level = 0;
    while (peek(1 + level) == '=') ++level;
    return peek(1 + level) == bracket ? std::optional(level) : std::nullopt;
  }

  LongText read_long_text(std::string_view what) {
    const size_t level = long_bracket_level('[').value_or(0);
    at_ += level + 2;
    if (is_line_end(peek())) skip_line_end();
    const bool nests = options_.nested_brackets && level == 0;
    std::string value;
    for (int depth = 1; !done();) {
      const bool closes = long_bracket_level(']') == level;
      if (closes || (nests && long_bracket_level('[') == level)) {
        if (!closes) {
          tolerate(at_, "today's PICO-8 rejects [[ ]] inside [[ ]]; use [=[ ]=] outside");
        }
        const std::string_view bracket = code_.substr(at_, level + 2);
        at_ += bracket.size();
        depth += closes ? -1 : 1;
        if (depth == 0) return {std::move(value)};
        value += bracket;
      } else if (is_line_end(peek())) {
        skip_line_end();
        value += '\n';
      } else {
        value += code_[at_++];
      }
    }
    return {std::move(value),
            concat("this ", what, " has no closing ]", std::string(level, '='), "]")};
  }

  std::string_view code_;
  LexOptions options_;
  size_t at_ = 0;
  int line_ = 1;
  Token token_;
  Tokens tokens_;
};

}  // namespace

Tokens lex(std::string_view code, LexOptions options) { return Lexer(code, options).run(); }

bool is_name_character(char c) { return name_characters[static_cast<uint8_t>(c)]; }

std::string_view pasted_character(std::string_view text) {
  const auto has = [text](auto... utf8) { return ((text.find(utf8) != text.npos) || ...); };
  if (has("\u00a0")) return "a no-break space";
  if (has("\u2018", "\u2019", "\u201c", "\u201d")) return "a curly quote";
  if (has("\u2013", "\u2014", "\u2212")) return "a long dash";
  if (has("\u200b", "\u2060", "\ufe0f", "\ufeff")) return "an invisible character";
  if (has("\u2b05", "\u27a1", "\u2b06", "\u2b07", "\U0001f17e")) {
    return "a button's symbol that has lost its U+FE0F";
  }
  return {};
}

std::string_view spelling(TokenKind kind) {
  for (const Spelling& entry : spellings) {
    if (entry.kind == kind) return entry.text;
  }
  return {};
}

std::vector<std::string> keywords() {
  std::vector<std::string> words;
  for (const Spelling& entry : spellings) {
    if (is_letter(entry.text[0])) words.emplace_back(entry.text);
  }
  std::sort(words.begin(), words.end());
  return words;
}

}  // namespace cantrip::lang
