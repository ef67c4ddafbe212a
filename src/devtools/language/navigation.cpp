#include <algorithm>

#include "devtools/language/features.h"

namespace cantrip::devtools::language {
namespace {

// Whether the global and the fields of this name may be one variable: the name is used under a
// local _ENV, or the table of globals is passed around as a value.
bool is_both_global_and_field(const lang::SymbolIndex& index, std::string_view name) {
  const lang::Symbol* global = index.find_global(name);
  if (global == nullptr || index.find_field(name) == nullptr) return false;
  if (api::find_api(name) != nullptr && global->definition() == nullptr) return false;
  const auto is_under_environment = [](const lang::Reference* each) {
    return each->name() != nullptr && each->name()->environment != nullptr;
  };
  return index.find_global("_ENV") != nullptr ||
         std::any_of(global->references.begin(), global->references.end(), is_under_environment);
}

}  // namespace

std::vector<Location> find_definitions(const Analysis& analysis, int cursor) {
  const lang::Reference* reference = analysis.index().reference_at(cursor);
  if (reference == nullptr) {
    for (const lang::Goto* jump : analysis.tree().every<lang::Goto>()) {
      if (jump->span.contains(cursor) && jump->target != nullptr) {
        return {analysis.location_of(jump->target->span)};
      }
    }
    return {};
  }
  const lang::Reference* best = analysis.definition_of(*reference);
  if (best == nullptr) return {};
  std::vector<Location> locations{analysis.location_of(name_span(analysis, *best))};
  // Where the code does not show which of several functions is meant, the user chooses.
  const lang::Symbol* owner = analysis.owner_of(reference->object);
  if (best == reference || (owner != nullptr && owner == analysis.owner_of(best->object))) {
    return locations;
  }
  for (const lang::Reference* each : best->symbol->references) {
    if (each != best && function_of(each) != nullptr) {
      locations.push_back(analysis.location_of(name_span(analysis, *each)));
    }
  }
  return locations;
}

std::vector<const lang::Reference*> find_mentions(const Analysis& analysis,
                                                  const lang::Symbol& symbol) {
  const lang::SymbolIndex& index = analysis.index();
  std::vector<const lang::Reference*> mentions = symbol.references;
  if (symbol.local == nullptr && is_both_global_and_field(index, symbol.name)) {
    const bool is_field = symbol.kind == lang::Symbol::Kind::field;
    const lang::Symbol* twin =
        is_field ? index.find_global(symbol.name) : index.find_field(symbol.name);
    mentions.insert(mentions.end(), twin->references.begin(), twin->references.end());
  }
  return mentions;
}

lang::Span name_span(const Analysis& analysis, const lang::Reference& mention) {
  const std::string_view name = mention.symbol->name;
  const size_t at = analysis.code(mention.span).find(name);
  if (at == std::string_view::npos) return mention.span;
  const int begin = mention.span.begin + static_cast<int>(at);
  return {begin, begin + static_cast<int>(name.size()), mention.span.line};
}

}  // namespace cantrip::devtools::language
