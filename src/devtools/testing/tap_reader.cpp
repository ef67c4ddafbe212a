#include "devtools/testing/tap_reader.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/text.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

// These bound the memory that a cart printing for ever can take.
constexpr size_t max_line_size = 1 << 16;
constexpr size_t max_assertions = 100'000;
constexpr size_t max_bytes_kept = 16 << 20;
constexpr size_t max_other_lines = 8;

constexpr std::string_view whole_cart_test = "all assertions";

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool starts_with_word(std::string_view text, std::string_view word) {
  if (!take_prefix(text, word)) return false;
  return text.empty() || !(is_letter(text[0]) || is_digit(text[0]) || text[0] == '_');
}

bool take_word(std::string_view& text, std::string_view word) {
  if (!starts_with_word(text, word)) return false;
  text = trim(text.substr(word.size()));
  return true;
}

std::optional<int64_t> take_number(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  if (digits.empty()) return std::nullopt;
  text = trim(text.substr(digits.size()));
  return parse_integer(digits).value_or(INT64_MAX);
}

// Removes "# SKIP reason" or "# TODO reason" from the description and puts it in `result`. Only the
// first "#" that has no backslash before it can begin a directive.
void take_directive(std::string_view& description, bool passed, TestResult& result) {
  size_t mark = 0;
  while (mark < description.size() && description[mark] != '#') {
    mark += description[mark] == '\\' ? 2 : 1;
  }
  if (mark >= description.size()) return;
  const std::string_view comment = trim(description.substr(mark + 1));
  constexpr size_t word_length = 4;
  const std::string start = to_lower(comment.substr(0, word_length + 1));
  if (starts_with_word(start, "todo")) {
    result.directive = passed ? TestResult::Directive::todo_passed : TestResult::Directive::todo;
  } else if (passed && starts_with_word(start, "skip")) {
    result.directive = TestResult::Directive::skip;
  } else {
    return;
  }
  result.reason = trim(comment.substr(word_length));
  description = trim(description.substr(0, mark));
}

}  // namespace

void TapReader::read(std::string_view text) {
  for (const char c : text) {
    if (c == '\n') {
      read_line(partial_line_);
      partial_line_.clear();
    } else if (partial_line_.size() < max_line_size) {
      partial_line_ += c;
    }
  }
}

void TapReader::read_line(std::string_view line) {
  take_prefix(line, "INFO: ");  // Some builds of PICO-8 put this before what printh writes.
  std::string_view rest = trim(line);
  if (rest.empty() || has_stopped_) return;
  const bool is_indented = rest.data() != line.data();
  if (take_prefix(rest, "Bail out!")) {
    return stop(session::format_text("it bailed out{}{}", rest.empty() ? "" : ":", rest));
  }
  if (!results_.empty() && results_.back().failure && take_prefix(rest, "#")) {
    if (make_room(rest)) results_.back().failure->detail += concat("  ", trim(rest), '\n');
    return;
  }
  if (is_indented) return add_other_output(line);
  if (take_word(rest, "ok")) return read_assertion(true, rest);
  if (take_word(rest, "not ok")) return read_assertion(false, rest);
  if (take_prefix(rest, "1..")) {
    const std::optional<int64_t> count = take_number(rest);
    if (count && (rest.empty() || take_prefix(rest, "#"))) return read_plan(*count, trim(rest));
  } else if (take_word(rest, "TAP version")) {
    if (const std::optional<int64_t> version = parse_integer(rest)) return read_version(*version);
  }
  add_other_output(line);
}

void TapReader::read_version(int64_t version) {
  if (std::exchange(has_version_, true) || planned_ || !results_.empty()) {
    fail("the TAP version must come first");
  } else if (version != 13 && version != 14) {
    fail(session::format_text("the TAP version must be 13 or 14, not {}", version));
  }
}

void TapReader::read_plan(int64_t count, std::string_view comment) {
  if (planned_) return fail("it printed more than one plan");
  planned_ = count;
  plan_follows_assertions_ = !results_.empty();
  if (to_lower(comment).starts_with("skip")) {
    comment.remove_prefix(std::min(comment.find(' '), comment.size()));
  }
  plan_comment_ = trim(comment);
}

void TapReader::fail(std::string fault) {
  if (fault_.empty()) fault_ = std::move(fault);
}

void TapReader::stop(std::string fault) {
  fault_ = std::move(fault);
  has_stopped_ = true;
}

void TapReader::add_other_output(std::string_view lines) {
  while (!lines.empty()) {
    if (other_output_.size() == max_other_lines) other_output_.erase(other_output_.begin());
    other_output_.emplace_back(take_line(lines));
  }
}

bool TapReader::make_room(std::string_view line) {
  bytes_kept_ += line.size() + 1;
  if (bytes_kept_ > max_bytes_kept || results_.size() > max_assertions) {
    stop(session::format_text("it printed too much TAP: the limit is {} assertions in {} MiB",
                              max_assertions, max_bytes_kept >> 20));
  }
  return !has_stopped_;
}

void TapReader::read_assertion(bool passed, std::string_view text) {
  const int64_t expected = std::ssize(results_) + 1;
  if (const int64_t number = take_number(text).value_or(expected); number != expected) {
    fail(session::format_text("assertion {} has the number {}", expected, number));
  }
  if (plan_follows_assertions_) fail("the plan must come before or after all the assertions");

  TestResult& result = results_.emplace_back(TestResult{.file = file_});
  if (!make_room(text)) return results_.pop_back();
  take_directive(text, passed, result);
  if (text == "-" || text.starts_with("- ")) text = trim(text.substr(1));
  result.name = text.empty() ? session::format_text("assertion {}", expected) : std::string(text);
  if (!passed && result.directive == TestResult::Directive::none) {
    result.failure = Error{{file_}, "not ok", Error::Kind::cart};
  }
}

bool TapReader::has_completed_plan() const {
  return planned_ == static_cast<int64_t>(results_.size());
}

std::vector<TestResult> TapReader::finish(Error ending) {
  read("\n");
  const bool cart_failed = ending.kind == Error::Kind::cart;
  if (!fault_.empty() && (has_stopped_ || !cart_failed)) ending = {{file_}, fault_};
  if (!fault_.empty() || !has_completed_plan() || cart_failed) {
    ending.message += session::format_text(" (assertions: {}; planned: {})", results_.size(),
                                           planned_ ? concat(*planned_) : "no plan");
    if (!ending.detail.empty() && !ending.detail.ends_with('\n')) ending.detail += '\n';
    for (const std::string& line : other_output_) ending.detail += concat("  > ", line, '\n');
    if (results_.empty()) ending.detail += "  a cart that is run as a test must print TAP\n";
    results_.push_back({file_, std::string(unfinished_cart_test), std::move(ending)});
  } else if (results_.empty()) {
    results_.push_back({.file = file_,
                        .name = std::string(whole_cart_test),
                        .directive = TestResult::Directive::skip,
                        .reason = plan_comment_});
  }
  return std::move(results_);
}

}  // namespace cantrip::devtools
