#include <algorithm>
#include <array>
#include <unordered_set>

#include "base/ascii.h"
#include "base/fixed_text.h"
#include "devtools/language/features.h"
#include "devtools/writing/api_reference.h"

namespace cantrip::devtools::language {
namespace {

enum Rank { closest, carts_own, built_in, unlikely };

class Completer {
 public:
  Completer(const Analysis& analysis, int cursor) : analysis_(analysis), cursor_(cursor) {}

  Completions run() {
    const std::string& text = analysis_.source().text;
    int start = cursor_;
    while (start > 0 && lang::is_name_character(text[start - 1])) --start;
    const bool is_in_numeral = start < cursor_ && is_digit(text[start]);
    if (!is_in_numeral && !analysis_.is_in_text(cursor_)) add_after(analysis_.token_before(start));
    return {analysis_.location_of(lang::Span{start, cursor_}).range, std::move(items_)};
  }

 private:
  void add_after(const lang::Token* token) {
    switch (token != nullptr ? token->kind : lang::TokenKind::semicolon) {
      case lang::TokenKind::dot:
        return add_fields(false);
      case lang::TokenKind::colon:
        return add_fields(true);
      case lang::TokenKind::kw_goto:
        return add_labels();
      case lang::TokenKind::kw_function:
        add_callbacks();
        return add_variables();
      case lang::TokenKind::kw_local:
        add("function", NameKind::keyword, closest);
        return;
      case lang::TokenKind::kw_for:
        return;
      case lang::TokenKind::number:
        // The point of `1.` has been typed, which asks for fields.
        if (token->end == cursor_) return;
        [[fallthrough]];
      default:
        add_variables();
        add_built_ins();
    }
  }

  // Returns the new item, or null if the name is hidden by one that was added before.
  Completion* add(std::string_view name, NameKind kind, Rank rank) {
    if (!names_.emplace(name).second) return nullptr;
    return &items_.emplace_back(Completion{analysis_.to_utf8(name), kind, rank});
  }

  void add_symbol(const lang::Symbol& symbol, const lang::Reference* definition, Rank rank) {
    const bool is_being_typed =
        symbol.references.size() == 1 && symbol.references.front() == typed_;
    if (is_being_typed || !is_valid_name(symbol.name)) return;
    const bool is_field = symbol.kind == lang::Symbol::Kind::field;
    Completion* item = add(symbol.name, is_field ? NameKind::field : NameKind::variable, rank);
    if (item == nullptr || function_of(definition) == nullptr) return;
    Signature signature = signature_of(analysis_, *definition);
    item->kind = NameKind::function;
    item->detail = signature.text();
    item->help = std::move(signature.help);
  }

  // Any table may have any field, so all are offered. Those seen in this table come first.
  void add_fields(bool only_methods) {
    // After `p.` at the end of a line, the parser takes the next line's first name for the field.
    const lang::Reference* field =
        typed_ != nullptr ? typed_
                          : index_.reference_at(analysis_.tree().token_from(cursor_).begin);
    const lang::Symbol* owner = field != nullptr ? analysis_.owner_of(field->object) : nullptr;
    for (const lang::Symbol& symbol : index_.symbols()) {
      if (symbol.kind != lang::Symbol::Kind::field) continue;
      if (symbol.references.size() == 1 && symbol.references.front() == field) continue;
      const lang::Reference* definition = symbol.definition();
      bool is_own = false;
      bool is_called = false;
      for (const lang::Reference* each : symbol.references) {
        if (each == field) continue;
        is_called |= each->access == lang::Access::call;
        if (owner == nullptr || analysis_.owner_of(each->object) != owner) continue;
        is_own = true;
        if (function_of(each) != nullptr) definition = each;
      }
      if (only_methods && !is_called && function_of(definition) == nullptr) continue;
      add_symbol(symbol, definition, is_own ? closest : unlikely);
    }
  }

  void add_variables() {
    const lang::Locals locals = index_.locals_at(cursor_);
    for (auto local = locals.rbegin(); local != locals.rend(); ++local) {
      const lang::Symbol& symbol = *index_.symbol_of(**local);
      add_symbol(symbol, symbol.definition(), closest);
    }
    const bool has_own_environment = names_.contains("_ENV");
    for (const lang::Symbol& symbol : index_.symbols()) {
      if (symbol.kind != lang::Symbol::Kind::global) continue;
      const lang::Reference* definition = symbol.definition();
      if (definition != nullptr) add_symbol(symbol, definition, carts_own);
    }
    if (has_own_environment) add_fields_of_environment();
  }

  void add_fields_of_environment() {
    for (const lang::Symbol& symbol : index_.symbols()) {
      if (symbol.kind == lang::Symbol::Kind::field && api::find_api(symbol.name) == nullptr) {
        add_symbol(symbol, symbol.definition(), carts_own);
      }
    }
  }

  void add_built_ins() {
    for (const api::ApiFunction& function : api::api_globals()) {
      const bool is_rare =
          function.group == api::ApiGroup::shell || function.group == api::ApiGroup::internal;
      if (Completion* item =
              add(function.name, NameKind::function, is_rare ? unlikely : built_in)) {
        item->detail = signatures_of(function).front().text();
        item->help = function.help;
      }
    }
    for (const std::string& keyword : lang::keywords()) add(keyword, NameKind::keyword, built_in);

    constexpr std::array buttons = {"left", "right", "up", "down", "o", "x"};
    for (const api::GlyphConstant& glyph : api::glyph_constants) {
      if (glyph.value != floor(glyph.value)) continue;
      const std::string name(1, static_cast<char>(glyph.byte));
      if (Completion* item = add(name, NameKind::constant, built_in)) {
        item->alias = buttons[glyph.value.raw >> 16];
        item->detail = "button " + to_string(glyph.value);
      }
    }
  }

  void add_callbacks() {
    for (const std::string_view name : api::callback_names) {
      const std::string_view help = callback_help(name);
      if (help.empty()) continue;
      if (Completion* item = add(name, NameKind::function, closest)) item->help = help;
    }
  }

  void add_labels() {
    for (const lang::Label* label : analysis_.tree().every<lang::Label>()) {
      if (!label->name.empty()) add(label->name, NameKind::constant, closest);
    }
  }

  const Analysis& analysis_;
  const lang::SymbolIndex& index_ = analysis_.index();
  const int cursor_;
  const lang::Reference* typed_ = index_.reference_at(cursor_);
  std::unordered_set<std::string> names_;
  std::vector<Completion> items_;
};

}  // namespace

Completions complete(const Analysis& analysis, int cursor) {
  return Completer(analysis, cursor).run();
}

}  // namespace cantrip::devtools::language
