#include "lang/token_count.h"

#include <algorithm>

#include "base/p8scii.h"
#include "base/text.h"
#include "lang/lexer.h"

namespace cantrip::lang {
namespace {

using enum TokenKind;

bool is_one_of(TokenKind kind, std::initializer_list<TokenKind> kinds) {
  return std::find(kinds.begin(), kinds.end(), kind) != kinds.end();
}

// Whether the token is the `-` or `~` directly before a numeral, which PICO-8 counts as part of it.
// Unverified: the list of the tokens after which it is an operator instead.
bool is_sign(const std::vector<Token>& tokens, size_t index) {
  const Token& token = tokens[index];
  if (token.kind != minus && token.kind != tilde) return false;
  const Token& next = tokens[index + 1];
  if (next.kind != number || next.begin != token.end) return false;
  return index == 0 ||
         !is_one_of(tokens[index - 1].kind, {name, number, string, close_paren, close_bracket,
                                             close_brace, semicolon, kw_end});
}

}  // namespace

TokenCounter::TokenCounter(std::string_view code) {
  const std::vector<Token> tokens = lex(code).list;
  for (size_t index = 0; !is_one_of(tokens[index].kind, {end_of_code, invalid}); ++index) {
    const bool is_free =
        is_one_of(tokens[index].kind, {comma, dot, colon, double_colon, semicolon, close_paren,
                                       close_bracket, close_brace, kw_end, kw_local});
    if (!is_free && !is_sign(tokens, index)) offsets_.push_back(tokens[index].begin);
  }
}

int TokenCounter::count(Span span) const {
  return static_cast<int>(std::lower_bound(offsets_.begin(), offsets_.end(), span.end) -
                          std::lower_bound(offsets_.begin(), offsets_.end(), span.begin));
}

int count_tokens(std::string_view code) { return TokenCounter(code).total(); }

std::vector<FileSize> sizes_by_file(const Source& source) {
  const TokenCounter tokens(source.text);
  std::vector<FileSize> sizes;
  std::string_view rest = source.text;
  const auto position = [&] { return static_cast<int>(source.text.size() - rest.size()); };
  for (auto origin = source.origins.begin(); origin != source.origins.end(); ++origin) {
    const int begin = position();
    if (const auto next = origin + 1; next != source.origins.end()) {
      for (int line = origin->first_line; line < next->first_line; ++line) take_line(rest);
    } else {
      rest = {};
    }
    auto size = std::find_if(sizes.begin(), sizes.end(),
                             [&](const FileSize& each) { return each.file == origin->place.file; });
    if (size == sizes.end()) size = sizes.insert(size, {origin->place.file});
    size->tokens += tokens.count({begin, position()});
    size->characters += position() - begin;
  }
  return sizes;
}

std::vector<TabSize> sizes_by_tab(const Source& source, const TokenCounter& tokens) {
  const Place start = source.origins.empty() ? Place{} : source.origins.front().place;
  std::vector<TabSize> tabs{{.place = start, .span = {0, 0, 1}}};
  int title_line = 1;
  std::string_view rest = source.text;
  const auto position = [&] { return static_cast<int>(source.text.size() - rest.size()); };
  for (int number = 1; !rest.empty(); ++number) {
    const int begin = position();
    const std::string_view line = trim(take_line(rest));
    const bool is_title = number == title_line && line.starts_with("--");
    if ((line == "-->8" || is_title) && source.place(number).file == start.file) {
      if (line == "-->8") {
        tabs.push_back({.place = source.place(number), .span = {begin, begin, number}});
        title_line = number + 1;
      } else if (const size_t text = line.find_first_not_of("-[ \t"); text != line.npos) {
        tabs.back().name = source.typed.to_utf8(line.substr(text));
      }
    }
    tabs.back().span.end = position();
  }
  for (TabSize& tab : tabs) tab.tokens = tokens.count(tab.span);
  return tabs;
}

std::vector<FunctionSize> sizes_by_function(const Source& source, const Tree& tree) {
  const TokenCounter tokens(source.text);
  std::vector<FunctionSize> sizes;
  int covered_to = 0;
  for (const Function* function : tree.every<Function>()) {
    const Span& span = function->span;
    if (function == tree.main || (function->name.empty() && span.begin < covered_to)) continue;
    covered_to = std::max(covered_to, span.end);
    sizes.push_back({p8scii_to_utf8(function->name), source.place(span.line), tokens.count(span)});
  }
  return sizes;
}

}  // namespace cantrip::lang
