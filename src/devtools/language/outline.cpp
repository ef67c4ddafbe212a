#include <algorithm>
#include <unordered_set>

#include "base/concat.h"
#include "devtools/language/features.h"
#include "session/format_text.h"

namespace cantrip::devtools::language {
namespace {

// Returns the tabs of a file, or none if it is not divided into any.
std::vector<lang::TabSize> tabs_of(const Analysis& analysis, const std::string& file) {
  std::vector<lang::TabSize> tabs = lang::sizes_by_tab(analysis.source(), analysis.tokens());
  if (tabs.size() == 1 || tabs.front().place.file != file) tabs.clear();
  return tabs;
}

std::vector<OutlineItem> tab_items(const Analysis& analysis, const std::string& file) {
  std::vector<OutlineItem> items;
  for (const lang::TabSize& tab : tabs_of(analysis, file)) {
    const Position start{tab.place.line - 1, 0};
    if (!items.empty() && items.back().range.begin < start) {
      items.back().range.end = analysis.location_of(Place{file, start.line}).range.end;
    }
    items.push_back({concat("tab ", items.size(), tab.name.empty() ? "" : ": ", tab.name),
                     NameKind::tab,
                     describe_tokens(tab.tokens),
                     {start, start},
                     {start, start}});
  }
  if (items.empty()) return items;
  // The last line of code may be an #include, which has no offset.
  Position& end = items.back().range.end;
  const auto size = static_cast<int>(analysis.source().text.size());
  const Location last = analysis.location_of(lang::Span{size, size});
  if (last.file == file) end = std::max(end, last.range.end);
  for (const Program::Include& include : analysis.program().includes) {
    end = std::max(end, analysis.location_of(include.line).range.end);
  }
  return items;
}

// Returns the functions that have names, and the variables that the top level defines.
std::vector<OutlineItem> definition_items(const Analysis& analysis, const std::string& file) {
  std::vector<OutlineItem> items;
  std::unordered_set<const lang::Symbol*> listed;
  for (const lang::Reference& reference : analysis.index().references()) {
    const lang::Symbol& symbol = *reference.symbol;
    const lang::Function* function = function_of(&reference);
    const bool is_variable = reference.value != nullptr &&
                             symbol.kind != lang::Symbol::Kind::field &&
                             reference.function == analysis.tree().main;
    if (symbol.name.empty() ||
        (function == nullptr && !(is_variable && listed.insert(&symbol).second))) {
      continue;
    }
    const Location name = analysis.location_of(reference.span);
    if (name.file != file) continue;
    OutlineItem item{analysis.to_utf8(symbol.name), NameKind::variable, {}, name.range, name.range};
    if (function != nullptr) {
      item.kind = NameKind::function;
      item.detail = describe_tokens(analysis.tokens().count(function->span));
      if (!function->name.empty()) item.name = analysis.to_utf8(function->name);
    }
    const Location value = analysis.location_of(reference.value->span);
    if (value.file == file && (function != nullptr || reference.value->kind == lang::Kind::table)) {
      item.range = {std::min(name.range.begin, value.range.begin),
                    std::max(name.range.end, value.range.end)};
    }
    items.push_back(std::move(item));
  }
  return items;
}

}  // namespace

std::vector<OutlineItem> outline_of(const Analysis& analysis, const std::string& file) {
  std::vector<OutlineItem> flat = tab_items(analysis, file);
  for (OutlineItem& item : definition_items(analysis, file)) flat.push_back(std::move(item));
  std::stable_sort(flat.begin(), flat.end(), [](const OutlineItem& a, const OutlineItem& b) {
    return a.range.begin < b.range.begin;
  });
  std::vector<OutlineItem> outline;
  for (OutlineItem& item : flat) {
    std::vector<OutlineItem>* siblings = &outline;
    for (int depth = 0; depth < lang::max_nesting && !siblings->empty() &&
                        item.range.end <= siblings->back().range.end;
         ++depth) {
      siblings = &siblings->back().children;
    }
    siblings->push_back(std::move(item));
  }
  return outline;
}

std::vector<Note> token_notes(const Analysis& analysis, const std::string& file) {
  std::vector<Note> notes;
  // Tests have no limits.
  if (is_test_file(analysis.program().cart.name)) return notes;
  const auto add = [&](const Place& line, std::string text) {
    notes.push_back({analysis.location_of(line).range.end, std::move(text)});
  };
  int number = 0;
  for (const lang::TabSize& tab : tabs_of(analysis, file)) {
    add(tab.place, session::format_text("tab {}: {}", number++, describe_tokens(tab.tokens)));
  }
  for (const lang::Function* function : analysis.tree().every<lang::Function>()) {
    const Place place = analysis.source().place(function->span.line);
    if (function->name.empty() || place.file != file) continue;
    add(place, describe_tokens(analysis.tokens().count(function->span)));
  }
  add(analysis.heading_of(file),
      session::format_text("cart: {} of {} tokens, {} of {} characters", analysis.tokens().total(),
                           lang::token_limit, analysis.source().text.size(),
                           lang::character_limit));
  return notes;
}

ProgramSummary summarize_program(const Analysis& analysis, const std::string& file) {
  const std::string& path = analysis.program().cart.name;
  ProgramSummary summary{path, is_test_file(path), analysis.tokens().total(),
                         static_cast<int>(analysis.source().text.size())};
  if (!summary.is_test) return summary;
  for (const lang::Call* call : analysis.tree().every<lang::Call>()) {
    const auto* callee = call->callee->as<lang::Name>();
    if (callee == nullptr || callee->name != "test" || call->arguments.size() != 2) continue;
    const auto* name = call->arguments[0]->as<lang::String>();
    const Location at = analysis.location_of(call->span);
    if (name == nullptr || at.file != file) continue;
    summary.tests.push_back({analysis.to_utf8(name->value), at.range});
  }
  return summary;
}

std::string describe_tokens(int count) { return concat(count, count == 1 ? " token" : " tokens"); }

}  // namespace cantrip::devtools::language
