#include <algorithm>
#include <unordered_set>

#include "base/text.h"
#include "devtools/language/features.h"

namespace cantrip::devtools::language {
namespace {

class Highlighter {
 public:
  Highlighter(const Analysis& analysis, const std::string& file)
      : analysis_(analysis), file_(file) {}

  std::vector<Highlight> run() {
    add_names();
    for (const lang::Token& token : analysis_.tree().tokens) add_token(token);
    for (const lang::Span& comment : analysis_.tree().comments) {
      add(comment, {.kind = Kind::comment});
    }
    for (const Program::Include& include : analysis_.program().includes) {
      if (include.line.file != file_) continue;
      highlights_.push_back({analysis_.location_of(include.line).range, Kind::directive});
    }
    // A file that is included twice has had each of its pieces added twice.
    std::stable_sort(highlights_.begin(), highlights_.end(),
                     [](const auto& a, const auto& b) { return a.range.begin < b.range.begin; });
    const auto overlap = [](const auto& a, const auto& b) { return b.range.begin < a.range.end; };
    highlights_.erase(std::unique(highlights_.begin(), highlights_.end(), overlap),
                      highlights_.end());
    return std::move(highlights_);
  }

 private:
  using Kind = Highlight::Kind;

  // Adds a piece for each line of the span.
  void add(lang::Span span, Highlight style) {
    for (std::string_view rest = analysis_.code(span); !rest.empty();) {
      const int begin = span.end - static_cast<int>(rest.size());
      const int end = begin + static_cast<int>(take_line(rest).size());
      const Location location = analysis_.location_of(lang::Span{begin, end});
      style.range = location.range;
      if (location.file == file_ && style.range.begin < style.range.end) {
        highlights_.push_back(style);
      }
    }
  }

  void add_token(const lang::Token& token) {
    using enum lang::TokenKind;
    if (token.kind == number) add(token.span(), {.kind = Kind::number});
    if (token.kind == string) add(token.span(), {.kind = Kind::string});
    if (token.kind >= kw_and && token.kind <= kw_while) add(token.span(), {.kind = Kind::keyword});
    if (token.kind == name && &token != analysis_.tree().tokens.data()) {
      const lang::TokenKind before = (&token)[-1].kind;
      const bool is_label =
          before == kw_goto || (before == double_colon && (&token)[1].kind == double_colon);
      if (is_label) add(token.span(), {.kind = Kind::label});
    }
  }

  void add_names() {
    std::unordered_set<const lang::Local*> parameters;
    for (const lang::Function* function : analysis_.tree().every<lang::Function>()) {
      for (const lang::Local* parameter : function->parameters) parameters.insert(parameter);
    }
    for (const lang::Symbol& symbol : analysis_.index().symbols()) {
      const lang::Reference* definition = symbol.definition();
      const bool is_global = symbol.kind == lang::Symbol::Kind::global;
      const bool is_built_in =
          is_global && definition == nullptr && api::find_api(symbol.name) != nullptr;
      const Kind kind = is_built_in || function_of(definition) != nullptr ? Kind::function
                        : symbol.kind == lang::Symbol::Kind::field        ? Kind::field
                        : parameters.contains(symbol.local)               ? Kind::parameter
                                                                          : Kind::variable;
      for (const lang::Reference* mention : symbol.references) {
        if (analysis_.tree().token_from(mention->span.begin).kind == lang::TokenKind::string) {
          continue;
        }
        add(mention->span,
            {{}, mention->call != nullptr ? Kind::function : kind, is_built_in, is_global});
      }
    }
  }

  const Analysis& analysis_;
  const std::string& file_;
  std::vector<Highlight> highlights_;
};

}  // namespace

std::vector<Highlight> highlight(const Analysis& analysis, const std::string& file) {
  return Highlighter(analysis, file).run();
}

}  // namespace cantrip::devtools::language
