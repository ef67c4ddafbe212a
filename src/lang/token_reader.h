#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"
#include "base/source.h"
#include "lang/lexer.h"

namespace cantrip::syntax {

// Feeds the parser, and words its errors. The first error is kept; after it the reader is at the
// end of the code, so the grammar unwinds by itself.
class TokenReader {
 public:
  TokenReader(const Source& source, LexOptions options);

  const Token& next() const { return *next_; }
  const Token& previous() const { return *previous_; }
  TokenKind kind_after_next() const { return next_ == last_ ? next_->kind : next_[1].kind; }
  bool sees(TokenKind kind) const { return next_->kind == kind; }
  bool at_line_start() const { return next_->row > previous_->row; }
  std::string_view text(const Token& token) const { return token.text(source_.text); }

  const Token& take() {
    previous_ = next_;
    if (next_ != last_) ++next_;
    return *previous_;
  }
  bool accept(TokenKind kind) {
    if (!sees(kind)) return false;
    take();
    return true;
  }
  std::string take_string() { return std::move(tokens_.strings[take().value]); }
  const Token& expect(TokenKind kind);
  void close_bracket(const Token& opener, TokenKind closer);
  void close_block(const Token& opener, TokenKind closer);
  // Notes a short form that looks like a slip for a long one, to explain a later surplus `end`.
  void doubt_short_form(const Token& keyword) { doubtful_short_form_ = &keyword; }

  void tolerate(int offset, std::string message);
  // The first few of those, with the lexer's, in the order of the code.
  std::vector<Error> tolerated() const;

  void fail(int offset, std::string message);
  void fail_expecting(std::string_view what);
  void fail_unexpected();
  // The tokens from `first` on are an expression, where a statement should be.
  void fail_incomplete_statement(const Token& first);
  const std::optional<Error>& error() const { return error_; }

 private:
  struct Block {
    const Token* opener;
    const Token* closer;
  };

  // The token in quotes, as UTF-8.
  std::string quote(const Token& token) const;
  std::string line_of(const Token& token) const;
  int indentation(const Token& token) const { return tokens_.indentations[token.row]; }
  std::string_view pasted_character_nearby() const;
  std::string habit_from_other_languages() const;
  Block likely_unclosed(Block unclosed) const;
  void fail_unclosed(const Token& opener);
  void fail_surplus_end();

  const Source& source_;
  Tokens tokens_;
  const Token* next_;
  const Token* previous_;
  const Token* last_;
  std::vector<Block> closed_blocks_;
  const Token* doubtful_short_form_ = nullptr;
  std::optional<Error> error_;
};

}  // namespace cantrip::syntax
