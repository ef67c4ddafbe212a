#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "lang/lexer.h"
#include "lang/repair.h"
#include "lang/syntax.h"

namespace cantrip::lang {

// The reader hands the parser its tokens, words its errors, and helps it to go on after one.
//
// When a token is missing, the reader reports that and the parser acts as if it had been there. One
// slip then tends to cause more errors, so the reader drops an error if its line already has one,
// or if no token has been taken since the last thing that was missing.
class TokenReader {
 public:
  // Wording an error or planning a repair can take a search of the whole code. Doing either only
  // this often keeps the time linear. The rest of the code is still parsed.
  static constexpr size_t max_errors = 100;

  TokenReader(const Source& source, Tokens tokens);

  const Token& next() const { return *next_; }
  const Token& previous() const { return *previous_; }
  TokenKind kind_after_next() const { return next_ == last_ ? next_->kind : next_[1].kind; }
  bool sees(TokenKind kind) const { return next_->kind == kind; }
  bool at_line_start() const { return next_->row > previous_->row; }
  // Whether the next token is on the same line, or is indented deeper than the opener's line.
  bool seems_inside(const Token& opener) const;
  std::string_view text(const Token& token) const { return token.text(source_.text); }
  // Returns where a node ends that is finished now. One that lacks its last part ends at the next
  // token.
  int end_of_node() const { return next_ == missing_before_ ? next_->begin : previous_->end; }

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
  // Undoes take() after an error. What is missing is then taken to be missing before that token.
  void put_back();

  // Each of these takes the token that it is asked for, or reports an error and returns false.
  bool expect(TokenKind kind);
  bool expect_after_condition(TokenKind then_or_do);
  bool close_bracket(const Token& opener, TokenKind closer);
  bool close_block(const Token& opener, TokenKind closer);
  // Returns a token with no text if the name is missing.
  Token expect_name();
  // Notes a shorthand that looks like a slip for the long form, to explain a later surplus `end`.
  void note_suspect_shorthand(const Token& keyword) { suspect_shorthand_ = &keyword; }

  void tolerate(Span span, std::string message);
  void fail(Span span, std::string message);
  // Reports an error from which there is no recovery, and skips the rest of the code.
  void fail_fatally(Span span, std::string message);
  void fail_expecting(std::string_view what);
  void fail_expecting_closer(const Token& opener, TokenKind closer);
  void fail_unexpected();
  // Reports that the tokens from `first` on are an expression, where a statement should be.
  void fail_incomplete_statement(const Token& first);

  // Moves the tokens, the comments and the errors into the tree, and returns the proposed repairs.
  std::vector<Repair> finish(Tree& tree);

 private:
  struct BlockTokens {
    const Token* opener;
    const Token* closer;
  };

  bool is_full() const { return has_given_up_ || errors_.size() == max_errors; }
  bool note_missing();
  bool skip_to(TokenKind kind);
  bool may_plan_repair() { return !is_full() && repairs_planned_++ < max_errors; }
  void propose(Repair repair);

  std::string quote(const Token& token) const;
  std::string line_of(const Token& token) const;
  int indentation(const Token& token) const { return tokens_.indentations[token.row]; }
  std::string_view pasted_character_nearby() const;
  std::string operator_hint() const;
  SyntaxError expectation_error(std::string_view what) const;
  SyntaxError bracket_error(const Token& opener, TokenKind closer) const;
  SyntaxError block_error(const Token& opener, const Token& culprit) const;
  BlockTokens likely_unclosed(BlockTokens unclosed) const;
  void fail_surplus_end();

  const Source& source_;
  Tokens tokens_;
  const Token* next_;
  const Token* previous_;
  const Token* last_;
  const Token* missing_before_ = nullptr;  // the token before which something was last missing
  std::vector<BlockTokens> closed_blocks_;
  std::set<const Token*> blamed_openers_;  // each explains one missing `end`, and no more
  const Token* suspect_shorthand_ = nullptr;
  std::vector<SyntaxError> errors_;
  std::set<int> lines_with_errors_;
  bool has_given_up_ = false;
  std::vector<Repair> repairs_;
  size_t repairs_planned_ = 0;
};

}  // namespace cantrip::lang
