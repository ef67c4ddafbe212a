#include "studio/code/syntax_colors.h"

#include <algorithm>

#include "api/api.h"
#include "base/text.h"

namespace cantrip::studio {
namespace {

paint::Color color_of(const lang::Token& token, std::string_view code,
                      const std::unordered_set<std::string>& function_names) {
  using enum lang::TokenKind;
  const lang::TokenKind kind = token.kind;
  if (kind == number || kind == kw_true || kind == kw_false || kind == kw_nil) return paint::sky;
  if (kind >= kw_and && kind <= kw_while) return paint::pink;
  if (kind == string || kind == invalid) return paint::peach;
  if (kind == question) return paint::lime;
  if (kind != name) return paint::grey;
  const char before = token.begin > 0 ? code[token.begin - 1] : ' ';
  const bool is_field =
      before == ':' || (before == '.' && !code.substr(0, token.begin).ends_with(".."));
  if (function_names.contains(std::string(token.text(code)))) return paint::cream;
  return !is_field && api::find_api(token.text(code)) != nullptr ? paint::lime : paint::white;
}

}  // namespace

std::vector<paint::Color> SyntaxColors::of_line(
    std::string_view code, int begin, int end,
    const std::unordered_set<std::string>& function_names) const {
  const bool is_include = trim(code.substr(begin, end - begin)).starts_with("#include");
  // Whatever is not part of a token is blank, or a comment.
  std::vector<paint::Color> colors(end - begin, is_include ? paint::orange : paint::tan);
  if (is_include) return colors;
  auto token = std::partition_point(tokens_.list.begin(), tokens_.list.end(),
                                    [begin](const lang::Token& each) { return each.end <= begin; });
  for (; token != tokens_.list.end() && token->begin < end; ++token) {
    std::fill(colors.begin() + (std::max(token->begin, begin) - begin),
              colors.begin() + (std::min(token->end, end) - begin),
              color_of(*token, code, function_names));
  }
  return colors;
}

}  // namespace cantrip::studio
