#include <algorithm>

#include "base/p8scii.h"
#include "base/text.h"
#include "cart/cart_file.h"
#include "devtools/language/features.h"
#include "lang/pedantic_lint.h"
#include "session/format_text.h"

namespace cantrip::devtools::language {
namespace {

using Mentions = std::vector<const lang::Reference*>;

std::string short_place(const Analysis& analysis, lang::Span span) {
  const Place place = analysis.source().place(span.line);
  return session::format_text("{}:{}", cart::last_part(place.file), place.line);
}

bool is_glyph_constant(std::string_view name) {
  return name.size() == 1 &&
         std::any_of(api::glyph_constants.begin(), api::glyph_constants.end(),
                     [&](const auto& glyph) { return static_cast<char>(glyph.byte) == name[0]; });
}

// Whether the console itself looks a variable up by this name.
bool is_reserved(const lang::Symbol& symbol, std::string_view name) {
  if (name == "_ENV") return true;
  if (symbol.kind == lang::Symbol::Kind::field) return name.starts_with("__");
  return symbol.local == nullptr && (name == api::pause_menu_table_name || is_glyph_constant(name));
}

// A global that holds data under the name of an API function gives that name back to its calls.
Mentions mentions_to_rename(const Analysis& analysis, const lang::Symbol& symbol) {
  Mentions mentions = find_mentions(analysis, symbol);
  if (api::find_api(symbol.name) != nullptr) {
    std::erase_if(mentions, [](const lang::Reference* each) {
      return each->access == lang::Access::call && each->symbol->kind == lang::Symbol::Kind::global;
    });
  }
  return mentions;
}

// Whether a mention would mean the local if the two had the same name.
bool would_be_hidden(const lang::Reference& mention, const lang::Local& local) {
  const lang::Local* own = mention.symbol->local;
  return mention.name() != nullptr && local.scope.contains(mention.span.begin) &&
         (own == nullptr || own->span.begin < local.span.begin);
}

// Returns a mention of `name` that would be confused with the renamed symbol, or null.
const lang::Reference* find_clash(const Analysis& analysis, const Mentions& mentions,
                                  std::string_view name) {
  const auto& symbols = analysis.index().symbols();
  // Where _ENV is used, a global and a field of one name may be the same variable.
  const bool uses_environments = std::any_of(symbols.begin(), symbols.end(),
                                             [](const auto& each) { return each.name == "_ENV"; });
  const lang::Symbol& renamed = *mentions.front()->symbol;
  for (const lang::Symbol& other : symbols) {
    if (other.name != name) continue;
    if (other.local == nullptr && renamed.local == nullptr &&
        (other.kind == renamed.kind || uses_environments)) {
      return other.references.front();
    }
    for (const lang::Reference* mention : mentions) {
      if (other.local != nullptr && would_be_hidden(*mention, *other.local)) {
        return other.references.front();
      }
    }
    for (const lang::Reference* mention : other.references) {
      if (renamed.local != nullptr && would_be_hidden(*mention, *renamed.local)) return mention;
    }
  }
  return nullptr;
}

bool has_word(std::string_view text, std::string_view word) {
  const auto continues_word = [&](size_t at) {
    return at < text.size() && (is_letter(text[at]) || is_digit(text[at]) || text[at] == '_');
  };
  for (size_t at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
    if ((at == 0 || !continues_word(at - 1)) && !continues_word(at + word.size())) return true;
  }
  return false;
}

// A string can hold the name of a field, or of a global in a cart that uses _ENV.
std::string caution_about_strings(const Analysis& analysis, const lang::Symbol& symbol,
                                  const Mentions& mentions) {
  const bool may_be_key =
      symbol.kind == lang::Symbol::Kind::field ||
      (symbol.local == nullptr && analysis.index().find_global("_ENV") != nullptr);
  if (!may_be_key) return {};
  for (const lang::String* string : analysis.tree().every<lang::String>()) {
    const auto is_renamed = [&](const auto* each) {
      return each->span.begin == string->span.begin;
    };
    if (string->is_name || !has_word(string->value, symbol.name) ||
        std::any_of(mentions.begin(), mentions.end(), is_renamed)) {
      continue;
    }
    return session::format_text("{} is also in a string at {}, which was left as it is",
                                lang::quoted_name(symbol.name),
                                short_place(analysis, string->span));
  }
  return {};
}

}  // namespace

Status check_can_rename(const Analysis& analysis, const lang::Symbol& symbol) {
  const auto refuse = [&](std::string_view reason) {
    return Error{
        {},
        session::format_text("{} cannot be renamed: {}", lang::quoted_name(symbol.name), reason)};
  };
  const bool is_global = symbol.kind == lang::Symbol::Kind::global;
  const bool is_api = is_global && api::find_api(symbol.name) != nullptr &&
                      lang::assignment_of_data(symbol, analysis.index()) == nullptr;
  if (is_api || is_reserved(symbol, symbol.name) || (is_global && is_callback(symbol.name))) {
    return refuse("the console knows it by that name");
  }
  if (!is_valid_name(symbol.name)) return refuse("it is not a name");
  for (const lang::Reference* mention : mentions_to_rename(analysis, symbol)) {
    const std::string file = analysis.source().place(mention->span.line).file;
    if (!analysis.program().texts.contains(file)) {
      return refuse(session::format_text("it is used in {}, which cannot be edited", file));
    }
    // These are the `self` of a method, the `print` of `?`, and a key that is written with escapes.
    if (analysis.code(name_span(analysis, *mention)) != symbol.name) {
      return refuse(
          session::format_text("it is not spelt out at {}", short_place(analysis, mention->span)));
    }
  }
  return {};
}

Result<Renaming> rename_symbol(const Analysis& analysis, const lang::Symbol& symbol,
                               std::string_view name) {
  if (Status status = check_can_rename(analysis, symbol); !status) return status.error();
  const std::string code = utf8_to_p8scii(name);
  if (code == symbol.name) return Renaming{};
  if (!is_valid_name(code)) {
    return Error{{}, session::format_text("{} is not a valid name", excerpt(name))};
  }

  const Mentions mentions = mentions_to_rename(analysis, symbol);
  const bool is_global = std::any_of(mentions.begin(), mentions.end(), [](const auto* each) {
    return each->symbol->kind == lang::Symbol::Kind::global;
  });
  if (is_reserved(symbol, code) || (is_global && api::find_api(code) != nullptr)) {
    return Error{{}, session::format_text("'{}' is a name that the console uses", name)};
  }
  if (const lang::Reference* clash = find_clash(analysis, mentions, code)) {
    return Error{{},
                 session::format_text("'{}' is already in use at {}", name,
                                      short_place(analysis, clash->span))};
  }
  Renaming renaming{.caution = caution_about_strings(analysis, symbol, mentions)};
  for (const lang::Reference* mention : mentions) {
    renaming.edits.push_back(
        {analysis.location_of(name_span(analysis, *mention)), std::string(name)});
  }
  return renaming;
}

}  // namespace cantrip::devtools::language
