#include "session/download/loaded_ids.h"

#include <set>

#include "base/text.h"
#include "cart/names.h"
#include "lang/parser.h"

namespace cantrip::session {
namespace {

std::optional<std::string> id_in(std::string_view text) {
  if (!text.starts_with('#')) return std::nullopt;
  std::string id = to_lower(text.substr(1));
  return cart::is_download_id(id) ? std::optional(id) : std::nullopt;
}

// Strings such as "#1" and "#ff004d" are more often ranks and colours.
bool is_likely_id(const std::string& id) {
  return id.find_first_not_of("0123456789abcdef") != std::string::npos;
}

}  // namespace

std::vector<LoadedId> loaded_ids(const Source& source) {
  const lang::Tree tree = lang::parse_with_recovery(source);
  std::vector<LoadedId> ids;
  std::set<std::string> seen;
  std::set<const lang::Expression*> not_names;
  bool has_computed_name = false;
  for (const lang::Call* call : tree.every<lang::Call>()) {
    const auto* callee = call->callee->as<lang::Name>();
    if (callee == nullptr || call->method != nullptr || call->arguments.empty()) continue;
    if (callee->name == "print" || callee->name == "printh") not_names.insert(call->arguments[0]);
    if (callee->name != "load") continue;
    const auto* name = call->arguments[0]->as<lang::String>();
    if (name == nullptr) {
      has_computed_name = true;
    } else if (const auto id = id_in(name->value); id && seen.insert(*id).second) {
      ids.push_back({*id});
    }
  }
  if (!has_computed_name) return ids;

  for (const lang::Binary* binary : tree.every<lang::Binary>()) {
    if (binary->op == lang::BinaryOperator::concat) not_names.insert({binary->left, binary->right});
  }
  for (const lang::String* string : tree.every<lang::String>()) {
    if (not_names.contains(string)) continue;
    // A string may be a list for split().
    const std::string lines = replace_all(string->value, ",", "\n");
    for (std::string_view rest = lines; !rest.empty();) {
      const std::optional<std::string> id = id_in(take_line(rest));
      if (id && is_likely_id(*id) && seen.insert(*id).second) ids.push_back({*id, true});
    }
  }
  return ids;
}

}  // namespace cantrip::session
