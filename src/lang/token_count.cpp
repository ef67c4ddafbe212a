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

// Returns where each token begins that counts towards the limit.
std::vector<int> counted_offsets(std::string_view code) {
  const std::vector<Token> tokens = lex(code).list;
  std::vector<int> offsets;
  for (size_t index = 0; !is_one_of(tokens[index].kind, {end_of_code, invalid}); ++index) {
    const bool is_free =
        is_one_of(tokens[index].kind, {comma, dot, colon, double_colon, semicolon, close_paren,
                                       close_bracket, close_brace, kw_end, kw_local});
    if (!is_free && !is_sign(tokens, index)) offsets.push_back(tokens[index].begin);
  }
  return offsets;
}

int count_between(const std::vector<int>& offsets, int begin, int end) {
  return static_cast<int>(std::lower_bound(offsets.begin(), offsets.end(), end) -
                          std::lower_bound(offsets.begin(), offsets.end(), begin));
}

}  // namespace

int count_tokens(std::string_view code) { return static_cast<int>(counted_offsets(code).size()); }

std::vector<FileSize> sizes_by_file(const Source& source) {
  const std::vector<int> offsets = counted_offsets(source.text);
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
    size->tokens += count_between(offsets, begin, position());
    size->characters += position() - begin;
  }
  return sizes;
}

std::vector<FunctionSize> sizes_by_function(const Source& source, const Tree& tree) {
  const std::vector<int> offsets = counted_offsets(source.text);
  std::vector<FunctionSize> sizes;
  int covered_to = 0;
  for (const Function* function : tree.every<Function>()) {
    const Span& span = function->span;
    if (function == tree.main || (function->name.empty() && span.begin < covered_to)) continue;
    covered_to = std::max(covered_to, span.end);
    sizes.push_back({p8scii_to_utf8(function->name), source.place(span.line),
                     count_between(offsets, span.begin, span.end)});
  }
  return sizes;
}

}  // namespace cantrip::lang
