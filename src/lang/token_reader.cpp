#include "lang/token_reader.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/suggest.h"

namespace cantrip::lang {

using enum TokenKind;

namespace {

bool starts_line(const Token* token) { return token->row > token[-1].row; }

bool is_opening_bracket(TokenKind kind) {
  return kind == open_paren || kind == open_bracket || kind == open_brace;
}

bool is_closing_bracket(TokenKind kind) {
  return kind == close_paren || kind == close_bracket || kind == close_brace;
}

bool is_statement_keyword(TokenKind kind) {
  const bool is_in_expressions = kind == kw_and || kind == kw_or || kind == kw_not ||
                                 kind == kw_nil || kind == kw_true || kind == kw_false;
  return kind >= kw_and && kind <= kw_while && !is_in_expressions;
}

}  // namespace

TokenReader::TokenReader(const Source& source, Tokens tokens)
    : source_(source),
      tokens_(std::move(tokens)),
      next_(&tokens_.list.front()),
      previous_(next_),
      last_(&tokens_.list.back()) {}

bool TokenReader::seems_inside(const Token& opener) const {
  return !at_line_start() || indentation(*next_) > indentation(opener);
}

void TokenReader::put_back() { missing_before_ = next_ = previous_--; }

bool TokenReader::expect(TokenKind kind) {
  if (accept(kind)) return true;
  fail_expecting(kind == name ? "a name" : concat("'", spelling(kind), "'"));
  return false;
}

Token TokenReader::expect_name() {
  if (expect(name)) return *previous_;
  return {name, end_of_code, previous_->end, previous_->end, previous_->line, previous_->row};
}

bool TokenReader::expect_after_condition(TokenKind then_or_do) {
  return expect(then_or_do) || skip_to(then_or_do);
}

bool TokenReader::close_bracket(const Token& opener, TokenKind closer) {
  if (accept(closer)) return true;
  fail_expecting_closer(opener, closer);
  if (skip_to(closer)) return true;
  if (opener.row == previous_->row || !may_plan_repair()) return false;
  if (const Token& dedented = first_dedented_token(tokens_, opener); &dedented < next_) {
    propose({Repair::Kind::insert, dedented.begin, closer, opener.begin,
             bracket_error(opener, closer)});
  }
  return false;
}

bool TokenReader::close_block(const Token& opener, TokenKind closer) {
  if (accept(closer)) {
    closed_blocks_.push_back({&opener, previous_});
    return true;
  }
  missing_before_ = next_;
  if (!may_plan_repair()) return false;
  const Token& culprit = *likely_unclosed({&opener, next_}).opener;
  blamed_openers_.insert(&culprit);
  const SyntaxError error = block_error(opener, culprit);
  fail(error.span, error.message);
  const Token& dedented = first_dedented_token(tokens_, culprit);
  if (&dedented < next_) {
    propose({Repair::Kind::insert, dedented.begin, culprit.kind == kw_repeat ? kw_until : kw_end,
             culprit.begin, error});
  } else if (&dedented > next_ && !next_->is_inserted()) {
    // The block goes on by its indentation, so the `else` or bracket that ended it is a stray.
    propose({Repair::Kind::remove, next_->begin, next_->kind, culprit.begin, error});
  }
  return false;
}

// Passes over stray tokens, such as the `=1` of `if a=1 then`, if the wanted one follows soon on
// the same line.
bool TokenReader::skip_to(TokenKind kind) {
  constexpr ptrdiff_t farthest = 32;
  const Token* limit = next_ + std::min(farthest, last_ - next_);
  int depth = 0;
  for (const Token* token = next_; token != limit && token->row == previous_->row; ++token) {
    if (token->kind == kind && depth == 0) {
      next_ = token;
      take();
      return true;
    }
    if (is_statement_keyword(token->kind)) break;
    if (is_opening_bracket(token->kind)) ++depth;
    if (is_closing_bracket(token->kind) && depth > 0) --depth;
  }
  return false;
}

// A stray token ends each of the blocks around it, and only the first proposal to remove it counts.
void TokenReader::propose(Repair repair) {
  const auto removes_it = [&](const Repair& other) {
    return other.kind == Repair::Kind::remove && other.offset == repair.offset;
  };
  if (std::none_of(repairs_.begin(), repairs_.end(), removes_it)) {
    repairs_.push_back(std::move(repair));
  }
}

std::vector<Repair> TokenReader::finish(Tree& tree) {
  constexpr size_t most_tolerated = 20;
  tree.tolerated.resize(std::min(tokens_.tolerated.size(), most_tolerated));
  std::partial_sort_copy(tokens_.tolerated.begin(), tokens_.tolerated.end(), tree.tolerated.begin(),
                         tree.tolerated.end(), [](const SyntaxError& a, const SyntaxError& b) {
                           return a.span.begin < b.span.begin;
                         });
  tree.errors = std::move(errors_);
  tree.tokens = std::move(tokens_.list);
  tree.comments = std::move(tokens_.comments);
  return std::move(repairs_);
}

void TokenReader::tolerate(Span span, std::string message) {
  tokens_.tolerated.push_back({span, std::move(message)});
}

void TokenReader::fail(Span span, std::string message) {
  // Whatever the parser makes of an invalid token, the lexer knows better what is wrong.
  if (sees(invalid)) span = next_->span();
  if (is_full() || !lines_with_errors_.insert(span.line).second) return;
  if (sees(invalid)) {
    message = tokens_.problems[next_->value];
  } else if (const std::string_view pasted = pasted_character_nearby(); !pasted.empty()) {
    message += concat("; the code here has ", pasted, ", which needs retyping");
  }
  errors_.push_back({span, std::move(message)});
}

void TokenReader::fail_fatally(Span span, std::string message) {
  fail(span, std::move(message));
  has_given_up_ = true;
  missing_before_ = next_ = last_;
}

// Notes that something is missing before the next token. Returns whether that deserves an error.
bool TokenReader::note_missing() {
  return std::exchange(missing_before_, next_) != next_ && !next_->is_inserted() && !is_full();
}

void TokenReader::fail_expecting(std::string_view what) {
  if (!note_missing()) return;
  SyntaxError error = expectation_error(what);
  fail(error.span, std::move(error.message));
}

void TokenReader::fail_expecting_closer(const Token& opener, TokenKind closer) {
  if (!note_missing()) return;
  SyntaxError error = bracket_error(opener, closer);
  fail(error.span, std::move(error.message));
}

void TokenReader::fail_unexpected() {
  if (next_ == missing_before_ || is_full()) return;
  if (sees(kw_end)) {
    fail_surplus_end();
  } else if (sees(hash) && kind_after_next() == name && text(next_[1]) == "include") {
    fail(next_->span(), "#include works only on a line of its own, and not in an included file");
  } else {
    fail(next_->span(), concat("unexpected ", quote(*next_), operator_hint()));
  }
}

void TokenReader::fail_incomplete_statement(const Token& first) {
  if (next_ == missing_before_ || is_full()) return;
  const bool is_one_word = &first == previous_ && !lines_with_errors_.contains(first.line);
  if (const auto keyword = is_one_word ? closest_name(text(first), keywords()) : std::nullopt) {
    fail(first.span(), concat("unexpected ", quote(first), "; did you mean '", *keyword, "'?"));
  } else if (sees(equal)) {
    fail(next_->span(), "unexpected '=='; did you mean '='?");
  } else {
    fail_expecting("an assignment or a call");
  }
}

// If the next token is on another line, the error belongs at the end of the unfinished one.
SyntaxError TokenReader::expectation_error(std::string_view what) const {
  const Span line_end{previous_->end, previous_->end, previous_->line};
  return {sees(end_of_code) || at_line_start() ? line_end : next_->span(),
          concat("expected ", what, " before ", quote(*next_), operator_hint())};
}

SyntaxError TokenReader::bracket_error(const Token& opener, TokenKind closer) const {
  if (sees(end_of_code)) {
    return {opener.span(), concat("this ", quote(opener), " has no '", spelling(closer), "'")};
  }
  const bool is_far = opener.line != previous_->line;
  return expectation_error(
      concat(closer == close_brace ? "',' or '" : "'", spelling(closer), "'",
             is_far ? concat(" for the ", quote(opener), " on ", line_of(opener)) : ""));
}

// Returns the token's text in quotes, as UTF-8.
std::string TokenReader::quote(const Token& token) const {
  constexpr size_t longest = 40;
  if (token.kind == end_of_code) return "the end of the code";
  if (token.kind == string) return "a string";
  return concat("'", p8scii_to_utf8(text(token).substr(0, longest)), "'");
}

std::string TokenReader::line_of(const Token& token) const {
  const Place place = source_.place(token.line);
  const bool same_file = place.file == source_.place(previous_->line).file;
  return concat("line ", place.line, same_file ? "" : " of " + place.file);
}

std::string_view TokenReader::pasted_character_nearby() const {
  const Token* token = previous_;
  while (token != &tokens_.list.front() && token[-1].line == previous_->line) --token;
  for (; token != last_ && token->kind != invalid && token->line <= next_->line; ++token) {
    if (token->kind != name) continue;
    if (const auto pasted = pasted_character(text(*token)); !pasted.empty()) return pasted;
  }
  return {};
}

// Recognises the operators of other languages, such as `&&` and `++`.
std::string TokenReader::operator_hint() const {
  const auto doubled = [this](TokenKind kind) {
    return sees(kind) && (previous_->kind == kind || kind_after_next() == kind);
  };
  if (doubled(ampersand)) return "; did you mean 'and'?";
  if (doubled(bar)) return "; did you mean 'or'?";
  if (doubled(plus)) return "; did you mean '+= 1'?";
  const bool follows_operand = previous_->kind == name || previous_->kind == number ||
                               previous_->kind == close_paren ||
                               previous_->kind == TokenKind::close_bracket;
  if (sees(assign) && follows_operand) return "; did you mean '=='?";
  return {};
}

// A block that lacks its `end` takes that of the block around it, and so on outwards, so the parser
// finds the outermost one unclosed. This looks inside that block for one whose `end` is indented
// less than its opener, which is more likely to be the culprit.
TokenReader::BlockTokens TokenReader::likely_unclosed(BlockTokens unclosed) const {
  const int outer_indentation = indentation(*unclosed.opener);
  for (const BlockTokens& block : closed_blocks_) {
    if (block.opener <= unclosed.opener || block.closer >= unclosed.closer) continue;
    if (!starts_line(block.closer) || blamed_openers_.contains(block.opener)) continue;
    const int closer_indentation = indentation(*block.closer);
    if (closer_indentation > outer_indentation) continue;
    const bool is_else_if = block.opener[-1].kind == kw_else && !starts_line(block.opener);
    if (is_else_if || indentation(*block.opener) > closer_indentation) {
      return likely_unclosed(block);
    }
  }
  return unclosed;
}

SyntaxError TokenReader::block_error(const Token& opener, const Token& culprit) const {
  std::string message =
      concat("this ", quote(culprit), " has no ", culprit.kind == kw_repeat ? "'until'" : "'end'");
  if (culprit.kind == kw_if && &culprit != &tokens_.list.front() &&
      (&culprit)[-1].kind == kw_else && !starts_line(&culprit)) {
    message += "; did you mean 'elseif'?";
  } else if (&culprit != &opener) {
    message += ", to judge by the indentation";
  } else if (!sees(end_of_code)) {
    message += concat(" before the ", quote(*next_), " on line ", source_.place(next_->line).line);
  }
  return {culprit.span(), std::move(message)};
}

void TokenReader::fail_surplus_end() {
  std::string message = "this 'end' has nothing to close";
  if (suspect_shorthand_ != nullptr) {
    const Token& keyword = *suspect_shorthand_;
    message += concat("; the ", quote(keyword), " on ", line_of(keyword), " has no ",
                      keyword.kind == kw_if ? "'then'" : "'do'", ", so it takes no 'end'");
  } else if (!closed_blocks_.empty()) {
    const BlockTokens& block = closed_blocks_.back();
    if (starts_line(block.closer) && indentation(*block.closer) > indentation(*block.opener)) {
      message += concat("; the ", quote(*block.opener), " on ", line_of(*block.opener),
                        " has already ended on ", line_of(*block.closer));
    }
  }
  fail(next_->span(), std::move(message));
}

}  // namespace cantrip::lang
