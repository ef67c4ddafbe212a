#include "base/concat.h"
#include "base/fixed_text.h"
#include "base/text.h"
#include "cart/compression.h"
#include "cart/rom_layout.h"
#include "devtools/language/features.h"
#include "devtools/writing/api_reference.h"
#include "session/format_text.h"

namespace cantrip::devtools::language {
namespace {

void add_paragraph(Hover& hover, std::string_view text) {
  if (!text.empty()) hover.paragraphs.emplace_back(text);
}

Hover describe_api(const api::ApiFunction& function) {
  Hover hover{.example = std::string(function.example)};
  for (const Signature& form : signatures_of(function)) {
    hover.code += concat(hover.code.empty() ? "" : "\n", form.text());
  }
  add_paragraph(hover, function.help);
  return hover;
}

Hover describe_function(const Analysis& analysis, const lang::Reference& definition) {
  const Signature signature = signature_of(analysis, definition);
  const bool is_local = definition.symbol->local != nullptr;
  Hover hover{.code = concat(is_local ? "local " : "", "function ", signature.text())};
  add_paragraph(hover, signature.help);
  add_paragraph(hover, callback_help(signature.name));
  add_paragraph(
      hover, session::format_text("{} of the cart's {}",
                                  describe_tokens(analysis.tokens().count(definition.value->span)),
                                  analysis.tokens().total()));
  return hover;
}

Hover describe_variable(const Analysis& analysis, const lang::Symbol& symbol,
                        const lang::Reference* definition) {
  constexpr size_t longest_value = 60;
  const std::string_view kind = symbol.kind == lang::Symbol::Kind::local    ? "local"
                                : symbol.kind == lang::Symbol::Kind::global ? "global"
                                                                            : "field";
  Hover hover{.code = concat(kind, ' ', analysis.to_utf8(symbol.name))};
  if (definition == nullptr) {
    for (const api::GlyphConstant& glyph : api::glyph_constants) {
      if (symbol.name != std::string(1, static_cast<char>(glyph.byte))) continue;
      hover.code += " = " + to_string(glyph.value);
      add_paragraph(hover, glyph.value == floor(glyph.value) ? "A button, for btn and btnp."
                                                             : "A pattern, for fillp.");
    }
    return hover;
  }
  // A parameter shares its line with its function, whose comment is not about it.
  if (definition->value == nullptr) return hover;
  const std::string_view value = analysis.code(definition->value->span);
  const std::string_view shown = value.substr(0, std::min(value.find('\n'), longest_value));
  hover.code += concat(" = ", analysis.to_utf8(shown), shown.size() < value.size() ? " ..." : "");
  add_paragraph(hover, comment_on(analysis, *definition));
  return hover;
}

std::optional<Hover> describe_name_at(const Analysis& analysis, int cursor) {
  const lang::Reference* reference = analysis.index().reference_at(cursor);
  if (reference == nullptr || !reference->span.contains(cursor)) return std::nullopt;
  const lang::Reference* definition = analysis.definition_of(*reference);
  const api::ApiFunction* function = api_function_of(reference->symbol);
  const bool means_api =
      function != nullptr && (definition == nullptr || reference->access == lang::Access::call);
  Hover hover = means_api ? describe_api(*function)
                : function_of(definition) != nullptr
                    ? describe_function(analysis, *definition)
                    : describe_variable(analysis, *reference->symbol, definition);
  hover.range = analysis.location_of(reference->span).range;
  return hover;
}

}  // namespace

std::optional<Hover> describe_at(const Analysis& analysis, int cursor) {
  std::optional<Hover> name = describe_name_at(analysis, cursor);
  std::optional<Hover> value = describe_value_at(analysis, cursor);
  if (!name || !value) return name ? name : value;
  for (const std::string& paragraph : value->paragraphs) add_paragraph(*name, paragraph);
  name->picture = std::move(value->picture);
  return name;
}

Hover describe_cart(const Analysis& analysis) {
  const std::string& code = analysis.source().text;
  return {.paragraphs = {session::format_text(
              "{} of {} tokens\n{} of {} characters\n{} of {} bytes when compressed",
              analysis.tokens().total(), lang::token_limit, code.size(), lang::character_limit,
              cart::compress_code(code).size(), int{cart::rom_layout::code.size})}};
}

}  // namespace cantrip::devtools::language
