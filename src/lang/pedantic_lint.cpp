#include "lang/pedantic_lint.h"

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_set>
#include <utility>
#include <variant>

#include "api/api.h"
#include "base/ascii.h"
#include "base/concat.h"
#include "base/suggest.h"

namespace cantrip::lang {
namespace {

constexpr size_t max_pedantic_warnings = 1000;
// Each search for a misspelt name looks at every global, so a bound keeps the time linear.
constexpr int max_typo_searches = 100;

const Function* function_assigned(const Reference& reference) {
  return reference.value != nullptr ? reference.value->as<Function>() : nullptr;
}

// Whether the symbol is read anywhere but inside the functions that are assigned to it.
bool is_used(const Symbol* symbol) {
  if (symbol == nullptr) return false;
  Span own_body;
  for (const Reference* reference : symbol->references) {
    if (own_body.contains(reference->span.begin)) continue;
    if (reference->reads()) return true;
    if (const Function* function = function_assigned(*reference)) own_body = function->span;
  }
  return false;
}

// Returns the `a` of `a.b.c`, or null if the expression is not such a path.
const Name* root_of_path(const Expression* path) {
  while (const auto* index = path->as<Index>()) {
    if (index->key->kind != Kind::string) return nullptr;
    path = index->object;
  }
  return path->as<Name>();
}

using LiteralKey = std::variant<std::string_view, Fixed, bool>;

// Returns the value of a table's key, unless it is computed.
std::optional<LiteralKey> literal_key(const Expression& key) {
  if (const auto* string = key.as<String>()) return std::string_view(string->value);
  if (const auto* boolean = key.as<Boolean>()) return boolean->value;
  if (const auto* number = key.as<Number>()) return number->value;
  const auto* unary = key.as<Unary>();
  if (unary == nullptr || unary->op != UnaryOperator::negate) return std::nullopt;
  if (const auto* number = unary->operand->as<Number>()) return Fixed{} - number->value;
  return std::nullopt;
}

class PedanticLinter {
 public:
  PedanticLinter(const Source& source, const Tree& tree, const SymbolIndex& index)
      : source_(source), tree_(tree), index_(index) {}

  std::vector<Warning> run() {
    note_uses();
    for (const Symbol& symbol : index_.symbols()) {
      if (symbol.kind == Symbol::Kind::global) check_global(symbol);
      if (symbol.kind == Symbol::Kind::field) check_method(symbol);
      if (symbol.kind != Symbol::Kind::field) check_lost_api(symbol);
    }
    for (const Function* function : tree_.every<Function>()) check_redefinitions(*function);
    for (const Table* table : tree_.every<Table>()) check_keys(*table);

    std::stable_sort(warnings_.begin(), warnings_.end(), [](const Warning& a, const Warning& b) {
      return a.span.value_or(Span{}).begin < b.span.value_or(Span{}).begin;
    });
    warnings_.resize(std::min(warnings_.size(), max_pedantic_warnings));
    return std::move(warnings_);
  }

 private:
  void warn(std::string_view kind, Span span, std::string message, std::optional<Fix> fix = {}) {
    if (silenced_.contains(span.line)) return;
    warnings_.push_back(
        {kind, source_.place(span.line), std::move(message), span, std::move(fix), true});
  }

  // Returns "line 12", with the file's name if that is not the file of `from`.
  std::string line_of(Span span, Span from) const {
    const Place place = source_.place(span.line);
    const bool is_same_file = place.file == source_.place(from.line).file;
    return is_same_file ? concat("line ", place.line)
                        : concat("line ", place.line, " of ",
                                 place.file.substr(place.file.find_last_of('/') + 1));
  }

  void note_uses() {
    for (const Symbol& symbol : index_.symbols()) {
      has_environments_ |= symbol.kind != Symbol::Kind::field && symbol.name == "_ENV";
      if (symbol.kind == Symbol::Kind::global && is_used(&symbol)) {
        used_globals_.emplace_back(symbol.name);
      }
    }
    for (const Assignment* assignment : tree_.every<Assignment>()) {
      const Expressions& targets = assignment->targets;
      if (targets.size() == 1 && assignment->values.size() == 1) {
        sole_assignments_[assignment->values.front()] = assignment->span;
      }
      // One list names the results of a call or the members of a set, such as the 16 colours, so
      // using one of the names is reason enough to have them all.
      const auto is_needed = [&](const Expression* each) {
        return each->kind != Kind::name || is_used_cached(index_.symbol_of(*each));
      };
      if (targets.size() > 1 && std::any_of(targets.begin(), targets.end(), is_needed)) {
        in_used_list_.insert(targets.begin(), targets.end());
      }
    }
  }

  // Returns a fix that removes the lines of the assignment of `value`, if they hold nothing else. A
  // bracket at the start of the next line would then continue the statement before them.
  std::optional<Fix> removal(const Expression& value, std::string_view name) const {
    const auto found = sole_assignments_.find(&value);
    if (found == sole_assignments_.end()) return std::nullopt;
    const std::string_view code = source_.text;
    const Span span = found->second;
    const size_t begin = span.begin == 0 ? 0 : code.find_last_not_of(" \t", span.begin - 1) + 1;
    const size_t end = std::min(code.find_first_not_of(" \t", span.end), code.size());
    if ((begin > 0 && code[begin - 1] != '\n') || (end < code.size() && code[end] != '\n') ||
        tree_.token_from(span.end).kind == TokenKind::open_paren) {
      return std::nullopt;
    }
    // The line break goes too, unless the next line is in another file or follows an #include.
    const auto lines =
        static_cast<int>(std::count(code.begin() + span.begin, code.begin() + span.end, '\n')) + 1;
    const Place first = source_.place(span.line);
    const bool has_next_line = end < code.size() && source_.place(span.line + lines) ==
                                                        Place{first.file, first.line + lines};
    return Fix{concat("Remove ", quoted_name(name)),
               {static_cast<int>(begin), static_cast<int>(end + (has_next_line ? 1 : 0))},
               ""};
  }

  // Returns is_used(), and remembers it so that many lists with one name take linear time.
  bool is_used_cached(const Symbol* symbol) {
    const auto [entry, is_new] = is_used_.try_emplace(symbol);
    if (is_new) entry->second = is_used(symbol);
    return entry->second;
  }

  // Through _ENV, a field or a string of data can read what looks like a global.
  bool may_be_read_indirectly(std::string_view name) const {
    if (!has_environments_) return false;
    // The code may add a number to a word, as in `_ENV["level"..n]`.
    const std::string_view stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    return index_.find_field(name) != nullptr || words_.contains(name) || words_.contains(stem) ||
           words_.contains(name.substr(0, name.find('_') + 1)) ||
           words_.contains(name.substr(0, name.rfind('_') + 1));
  }

  // Returns the callback that the cart lacks and that `name` is a near miss of, if there is one.
  std::optional<std::string> callback_meant(std::string_view name) const {
    const auto is_defined = [&](std::string_view callback) {
      const Symbol* symbol = index_.find_global(callback);
      return symbol != nullptr && symbol->definition() != nullptr;
    };
    const bool updates = is_defined("_update") || is_defined("_update60");
    std::vector<std::string> missing;
    for (const std::string_view callback : api::callback_names) {
      if (!is_defined(callback) && !(updates && callback.starts_with("_update"))) {
        missing.emplace_back(callback);
      }
    }
    return closest_name(name, missing);
  }

  void check_global(const Symbol& symbol) {
    const Reference* definition = symbol.definition();
    const std::string_view name = symbol.name;
    if (definition == nullptr || name.empty() || is_used(&symbol) ||
        api::find_api(name) != nullptr ||
        std::count(api::callback_names.begin(), api::callback_names.end(), name) > 0 ||
        may_be_read_indirectly(name)) {
      return;
    }
    const Span span = definition->span;
    const Function* function = function_assigned(*definition);
    if (const auto callback = function != nullptr ? callback_meant(name) : std::nullopt) {
      return warn(
          "misspelt-callback", span,
          concat(quoted_name(name), " is never called; did you mean ", quoted_name(*callback), "?"),
          respell(span, *callback));
    }
    if (name.starts_with('_')) return;
    if (function != nullptr) return warn_of_unused(*function, span);

    const std::string message = concat(quoted_name(name), " is set but never read");
    const auto is_in_used_list = [&](const Reference* each) {
      return in_used_list_.contains(each->node);
    };
    if (std::any_of(symbol.references.begin(), symbol.references.end(), is_in_used_list)) return;
    if (const std::optional<std::string> meant = global_meant(symbol)) {
      return warn(unused_global, span, concat(message, "; did you mean ", quoted_name(*meant), "?"),
                  respell(span, *meant));
    }
    const Expression* value = definition->value;
    const bool is_constant = value != nullptr && value->kind <= Kind::string;
    warn(unused_global, span, message, is_constant ? removal(*value, name) : std::nullopt);
  }

  // A slip is made once, and in a function. It drops, adds or swaps a letter: names that differ in
  // one place, such as `shift_x` and `shift_y`, are more often a series.
  std::optional<std::string> global_meant(const Symbol& symbol) {
    const std::string_view name = symbol.name;
    if (symbol.references.size() > 1 || symbol.references.front()->function == tree_.main ||
        is_digit(name.back()) || typo_searches_++ >= max_typo_searches) {
      return std::nullopt;
    }
    std::optional<std::string> meant = closest_name(name, used_globals_);
    const bool is_series = meant && meant->size() == name.size() &&
                           !std::is_permutation(name.begin(), name.end(), meant->begin());
    return is_series ? std::nullopt : meant;
  }

  // Only `function a.b()` is checked, since the functions in a constructor are often looked up by a
  // computed key, or by a loop over the table.
  void check_method(const Symbol& field) {
    if (field.name.empty() || field.name.starts_with('_') || is_used(&field) ||
        words_.contains(field.name) ||
        (has_environments_ && index_.find_global(field.name) != nullptr)) {
      return;
    }
    for (const Reference* reference : field.references) {
      const Function* function = function_assigned(*reference);
      if (function != nullptr && function->span.begin < reference->span.begin) {
        warn_of_unused(*function, reference->span);
      }
    }
  }

  void warn_of_unused(const Function& function, Span name) {
    const std::string shown = function.name.empty()
                                  ? source_.text.substr(name.begin, name.end - name.begin)
                                  : function.name;
    warn(unused_function, name, concat("the function ", quoted_name(shown), " is never used"),
         removal(function, shown));
  }

  void check_lost_api(const Symbol& variable) {
    if (api::find_api(variable.name) == nullptr) return;
    const Reference* write = assignment_of_data(variable, index_);
    if (write == nullptr) return;
    for (const Reference* call : variable.references) {
      if (call->access != Access::call) continue;
      // The top level runs once and in order, so it may call the function before it takes the name.
      const bool comes_first =
          call->function == tree_.main && variable.local == nullptr &&
          (write->function != tree_.main || call->span.begin < write->value->span.end);
      if (comes_first) continue;
      return warn(
          "overwritten-api", call->span,
          concat(quoted_name(variable.name), " is called, but ", line_of(write->span, call->span),
                 " gives that name a value that is not a function"));
    }
  }

  // Only the statements directly in a function's body are compared, since those in the branches of
  // an `if` are alternatives.
  void check_redefinitions(const Function& outer) {
    std::map<std::pair<const Symbol*, std::string>, const Assignment*> defined;
    for (const Statement* statement : outer.body) {
      const auto* assignment = statement->as<Assignment>();
      if (assignment == nullptr || assignment->targets.size() != 1 ||
          assignment->values.size() != 1 || assignment->values.front()->kind != Kind::function) {
        continue;
      }
      const Expression& target = *assignment->targets.front();
      const Name* root = root_of_path(&target);
      if (root == nullptr) continue;
      const std::string path = dotted_name(target);
      const Assignment* earlier =
          std::exchange(defined[{index_.symbol_of(*root), path}], assignment);
      if (earlier == nullptr || is_needed_between(*earlier, *assignment, outer)) continue;
      warn("duplicate-function", target.span,
           concat(quoted_name(path), " is defined again, which replaces the function on ",
                  line_of(earlier->span, target.span)));
    }
  }

  // Whether the code between two definitions uses the first, as `old=f` does, or changes the table
  // that the second one goes into.
  bool is_needed_between(const Assignment& first, const Assignment& second,
                         const Function& outer) const {
    const Expression* target = second.targets.front();
    const auto is_mentioned = [&](const Expression& node, bool only_set) {
      const auto& references = index_.symbol_of(node)->references;
      auto next = std::partition_point(references.begin(), references.end(), [&](const auto* each) {
        return each->span.begin < first.span.end;
      });
      for (; next != references.end() && (*next)->span.begin < second.span.begin; ++next) {
        if ((*next)->function == &outer && (!only_set || (*next)->writes())) return true;
      }
      return false;
    };
    if (is_mentioned(*target, false)) return true;
    while (const auto* index = target->as<Index>()) {
      target = index->object;
      if (is_mentioned(*target, true)) return true;
    }
    return false;
  }

  void check_keys(const Table& table) {
    std::map<LiteralKey, Span> seen;
    int position = 0;
    for (const Table::Field& field : table.fields) {
      // A field with no key has its place among such fields as its key.
      const bool is_positional = field.key == nullptr;
      const std::optional<LiteralKey> key =
          is_positional ? Fixed::from_int(++position) : literal_key(*field.key);
      if (!key || (is_positional && position > INT16_MAX)) continue;
      const Span span = (is_positional ? field.value : field.key)->span;
      const auto [first, is_new] = seen.try_emplace(*key, span);
      if (is_new) continue;
      const std::string text = is_positional ? concat(position) : key_text(*field.key);
      warn("duplicate-key", span,
           concat("this table already has the key ", quoted_name(text), ", on ",
                  line_of(first->second, span)));
    }
  }

  // Returns the start of a key as it was typed, without a string's quotes.
  std::string key_text(const Expression& key) const {
    constexpr size_t longest_shown = 40;
    std::string text = source_.text.substr(key.span.begin, key.span.end - key.span.begin);
    if (text.starts_with('"') || text.starts_with('\'')) text = text.substr(1, text.size() - 2);
    return text.substr(0, std::min(text.find('\n'), longest_shown));
  }

  const Source& source_;
  const Tree& tree_;
  const SymbolIndex& index_;
  const std::set<int> silenced_ = silenced_lines(source_, tree_);
  const std::unordered_map<std::string_view, const String*> words_ = quoted_words(tree_);
  bool has_environments_ = false;  // the code mentions _ENV
  std::vector<std::string> used_globals_;
  std::unordered_map<const Symbol*, bool> is_used_;
  std::unordered_set<const Expression*> in_used_list_;
  std::unordered_map<const Expression*, Span> sole_assignments_;  // by their one value
  int typo_searches_ = 0;
  std::vector<Warning> warnings_;
};

}  // namespace

std::vector<Warning> pedantic_lint(const Source& source, const Tree& tree,
                                   const SymbolIndex& index) {
  return PedanticLinter(source, tree, index).run();
}

const Reference* assignment_of_data(const Symbol& variable, const SymbolIndex& index) {
  const bool tables_may_be_called = index.find_field("__call") != nullptr;
  const Reference* found = nullptr;
  for (const Reference* reference : variable.references) {
    const Expression* value = reference->value;
    // Under a local _ENV, the assignment sets a field of that table.
    const Name* name = reference->name();
    if (value == nullptr || (name != nullptr && name->environment != nullptr)) continue;
    if (value->kind == Kind::function || value->kind == Kind::name) return nullptr;
    const auto* binary = value->as<Binary>();
    const bool is_data = value->kind == Kind::number || value->kind == Kind::string ||
                         value->kind == Kind::boolean || value->kind == Kind::unary ||
                         (value->kind == Kind::table && !tables_may_be_called) ||
                         (binary != nullptr && binary->op < BinaryOperator::logical_and);
    if (is_data && found == nullptr) found = reference;
  }
  return found;
}

std::unordered_map<std::string_view, const String*> quoted_words(const Tree& tree) {
  std::unordered_map<std::string_view, const String*> words;
  for (const String* string : tree.every<String>()) {
    if (string->is_name) continue;
    // Glyphs may be part of a name, but in data they usually separate names.
    const auto is_in_word = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    const std::string_view text = string->value;
    for (size_t start = 0, end = 0; start < text.size(); start = ++end) {
      while (end < text.size() && is_in_word(text[end])) ++end;
      if (end > start) words.try_emplace(text.substr(start, end - start), string);
    }
  }
  return words;
}

}  // namespace cantrip::lang
