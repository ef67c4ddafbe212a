#include "devtools/writing/check.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "api/api.h"
#include "base/concat.h"
#include "cart/cart_file.h"
#include "cart/compression.h"
#include "cart/rom_layout.h"
#include "devtools/writing/foreign_text.h"
#include "lang/parser.h"
#include "lang/pedantic_lint.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

using Json = nlohmann::ordered_json;

constexpr int compressed_limit = cart::rom_layout::code.size;
constexpr int json_version = 1;

std::string excess(int size, int limit, std::string_view unit) {
  return session::format_text("{} {}, which is {} over PICO-8's limit", size, unit, size - limit);
}

void check_code(const cart::Cart& cart, CheckReport& report) {
  const Result<lang::Tree> tree = lang::parse_to_play(cart.source);
  if (!tree) {
    report.errors.push_back(tree.error());
    return;
  }
  for (const lang::SyntaxError& error : tree->tolerated) {
    report.errors.push_back(lang::to_error(cart.source, error));
  }
  report.functions = lang::sizes_by_function(cart.source, *tree);
  for (lang::Warning& warning : find_warnings(cart, *tree, lang::SymbolIndex(*tree))) {
    report.warnings.push_back(std::move(warning));
  }
}

// A listing with no callbacks is taken for a file that carts include.
bool is_library(const cart::Cart& cart, const lang::SymbolIndex& index) {
  return cart::format_from_name(cart.name) == cart::CartFormat::lua &&
         std::none_of(api::callback_names.begin(), api::callback_names.end(),
                      [&](std::string_view name) { return index.find_global(name) != nullptr; });
}

void check_compressed_size(const Place& cart, CheckReport& report) {
  if (report.compressed > compressed_limit) {
    report.warnings.push_back(
        {"compressed-size", cart,
         session::format_text(
             "the code compresses to {} for a .p8.png; try `cantrip convert --minify`",
             excess(report.compressed, compressed_limit, "bytes"))});
  }
}

std::string column(int number, size_t width) {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), ' ') + digits;
}

std::string usage(std::string_view label, int size, int limit) {
  return session::format_text("{}{} of{}{}%\n", label, column(size, 7), column(limit, 6),
                              column(size * 100 / limit, 5));
}

std::string tokens_by_tab(const std::vector<lang::TabSize>& tabs) {
  std::string text = "\nTokens by tab:\n";
  for (size_t number = 0; number < tabs.size(); ++number) {
    const lang::TabSize& tab = tabs[number];
    text +=
        concat(column(tab.tokens, 6), "  ", number, tab.name.empty() ? "" : ": ", tab.name, '\n');
  }
  return text;
}

std::string largest_functions(std::vector<lang::FunctionSize> functions) {
  constexpr size_t shown = 10;
  std::stable_sort(
      functions.begin(), functions.end(),
      [](const lang::FunctionSize& a, const lang::FunctionSize& b) { return a.tokens > b.tokens; });
  std::string text = functions.size() > shown ? "\nTokens by function (--json lists them all):\n"
                                              : "\nTokens by function:\n";
  functions.resize(std::min(functions.size(), shown));
  for (const lang::FunctionSize& function : functions) {
    text +=
        concat(column(function.tokens, 6), "  ", function.name.empty() ? "function" : function.name,
               " (", function.place.file, ':', function.place.line, ")\n");
  }
  return text;
}

Json at(const Place& place, const Json& rest) {
  Json object = {{"file", place.file}, {"line", place.line}};
  object.update(rest);
  return object;
}

template <typename T, typename Convert>
Json list(const std::vector<T>& items, Convert convert) {
  Json array = Json::array();
  for (const T& item : items) array.push_back(convert(item));
  return array;
}

}  // namespace

CheckReport check_cart(const cart::Cart& cart) {
  const std::string& code = cart.source.text;
  const lang::TokenCounter tokens(code);
  CheckReport report{.tokens = tokens.total(),
                     .characters = static_cast<int>(code.size()),
                     .compressed = static_cast<int>(cart::compress_code(code).size()),
                     .files = lang::sizes_by_file(cart.source),
                     .tabs = lang::sizes_by_tab(cart.source, tokens)};
  for (const Error& doubt : cart.warnings) {
    report.warnings.push_back({"cart-file", doubt.place, doubt.message});
  }
  check_code(cart, report);
  for (Error& error : find_excesses(cart, report.tokens)) report.errors.push_back(std::move(error));
  check_compressed_size({cart.name}, report);
  return report;
}

std::vector<lang::Warning> find_warnings(const cart::Cart& cart, const lang::Tree& tree,
                                         const lang::SymbolIndex& index) {
  const Source& source = cart.source;
  // A test's globals are those of the runner and of the cart that it plays.
  const bool is_test = cart.name.ends_with("_test.lua");
  std::vector<lang::Warning> warnings = lang::lint(source, tree, index);
  if (is_test) {
    std::erase_if(warnings, [](const auto& each) { return each.kind == lang::undefined_global; });
  }
  const bool has_other_users = is_test || is_library(cart, index);
  for (lang::Warning& warning : lang::pedantic_lint(source, tree, index)) {
    const bool is_unused =
        warning.kind == lang::unused_global || warning.kind == lang::unused_function;
    const bool is_built_in = warning.place.file.starts_with("cantrip/");
    if (!is_unused || !(has_other_users || is_built_in)) warnings.push_back(std::move(warning));
  }
  for (lang::Warning& warning : warnings) warning.message = source.typed.restore(warning.message);
  // The test runner shows a test's text as it was typed.
  if (is_test) return warnings;
  for (lang::Warning& warning : find_foreign_text(source, tree)) {
    warnings.push_back(std::move(warning));
  }
  return warnings;
}

std::vector<Error> find_excesses(const cart::Cart& cart, int tokens) {
  std::vector<Error> errors;
  const auto enforce = [&](int size, int limit, std::string_view unit) {
    if (size <= limit) return;
    errors.push_back({{cart.name}, "the code has " + excess(size, limit, unit), Error::Kind::cart});
  };
  enforce(tokens, lang::token_limit, "tokens");
  enforce(static_cast<int>(cart.source.text.size()), lang::character_limit, "characters");
  return errors;
}

std::string describe(const CheckReport& report) {
  std::string text;
  for (const lang::Warning& warning : report.warnings) {
    text += Error{warning.place, "warning: " + warning.message}.describe() + '\n';
  }
  text += session::format_text("{}{}{}{}\nTokens by file:\n", text.empty() ? "" : "\n",
                               usage("tokens    ", report.tokens, lang::token_limit),
                               usage("characters", report.characters, lang::character_limit),
                               usage("compressed", report.compressed, compressed_limit));
  for (const lang::FileSize& file : report.files) {
    text += concat(column(file.tokens, 6), "  ", file.file, '\n');
  }
  if (report.tabs.size() > 1) text += tokens_by_tab(report.tabs);
  return report.functions.empty() ? text : text + largest_functions(report.functions);
}

std::string to_json(const CheckReport& report) {
  const auto file = [](const lang::FileSize& size) -> Json {
    return {{"file", size.file}, {"tokens", size.tokens}, {"characters", size.characters}};
  };
  const auto part = [](const auto& size) {
    return at(size.place, {{"name", size.name}, {"tokens", size.tokens}});
  };
  const auto warning = [](const lang::Warning& found) {
    return at(found.place, {{"kind", found.kind}, {"message", found.message}});
  };
  const auto error = [](const Error& found) {
    return at(found.place, {{"message", found.message}});
  };
  const Json json = {
      {"version", json_version},
      {"tokens", report.tokens},
      {"characters", report.characters},
      {"compressed", report.compressed},
      {"limits",
       {{"tokens", lang::token_limit},
        {"characters", lang::character_limit},
        {"compressed", compressed_limit}}},
      {"errors", list(report.errors, error)},
      {"warnings", list(report.warnings, warning)},
      {"files", list(report.files, file)},
      {"tabs", list(report.tabs, part)},
      {"functions", list(report.functions, part)},
  };
  // A file's name need not be UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace cantrip::devtools
