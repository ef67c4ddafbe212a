#include "devtools/testing/reports.h"

#include <algorithm>
#include <array>
#include <vector>

#include "base/concat.h"
#include "base/text.h"
#include "cart/cart_file.h"
#include "devtools/shared/markup.h"
#include "devtools/testing/tap_reader.h"
#include "session/format_text.h"
#include "session/platform/terminal.h"

namespace cantrip::devtools {
namespace {

// Returns one line of well-formed text, in which any other byte is escaped as in a Lua string.
std::string escaped_line(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, std::max<size_t>(1, utf8_length(text)));
    text.remove_prefix(character.size());
    const bool xml_forbids = character == "\xef\xbf\xbe" || character == "\xef\xbf\xbf";
    if (character == "\n") {
      line += "\\n";
    } else if (xml_forbids || session::printable(character).empty()) {
      for (const char byte : character) line += "\\x" + to_hex(static_cast<uint8_t>(byte), 2);
    } else {
      line += character;
    }
  }
  return line;
}

std::string escaped_lines(std::string_view text, std::string_view prefix = "") {
  std::string lines;
  while (!text.empty()) lines += concat(prefix, escaped_line(take_line(text)), '\n');
  return lines;
}

std::string title(const TestResult& result) {
  return escaped_line(concat(result.file, ": ", result.name));
}

using Directive = TestResult::Directive;

bool has_directive(const TestResult& result) { return result.directive != Directive::none; }

// Returns "SKIP" or "TODO", followed by the reason.
std::string directive_text(const TestResult& result) {
  return concat(result.directive == Directive::skip ? "SKIP" : "TODO",
                result.reason.empty() ? "" : " ", result.reason);
}

std::string directive_comment(const TestResult& result) {
  return has_directive(result) ? " # " + escaped_line(directive_text(result)) : "";
}

size_t count_directives(TestResults results) {
  return std::count_if(results.begin(), results.end(), has_directive);
}

// Returns whole lines that say why a test failed and what it printed.
std::string failure_details(const TestResult& result, std::string_view prefix) {
  std::string lines = result.failure ? escaped_lines(result.failure->describe(), prefix) : "";
  return lines + escaped_lines(result.output, session::format_text("{}printh: ", prefix));
}

std::vector<TestResults> by_file(TestResults results) {
  std::vector<TestResults> groups;
  while (!results.empty()) {
    size_t size = 1;
    while (size < results.size() && results[size].file == results[0].file) ++size;
    groups.push_back(results.first(size));
    results = results.subspan(size);
  }
  return groups;
}

std::string table_row(std::string_view subject, TestResults results, std::string_view note) {
  // The counts are passes and failures of the verified assertions, and then the same of the
  // unverified ones.
  std::array<size_t, 4> counts{};
  for (const TestResult& result : results) {
    if (has_directive(result)) continue;
    ++counts[(result.unverified() ? 2 : 0) + (result.failure ? 1 : 0)];
  }
  std::string row(subject);
  size_t column_end = 16;
  for (const size_t count : counts) {
    const std::string figure = concat(' ', count);
    column_end += 8;
    row.resize(std::max(row.size(), column_end - figure.size()), ' ');
    row += figure;
  }
  return concat(row, note, '\n');
}

// TAP reads "#" as the start of a directive such as TODO, which would hide a failure.
std::string tap_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped += c == '#' || c == '\\' ? concat('\\', c) : concat(c);
  return escaped;
}

std::string attribute(std::string_view name, std::string_view value) {
  return concat(' ', name, "=\"", xml_escaped(escaped_line(value)), '"');
}

std::string time_attribute(TestResults results) {
  double seconds = 0;
  for (const TestResult& result : results) seconds += result.seconds;
  return attribute("time", std::to_string(seconds));
}

std::string suite_attributes(std::string_view name, TestResults results) {
  return concat(attribute("name", name), attribute("tests", concat(results.size())),
                attribute("failures", concat(count_failures(results))), attribute("errors", "0"),
                attribute("skipped", concat(count_directives(results))), time_attribute(results));
}

std::string junit_case(const TestResult& result) {
  std::string xml = session::format_text(
      "    <testcase{}{}{}{}>\n", attribute("classname", result.file),
      attribute("name", result.name), attribute("file", result.file), time_attribute({&result, 1}));
  if (result.failure) {
    xml += session::format_text("      <failure{}>{}</failure>\n",
                                attribute("message", result.failure->message),
                                xml_escaped(escaped_lines(result.failure->describe())));
  }
  if (has_directive(result)) {
    xml +=
        session::format_text("      <skipped{}/>\n", attribute("message", directive_text(result)));
  }
  if (!result.output.empty()) {
    xml += session::format_text("      <system-out>{}</system-out>\n",
                                xml_escaped(escaped_lines(result.output)));
  }
  return xml + "    </testcase>\n";
}

}  // namespace

size_t count_failures(TestResults results) {
  return std::count_if(results.begin(), results.end(),
                       [](const TestResult& result) { return result.failure.has_value(); });
}

std::string totals_line(TestResults results) {
  const size_t failures = count_failures(results);
  const size_t skipped = std::count_if(results.begin(), results.end(), [](const auto& result) {
    return result.directive == Directive::skip;
  });
  const size_t to_do = count_directives(results) - skipped;
  return session::format_text("{} passed, {} failed{}{}\n",
                              results.size() - failures - skipped - to_do, failures,
                              skipped > 0 ? session::format_text(", {} skipped", skipped) : "",
                              to_do > 0 ? session::format_text(", {} to do", to_do) : "");
}

std::string result_list(TestResults results, bool verbose) {
  std::string list;
  for (const TestResult& result : results) {
    if (result.failure) {
      list += session::format_text("FAIL {}\n{}\n", title(result), failure_details(result, "  "));
    } else if (verbose || result.directive == Directive::todo_passed) {
      const char* verdict = result.directive == Directive::skip   ? "skip "
                            : result.directive == Directive::todo ? "todo "
                                                                  : "ok   ";
      list += concat(verdict, title(result), directive_comment(result), '\n',
                     failure_details(result, "  "));
    }
  }
  return list;
}

std::string subject_table(TestResults results) {
  std::string table =
      "                        verified      unverified\n"
      "subject           passed  failed   agree  differ\n";
  for (const TestResults cart : by_file(results)) {
    std::string subject = cart::cart_stem(cart[0].file);
    if (subject.ends_with("_test")) subject.resize(subject.rfind('_'));
    const bool finished = cart.back().name != unfinished_cart_test;
    table += table_row(escaped_line(subject), cart, finished ? "" : "  did not finish");
  }
  return table + table_row("all", results, "");
}

std::string tap_report(TestResults results) {
  std::string tap = session::format_text("TAP version 13\n1..{}\n", results.size());
  size_t number = 0;
  for (const TestResult& result : results) {
    const bool is_ok = !result.failure && result.directive != Directive::todo;
    tap += concat(is_ok ? "ok " : "not ok ", ++number, " - ", tap_escaped(title(result)),
                  directive_comment(result), '\n', failure_details(result, "# "));
  }
  return concat(tap, "# ", totals_line(results));
}

std::string junit_report(TestResults results) {
  std::string xml =
      session::format_text("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites{}>\n",
                           suite_attributes("cantrip test", results));
  for (const TestResults file : by_file(results)) {
    xml += session::format_text("  <testsuite{}>\n", suite_attributes(file[0].file, file));
    for (const TestResult& result : file) xml += junit_case(result);
    xml += "  </testsuite>\n";
  }
  return xml + "</testsuites>\n";
}

}  // namespace cantrip::devtools
