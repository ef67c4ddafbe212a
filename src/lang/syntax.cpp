#include "lang/syntax.h"

#include <algorithm>

namespace cantrip::lang {

std::string dotted_name(const Expression& expression) {
  if (const Name* name = expression.as<Name>()) return name->name;
  const Index* index = expression.as<Index>();
  const String* key = index != nullptr ? index->key->as<String>() : nullptr;
  if (key == nullptr) return {};
  std::string path = dotted_name(*index->object);
  if (!path.empty()) path += '.';
  path += key->value;
  return path;
}

const Token& Tree::token_from(int offset) const {
  return *std::partition_point(tokens.begin(), std::prev(tokens.end()),
                               [offset](const Token& token) { return token.begin < offset; });
}

}  // namespace cantrip::lang
