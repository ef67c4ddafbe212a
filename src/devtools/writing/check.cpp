#include "devtools/writing/check.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/concat.h"
#include "cart/compression.h"
#include "cart/rom_layout.h"
#include "devtools/writing/foreign_text.h"
#include "lang/parser.h"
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
  // A test's globals are those of the runner and of the cart that it plays.
  const bool is_test = cart.name.ends_with("_test.lua");
  for (lang::Warning& warning : lang::lint(cart.source, *tree)) {
    warning.message = cart.source.typed.restore(warning.message);
    if (!is_test || warning.kind != lang::undefined_global)
      report.warnings.push_back(std::move(warning));
  }
  // The test runner shows a test's text as it was typed.
  if (is_test) return;
  for (lang::Warning& warning : find_foreign_text(cart.source, *tree)) {
    report.warnings.push_back(std::move(warning));
  }
}

void check_limits(const Place& cart, CheckReport& report) {
  const auto enforce = [&](int size, int limit, std::string_view unit) {
    if (size <= limit) return;
    report.errors.push_back({cart, "the code has " + excess(size, limit, unit), Error::Kind::cart});
  };
  enforce(report.tokens, lang::token_limit, "tokens");
  enforce(report.characters, lang::character_limit, "characters");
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
  CheckReport report{.tokens = lang::count_tokens(code),
                     .characters = static_cast<int>(code.size()),
                     .compressed = static_cast<int>(cart::compress_code(code).size()),
                     .files = lang::sizes_by_file(cart.source)};
  for (const Error& doubt : cart.warnings) {
    report.warnings.push_back({"cart-file", doubt.place, doubt.message});
  }
  check_code(cart, report);
  check_limits({cart.name}, report);
  return report;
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
  return report.functions.empty() ? text : text + largest_functions(report.functions);
}

std::string to_json(const CheckReport& report) {
  const auto file = [](const lang::FileSize& size) -> Json {
    return {{"file", size.file}, {"tokens", size.tokens}, {"characters", size.characters}};
  };
  const auto function = [](const lang::FunctionSize& size) {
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
      {"functions", list(report.functions, function)},
  };
  // A file's name need not be UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace cantrip::devtools
