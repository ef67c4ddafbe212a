#include "lang/minify.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "api/api.h"
#include "lang/index.h"
#include "lang/lexer.h"
#include "lang/parser.h"

namespace cantrip::lang {
namespace {

// The names run from "a" to "z", then from "aa" and so on.
std::string nth_name(size_t n) {
  constexpr size_t letters = 26;
  const auto last = static_cast<char>('a' + n % letters);
  return n < letters ? std::string(1, last) : nth_name(n / letters - 1) + last;
}

// The renamer gives each local the first name that hides nothing used within its scope. Outer
// locals choose first, so functions go on reusing the same few names, which is what compresses
// best.
class Renamer {
 public:
  explicit Renamer(const Tree& tree) : index_(tree) {
    // A local `print` keeps its name if a `?` calls it.
    std::set<const Local*> fixed;
    for (const Reference& reference : index_.references()) {
      const Name* name = reference.name();
      if (name == nullptr) continue;
      if (name->local == nullptr) uses_by_name_[name->name].insert(name->span.begin);
      if (reference.call != nullptr && reference.call->is_shorthand) fixed.insert(name->local);
    }
    std::vector<const Local*> locals;
    for (const auto& local : tree.locals) {
      if (fixed.contains(local.get()) || has_meaningful_name(*local)) {
        uses_by_name_.try_emplace(local->name);
      } else {
        locals.push_back(local.get());
      }
    }
    while (names_listed_ < short_name_count) {
      short_names_.push_back(uses_by_name_.try_emplace(next_name()).first);
    }
    std::stable_sort(locals.begin(), locals.end(), [](const Local* a, const Local* b) {
      return a->scope.begin < b->scope.begin;
    });
    for (const Local* local : locals) rename(*local);
  }

  std::string_view text_of(const Token& token, std::string_view code) const {
    const auto found = new_names_.find(token.begin);
    return found != new_names_.end() ? found->second : token.text(code);
  }

 private:
  // For each name in the result, the offsets at which it is used.
  using UsesByName = std::map<std::string, std::set<int>>;

  static constexpr size_t short_name_count = 26 + 26 * 26;

  // The language knows `self` and _ENV by name. The main loop knows the callbacks by name, and it
  // sees the top level's locals.
  static bool has_meaningful_name(const Local& local) {
    const bool is_implicit = local.span.begin == local.span.end;
    return is_implicit || local.name == "_ENV" ||
           std::count(api::callback_names.begin(), api::callback_names.end(), local.name) > 0;
  }

  std::string next_name() {
    for (;;) {
      std::string name = nth_name(names_listed_++);
      if (!std::binary_search(keywords_.begin(), keywords_.end(), name)) return name;
    }
  }

  // Returns a name that is not used within the scope. Only short names are reused, so that the
  // search is bounded however many names the scope has.
  UsesByName::iterator free_name(const Span& scope) {
    for (const auto name : short_names_) {
      const auto next_use = name->second.lower_bound(scope.begin);
      if (next_use == name->second.end() || *next_use >= scope.end) return name;
    }
    for (;;) {
      const auto [name, is_new] = uses_by_name_.try_emplace(next_name());
      if (is_new) return name;
    }
  }

  void rename(const Local& local) {
    auto& [name, uses] = *free_name(local.scope);
    for (const Reference* reference : index_.symbol_of(local)->references) {
      if (reference->access != Access::declaration) uses.insert(reference->span.begin);
      new_names_[reference->span.begin] = name;
    }
  }

  const SymbolIndex index_;
  const std::vector<std::string> keywords_ = keywords();
  size_t names_listed_ = 0;
  UsesByName uses_by_name_;
  std::vector<UsesByName::iterator> short_names_;
  std::unordered_map<int, std::string_view> new_names_;  // by the offset of the old name
};

// Whether two tokens would be read differently with nothing between them.
bool would_merge(TokenKind left_kind, std::string_view left, std::string_view right) {
  if (left_kind == TokenKind::string) return false;
  const bool is_word = left_kind == TokenKind::number || is_name_character(left.back());
  if (is_word) {
    return is_name_character(right.front()) ||
           (left_kind == TokenKind::number && right.front() == '.');
  }
  const Token first = lex(std::string(left).append(right.substr(0, 3))).list.front();
  return first.kind != left_kind || first.begin != 0 || first.end != static_cast<int>(left.size());
}

// Returns the line comments, up to two, with which the code begins.
std::string title_lines(std::string_view code, const Tree& tree) {
  std::string title;
  for (size_t line = 0; line < std::min<size_t>(2, tree.comments.size()); ++line) {
    const Span& comment = tree.comments[line];
    const std::string_view text = code.substr(comment.begin, comment.end - comment.begin);
    const bool is_plain = text.starts_with("--") && !text.starts_with("--[");
    const bool is_whole_line =
        comment.begin == std::ssize(title) && !code.substr(comment.end).starts_with('\r');
    if (!is_plain || !is_whole_line) break;
    title.append(text) += '\n';
  }
  return title;
}

}  // namespace

Result<std::string> minify(const Source& source) {
  const Result<Tree> tree = parse(source);
  if (!tree) return tree.error();
  const std::string_view code = source.text;
  const std::vector<Token>& tokens = tree->tokens;
  const Renamer renamer(*tree);

  std::string result = title_lines(code, *tree);
  const std::vector<int>& line_ends = tree->shorthand_ends;
  for (size_t index = 0; index + 1 < tokens.size(); ++index) {
    const Token& next = tokens[index + 1];
    const std::string_view text = renamer.text_of(tokens[index], code);
    result += text;
    if (std::binary_search(line_ends.begin(), line_ends.end(), next.begin)) {
      result += '\n';
    } else if (next.kind != TokenKind::end_of_code &&
               would_merge(tokens[index].kind, text, renamer.text_of(next, code))) {
      result += ' ';
    }
  }
  return result;
}

}  // namespace cantrip::lang
