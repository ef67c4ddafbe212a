#include "devtools/language/analysis.h"

#include <algorithm>

#include "base/text.h"
#include "devtools/writing/check.h"
#include "lang/parser.h"

namespace cantrip::devtools::language {

Analysis::Analysis(Program program)
    : program_(std::move(program)),
      tree_(lang::parse_with_recovery(source())),
      index_(tree_),
      map_(source(), {program_.texts.begin(), program_.texts.end()}),
      tokens_(source().text) {
  for (const lang::Reference& reference : index_.references()) {
    if (reference.value != nullptr && reference.value->kind == lang::Kind::table) {
      table_owners_[reference.value] = reference.symbol;
    }
    const lang::Function* method = reference.object != nullptr ? function_of(&reference) : nullptr;
    if (method != nullptr && !method->parameters.empty()) {
      const lang::Local* first = method->parameters.front();
      if (first->name == "self" || first->name == "this") {
        self_owners_[first] = owner_of(reference.object);
      }
    }
  }
  for (const auto& [file, text] : program_.texts) {
    std::vector<std::string_view>& lines = lines_[file];
    for (std::string_view rest = text; !rest.empty();) lines.push_back(take_line(rest));
  }
}

const std::vector<lang::Warning>& Analysis::warnings() const {
  if (!warnings_) warnings_ = find_warnings(program_.cart, tree_, index_);
  return *warnings_;
}

std::optional<int> Analysis::offset_of(const std::string& file, Position position) const {
  return map_.offset_of({{file, position.line + 1}, position.column});
}

Location Analysis::location_of(lang::Span span) const {
  const auto position = [](const lang::FilePosition& at) {
    return Position{std::max(at.place.line - 1, 0), at.column};
  };
  lang::FilePosition begin = map_.position_of(span.begin);
  const lang::FilePosition end = map_.position_of(span.end);
  const Position first = position(begin);
  const Position last = end.place.file == begin.place.file ? std::max(position(end), first) : first;
  return {std::move(begin.place.file), {first, last}};
}

Location Analysis::location_of(const Place& line) const {
  const int index = (line.line > 0 ? line : heading_of(line.file)).line - 1;
  const auto lines = lines_.find(line.file);
  const bool is_known = lines != lines_.end() && index < std::ssize(lines->second);
  const std::string_view text = is_known ? lines->second[index] : "";
  const auto indentation = static_cast<int>(std::min(text.find_first_not_of(" \t"), text.size()));
  return {line.file, {{index, indentation}, {index, count_columns(text)}}};
}

Place Analysis::heading_of(const std::string& file) const {
  for (const Source::Origin& origin : source().origins) {
    if (origin.place.file == file) return {file, std::max(origin.place.line - 1, 1)};
  }
  return {file, 1};
}

std::string_view Analysis::code(lang::Span span) const {
  return std::string_view(source().text).substr(span.begin, span.end - span.begin);
}

lang::Span Analysis::line_around(int offset) const {
  const std::string& text = source().text;
  const size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  return {static_cast<int>(begin),
          static_cast<int>(std::min(text.find('\n', offset), text.size()))};
}

bool Analysis::is_in_text(int cursor) const {
  const auto last_before = [cursor](const auto& spans) {
    const auto next = std::partition_point(spans.begin(), spans.end(),
                                           [&](const auto& each) { return each.begin < cursor; });
    return next == spans.begin() ? nullptr : &next[-1];
  };
  if (const lang::Span* comment = last_before(tree_.comments)) {
    const bool is_closed = code(*comment).starts_with("--[") && code(*comment).ends_with(']');
    if (cursor < comment->end + (is_closed ? 0 : 1)) return true;
  }
  // A string that is not closed yet is an invalid token.
  const lang::Token* token = last_before(tree_.tokens);
  return token != nullptr && ((token->kind == lang::TokenKind::string && cursor < token->end) ||
                              (token->kind == lang::TokenKind::invalid && cursor <= token->end));
}

const lang::Token* Analysis::token_before(int offset) const {
  const auto next = std::partition_point(tree_.tokens.begin(), tree_.tokens.end() - 1,
                                         [&](const auto& each) { return each.end <= offset; });
  return next == tree_.tokens.begin() ? nullptr : &next[-1];
}

const lang::Symbol* Analysis::owner_of(const lang::Expression* object) const {
  if (object == nullptr) return nullptr;
  if (const auto table = table_owners_.find(object); table != table_owners_.end()) {
    return table->second;
  }
  const lang::Symbol* symbol = index_.symbol_of(*object);
  const auto self = self_owners_.find(symbol != nullptr ? symbol->local : nullptr);
  return self != self_owners_.end() && self->second != nullptr ? self->second : symbol;
}

const lang::Reference* Analysis::definition_of(const lang::Reference& reference) const {
  const lang::Symbol& symbol = *reference.symbol;
  if (function_of(&reference) != nullptr) return &reference;
  if (const lang::Symbol* owner = owner_of(reference.object)) {
    for (const lang::Reference* each : symbol.references) {
      if (each->access == lang::Access::write && owner_of(each->object) == owner) return each;
    }
  }
  if (const lang::Reference* definition = symbol.definition()) return definition;
  // Under a local _ENV, a bare name is a field of that table.
  const lang::Name* name = reference.name();
  const lang::Symbol* field =
      name != nullptr && name->environment != nullptr ? index_.find_field(symbol.name) : nullptr;
  return field != nullptr ? field->definition() : nullptr;
}

const lang::Function* function_of(const lang::Reference* definition) {
  if (definition == nullptr || definition->value == nullptr) return nullptr;
  return definition->value->as<lang::Function>();
}

const api::ApiFunction* api_function_of(const lang::Symbol* symbol) {
  if (symbol == nullptr || symbol->kind != lang::Symbol::Kind::global) return nullptr;
  const api::ApiFunction* function = api::find_api(symbol->name);
  return function != nullptr && function_of(symbol->definition()) == nullptr ? function : nullptr;
}

bool is_callback(std::string_view name) {
  return std::count(api::callback_names.begin(), api::callback_names.end(), name) > 0;
}

bool is_valid_name(std::string_view text) {
  static const std::vector<std::string> keywords = lang::keywords();
  return !text.empty() && !is_digit(text.front()) &&
         std::all_of(text.begin(), text.end(), lang::is_name_character) &&
         !std::binary_search(keywords.begin(), keywords.end(), text);
}

}  // namespace cantrip::devtools::language
