#include "lang/lint.h"

#include <algorithm>
#include <set>
#include <unordered_set>

#include "api/api.h"
#include "base/concat.h"
#include "base/fixed_text.h"
#include "base/suggest.h"
#include "base/text.h"
#include "lang/index.h"
#include "lang/lexer.h"

namespace cantrip::lang {
namespace {

// Code within PICO-8's limit on tokens cannot have this many warnings.
constexpr size_t max_warnings = 10000;

std::set<std::string> predefined_names() {
  std::set<std::string> names{"_ENV", std::string(api::pause_menu_table_name)};
  for (const api::ApiFunction& function : api::api_globals()) names.emplace(function.name);
  for (const api::GlyphConstant& glyph : api::glyph_constants) {
    names.emplace(1, static_cast<char>(glyph.byte));
  }
  return names;
}

// Returns every field name, and every run of name characters in a string.
std::unordered_set<std::string_view> words_in_strings(const Tree& tree) {
  std::unordered_set<std::string_view> words;
  for (const String* string : tree.every<String>()) {
    const auto end = string->value.end();
    for (auto start = string->value.begin(); start != end;) {
      const auto stop = std::find_if_not(start, end, is_name_character);
      words.emplace(
          std::string_view(string->value).substr(start - string->value.begin(), stop - start));
      start = std::find_if(stop, end, is_name_character);
    }
  }
  return words;
}

// Returns the value of the digits before a numeral's point, or 0x10000 if it is larger than that.
int whole_part(std::string_view digits, int base) {
  int whole = 0;
  for (const char digit : digits.substr(0, digits.find('.'))) {
    whole = std::min(whole * base + digit_value(digit), 0x10000);
  }
  return whole;
}

bool is_free_name(const Reference& reference) {
  return reference.symbol->kind == Symbol::Kind::global && reference.name() != nullptr;
}

class Linter {
 public:
  Linter(const Source& source, const Tree& tree, const SymbolIndex& index)
      : source_(source), tree_(tree), index_(index) {}

  std::vector<Warning> run() {
    check_globals();
    check_locals();
    for (const Call* call : tree_.every<Call>()) check_arguments(*call);
    check_numerals();
    check_spelling();
    return in_order();
  }

 private:
  struct Finding {
    Span span;
    std::string_view kind;
    std::string message;
    std::optional<Fix> fix;
  };

  // Through _ENV, a field or a string of data can set what looks like a global.
  bool may_be_set_indirectly(const Name& name) const {
    return (index_.find_global("_ENV") != nullptr || name.environment != nullptr) &&
           words_.contains(name.name);
  }

  // Whether a function of the cart's is handed the globals, and so can set names from any data.
  bool gives_globals_away() const {
    for (const Call* call : tree_.every<Call>()) {
      if (called_api(*call) != nullptr) continue;
      for (const Expression* argument : call->arguments) {
        if (is_global_table(*argument)) return true;
      }
    }
    return false;
  }

  // Returns the reads that are ready for a nil, as in `x or default`, `x == nil`, `until forever`.
  std::unordered_set<const Expression*> nil_contexts() const {
    std::unordered_set<const Expression*> contexts;
    for (const Binary* binary : tree_.every<Binary>()) {
      if (binary->op == BinaryOperator::logical_or || binary->right->kind == Kind::nil) {
        contexts.insert(binary->left);
      }
    }
    for (const Repeat* loop : tree_.every<Repeat>()) contexts.insert(loop->condition);
    return contexts;
  }

  // Reports globals that are read but never set. Where the nil may well be meant, only a likely
  // typo is reported.
  void check_globals() {
    std::set<std::string> known = predefined_names();
    for (const Reference& reference : index_.references()) {
      if (reference.access == Access::write && is_free_name(reference)) {
        known.emplace(reference.symbol->name);
      }
    }
    const bool anything_may_be_set = gives_globals_away();
    const std::unordered_set<const Expression*> expect_nil = nil_contexts();
    std::set<std::string_view> reported(api::callback_names.begin(), api::callback_names.end());
    // Each hint looks at every name, so their number is bounded to keep the time linear.
    int hints_left = 200;
    for (const Reference& reference : index_.references()) {
      if (!reference.reads() || !is_free_name(reference)) continue;
      const Name* name = reference.name();
      if (known.contains(name->name)) continue;
      if (may_be_set_indirectly(*name) || reported.contains(name->name)) continue;
      if (!pasted_character(name->name).empty()) continue;
      const std::string meant = hints_left-- > 0 ? name_meant(*name, known) : "";
      const bool is_switch = name->name == "_" || name->name.find("debug") != std::string::npos;
      if (meant.empty() && (anything_may_be_set || is_switch || expect_nil.contains(name))) {
        continue;
      }
      reported.insert(name->name);
      Finding& finding = findings_.emplace_back(Finding{
          name->span, undefined_global, concat(quoted_name(name->name), " is read but never set")});
      if (meant.empty()) continue;
      finding.message += concat("; did you mean ", quoted_name(meant), "?");
      finding.fix = respell(name->span, meant);
    }
  }

  // Returns the visible name that `name` is likely a typo for, or an empty string.
  std::string name_meant(const Name& name, const std::set<std::string>& globals) const {
    std::vector<std::string> visible(globals.begin(), globals.end());
    for (const Local* local : index_.locals_at(name.span.begin)) visible.push_back(local->name);
    return closest_name(name.name, visible).value_or("");
  }

  // Reports locals that are never read. Parameters and loop variables are left alone, since one
  // often has to be named only to reach the next.
  void check_locals() {
    const auto is_needed = [&](const Local* local) {
      const Symbol* symbol = index_.symbol_of(*local);
      return symbol == nullptr || local->name.starts_with('_') ||
             std::any_of(symbol->references.begin(), symbol->references.end(),
                         [](const Reference* reference) { return reference->reads(); });
    };
    const auto check = [&](const Local* local) {
      if (is_needed(local)) return;
      findings_.push_back({local->span, unused_local,
                           concat("the local ", quoted_name(local->name), " is never read")});
    };
    for (const LocalFunction* statement : tree_.every<LocalFunction>()) {
      check(statement->local);
    }
    for (const Declaration* statement : tree_.every<Declaration>()) {
      const Locals& locals = statement->locals;
      const Expressions& values = statement->values;
      // In `local a,b=f()`, reading either result is reason enough to name both.
      auto results = locals.end();
      if (!values.empty() && values.size() < locals.size() && values.back()->kind == Kind::call) {
        results = locals.begin() + std::ssize(values) - 1;
      }
      const auto last = std::any_of(results, locals.end(), is_needed) ? results : locals.end();
      std::for_each(locals.begin(), last, check);
    }
  }

  // Returns the API function that a call is sure to reach, or null.
  const api::ApiFunction* called_api(const Call& call) const {
    const Name* name = call.callee->as<Name>();
    if (name == nullptr || name->local != nullptr || call.method != nullptr) return nullptr;
    const api::ApiFunction* function = api::find_api(name->name);
    const auto& assigned = tree_.assigned_free_names;
    if (function == nullptr || std::binary_search(assigned.begin(), assigned.end(), name->name)) {
      return nullptr;
    }
    return function->scope == api::ApiScope::global && may_be_set_indirectly(*name) ? nullptr
                                                                                    : function;
  }

  void check_arguments(const Call& call) {
    const api::ApiFunction* function = called_api(call);
    if (function == nullptr || function->group == api::ApiGroup::shell) return;
    const std::optional<int> most = function->most_arguments();
    if (!most || std::ssize(call.arguments) <= *most) return;
    const std::string limit = *most == 0   ? "no arguments"
                              : *most == 1 ? "one argument"
                                           : concat("at most ", *most, " arguments");
    findings_.push_back({call.span, "too-many-arguments",
                         concat(quoted_name(function->name), " takes ", limit, " but is given ",
                                call.arguments.size())});
  }

  // Returns the operands that may wrap round to a negative number without harm: those that stand
  // for an address or a pattern of 16 bits, and the 32768 of -32768.
  std::unordered_set<const Expression*> unsigned_contexts() const {
    std::unordered_set<const Expression*> operands;
    for (const Call* call : tree_.every<Call>()) {
      const api::ApiFunction* function = called_api(*call);
      if (function != nullptr && takes_bits(*function)) {
        operands.insert(call->arguments.begin(), call->arguments.end());
      }
    }
    for (const Binary* binary : tree_.every<Binary>()) {
      const bool is_bitwise =
          binary->op >= BinaryOperator::bit_and && binary->op <= BinaryOperator::rotate_right;
      const bool is_offset = binary->op == BinaryOperator::add && operands.contains(binary);
      if (is_bitwise || is_offset) operands.insert({binary->left, binary->right});
    }
    for (const Unary* unary : tree_.every<Unary>()) {
      const Number* number = unary->operand->as<Number>();
      const bool is_lowest = number != nullptr && number->value.raw == INT32_MIN;
      if (unary->op != UnaryOperator::negate || is_lowest) operands.insert(unary->operand);
    }
    return operands;
  }

  static bool takes_bits(const api::ApiFunction& function) {
    return function.group == api::ApiGroup::memory || function.id == api::Api::fn_fillp ||
           function.id == api::Api::fn_palt || function.id == api::Api::fn_srand ||
           (function.id >= api::Api::fn_band && function.id <= api::Api::fn_rotr);
  }

  void check_numerals() {
    const std::unordered_set<const Expression*> may_be_unsigned = unsigned_contexts();
    for (const Number* number : tree_.every<Number>()) {
      const std::string numeral =
          to_lower(source_.text.substr(number->span.begin, number->span.end - number->span.begin));
      const int base = numeral.starts_with("0x") ? 16 : numeral.starts_with("0b") ? 2 : 10;
      const int largest = base != 10 || may_be_unsigned.contains(number) ? UINT16_MAX : INT16_MAX;
      if (whole_part(numeral.substr(base == 10 ? 0 : 2), base) <= largest) continue;
      findings_.push_back({number->span, "number-overflow",
                           concat(numeral, " overflows and becomes ", to_string(number->value),
                                  "; numbers run from -32768 to 32767.9999")});
    }
  }

  void check_spelling() {
    for (const Name* name : tree_.every<Name>()) {
      const std::string_view pasted = pasted_character(name->name);
      if (pasted.empty()) continue;
      findings_.push_back({name->span, "pasted-character",
                           concat(pasted, " is read as part of a name; retype it")});
    }
  }

  std::vector<Warning> in_order() {
    std::stable_sort(findings_.begin(), findings_.end(),
                     [](const Finding& a, const Finding& b) { return a.span.line < b.span.line; });
    std::vector<Warning> warnings;
    const std::set<int> silenced = silenced_lines(source_, tree_);
    for (Finding& finding : findings_) {
      if (silenced.contains(finding.span.line)) continue;
      const Place place = source_.place(finding.span.line);
      if (warnings.size() == max_warnings) {
        warnings.push_back({"too-many-warnings", place,
                            concat("only the first ", max_warnings, " warnings are given")});
        break;
      }
      warnings.push_back(
          {finding.kind, place, std::move(finding.message), finding.span, std::move(finding.fix)});
    }
    return warnings;
  }

  const Source& source_;
  const Tree& tree_;
  const SymbolIndex& index_;
  const std::unordered_set<std::string_view> words_ = words_in_strings(tree_);
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Warning> lint(const Source& source, const Tree& tree, const SymbolIndex& index) {
  return Linter(source, tree, index).run();
}

std::vector<Warning> lint(const Source& source, const Tree& tree) {
  return lint(source, tree, SymbolIndex(tree));
}

}  // namespace cantrip::lang
