#include "lang/token_reader.h"

#include <algorithm>

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/suggest.h"

namespace cantrip::syntax {

using enum TokenKind;

namespace {

bool starts_line(const Token* token) { return token->row > token[-1].row; }

}  // namespace

TokenReader::TokenReader(const Source& source, LexOptions options)
    : source_(source),
      tokens_(lex(source.text, options)),
      next_(&tokens_.list.front()),
      previous_(next_),
      last_(&tokens_.list.back()) {}

const Token& TokenReader::expect(TokenKind kind) {
  if (!sees(kind)) fail_expecting(kind == name ? "a name" : concat("'", spelling(kind), "'"));
  return take();
}

void TokenReader::close_bracket(const Token& opener, TokenKind closer) {
  if (accept(closer) || error_) return;
  if (sees(end_of_code)) {
    fail(opener.begin, concat("this ", quote(opener), " has no '", spelling(closer), "'"));
    return;
  }
  const bool is_far = opener.line != previous_->line;
  fail_expecting(concat(closer == close_brace ? "',' or '" : "'", spelling(closer), "'",
                        is_far ? concat(" for the ", quote(opener), " on ", line_of(opener)) : ""));
}

void TokenReader::close_block(const Token& opener, TokenKind closer) {
  if (accept(closer)) {
    closed_blocks_.push_back({&opener, previous_});
  } else if (!error_) {
    fail_unclosed(opener);
  }
}

void TokenReader::tolerate(int offset, std::string message) {
  tokens_.tolerated.push_back({offset, std::move(message)});
}

std::vector<Error> TokenReader::tolerated() const {
  constexpr size_t most_reported = 20;
  std::vector<Tolerated> first(std::min(tokens_.tolerated.size(), most_reported));
  std::partial_sort_copy(
      tokens_.tolerated.begin(), tokens_.tolerated.end(), first.begin(), first.end(),
      [](const Tolerated& a, const Tolerated& b) { return a.offset < b.offset; });
  std::vector<Error> errors;
  errors.reserve(first.size());
  for (const Tolerated& each : first) errors.push_back(source_.error_at(each.offset, each.message));
  return errors;
}

void TokenReader::fail(int offset, std::string message) {
  if (error_) return;
  if (const std::string_view pasted = pasted_character_nearby(); !pasted.empty()) {
    message += concat("; the code here has ", pasted, ", which needs retyping");
  }
  // Whatever the grammar makes of an invalid token, the lexer knows better what is wrong.
  error_ = sees(invalid) ? source_.error_at(next_->begin, tokens_.problem)
                         : source_.error_at(offset, std::move(message));
  next_ = last_;
  tokens_.list.back().kind = end_of_code;
}

void TokenReader::fail_expecting(std::string_view what) {
  if (error_) return;
  // What is missing belongs on the line that has been left unfinished.
  const int offset = sees(end_of_code) || at_line_start() ? previous_->end : next_->begin;
  fail(offset, concat("expected ", what, " before ", quote(*next_), habit_from_other_languages()));
}

void TokenReader::fail_unexpected() {
  if (sees(kw_end)) {
    fail_surplus_end();
  } else if (sees(hash) && kind_after_next() == name && text(next_[1]) == "include") {
    fail(next_->begin, "#include works only on a line of its own, and not in an included file");
  } else {
    fail(next_->begin, concat("unexpected ", quote(*next_), habit_from_other_languages()));
  }
}

void TokenReader::fail_incomplete_statement(const Token& first) {
  if (error_) return;
  const auto keyword = &first == previous_ ? closest_name(text(first), keywords()) : std::nullopt;
  if (keyword) {
    fail(first.begin, concat("unexpected ", quote(first), "; did you mean '", *keyword, "'?"));
  } else if (sees(equal)) {
    fail(next_->begin, "unexpected '=='; did you mean '='?");
  } else {
    fail_expecting("an assignment or a call");
  }
}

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
  for (const Token& token : tokens_.list) {
    if (token.kind != name || token.line < previous_->line || token.line > next_->line) continue;
    if (const auto pasted = pasted_character(text(token)); !pasted.empty()) return pasted;
  }
  return {};
}

std::string TokenReader::habit_from_other_languages() const {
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

// A block that lacks its `end` takes that of the block around it, and so on outwards. The theft
// shows as an `end` that is indented like the outer block.
TokenReader::Block TokenReader::likely_unclosed(Block unclosed) const {
  const int outer_indentation = indentation(*unclosed.opener);
  for (const Block& block : closed_blocks_) {
    if (block.opener <= unclosed.opener || block.closer >= unclosed.closer) continue;
    if (!starts_line(block.closer)) continue;
    const int closer_indentation = indentation(*block.closer);
    if (closer_indentation > outer_indentation) continue;
    const bool is_else_if = block.opener[-1].kind == kw_else && !starts_line(block.opener);
    if (is_else_if || indentation(*block.opener) > closer_indentation) {
      return likely_unclosed(block);
    }
  }
  return unclosed;
}

void TokenReader::fail_unclosed(const Token& opener) {
  const Token* culprit = likely_unclosed({&opener, next_}).opener;
  std::string message = concat("this ", quote(*culprit), " has no ",
                               culprit->kind == kw_repeat ? "'until'" : "'end'");
  if (culprit->kind == kw_if && culprit != &tokens_.list.front() && culprit[-1].kind == kw_else &&
      !starts_line(culprit)) {
    message += "; did you mean 'elseif'?";
  } else if (culprit != &opener) {
    message += ", to judge by the indentation";
  } else if (!sees(end_of_code)) {
    message += concat(" before the ", quote(*next_), " on line ", source_.place(next_->line).line);
  }
  fail(culprit->begin, std::move(message));
}

void TokenReader::fail_surplus_end() {
  std::string message = "this 'end' has nothing to close";
  if (doubtful_short_form_ != nullptr) {
    const Token& keyword = *doubtful_short_form_;
    message += concat("; the ", quote(keyword), " on ", line_of(keyword), " has no ",
                      keyword.kind == kw_if ? "'then'" : "'do'", ", so it takes no 'end'");
  } else if (!closed_blocks_.empty()) {
    const Block& block = closed_blocks_.back();
    if (starts_line(block.closer) && indentation(*block.closer) > indentation(*block.opener)) {
      message += concat("; the ", quote(*block.opener), " on ", line_of(*block.opener),
                        " has already ended on ", line_of(*block.closer));
    }
  }
  fail(next_->begin, std::move(message));
}

}  // namespace cantrip::syntax
