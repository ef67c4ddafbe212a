#include "lang/repair.h"

#include <algorithm>
#include <utility>

namespace cantrip::lang {

using enum TokenKind;

const Token& first_dedented_token(const Tokens& tokens, const Token& opener) {
  const int own = tokens.indentations[opener.row];
  const Token* token = &opener + 1;
  for (; token->kind != end_of_code; ++token) {
    const int indentation = tokens.indentations[token->row];
    if (token->row == token[-1].row || indentation > own) continue;
    const bool is_branch = token->kind == kw_else || token->kind == kw_elseif;
    if (opener.kind != kw_if || !is_branch || indentation < own) break;
  }
  return *token;
}

void apply_repairs(std::vector<Token>& tokens, std::vector<Repair> repairs) {
  // Of several constructs that end at one place, the innermost is closed first.
  std::sort(repairs.begin(), repairs.end(), [](const Repair& a, const Repair& b) {
    return std::pair(a.offset, b.opener) < std::pair(b.offset, a.opener);
  });
  std::vector<Token> repaired;
  auto repair = repairs.begin();
  for (const Token& token : tokens) {
    // An inserted token has no width. It counts as the last one of the row before it.
    const auto insert = [&](TokenKind kind) {
      const Token& before = repaired.back();
      repaired.push_back({kind, end_of_code, token.begin, token.begin, before.line, before.row});
    };
    bool is_removed = false;
    for (; repair != repairs.end() && repair->offset <= token.begin; ++repair) {
      if (repair->kind == Repair::Kind::remove) {
        is_removed = token.kind != end_of_code;
        continue;
      }
      insert(repair->closer);
      if (repair->closer == kw_until) insert(kw_true);
    }
    if (!is_removed) repaired.push_back(token);
  }
  tokens = std::move(repaired);
}

}  // namespace cantrip::lang
