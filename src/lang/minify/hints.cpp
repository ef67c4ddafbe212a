#include "lang/minify/hints.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "lang/minify/program.h"
#include "lang/minify/split_pattern.h"

namespace cantrip::lang::minifier {
namespace {

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool is_there = text.starts_with(prefix);
  if (is_there) text.remove_prefix(prefix.size());
  return is_there;
}

// In the pattern, a star stands for any text.
bool matches(std::string_view pattern, std::string_view text) {
  const size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == text;
  if (!take_prefix(text, pattern.substr(0, star))) return false;
  pattern.remove_prefix(star + 1);
  for (size_t next = pattern.find('*'); next != std::string_view::npos; next = pattern.find('*')) {
    const size_t found = text.find(pattern.substr(0, next));
    if (found == std::string_view::npos) return false;
    text.remove_prefix(found + next);
    pattern.remove_prefix(next + 1);
  }
  return text.ends_with(pattern);
}

}  // namespace

Hints::Hints(std::string_view code, const Tree& tree) {
  int title_lines = 0;
  for (const Span& span : tree.comments) {
    const std::string_view comment = code.substr(span.begin, span.end - span.begin);
    std::string_view text = comment.substr(2);
    const bool is_block = comment.starts_with("--[[") && comment.ends_with("]]");
    if (is_block) text = text.substr(2, text.size() - 4);
    take_prefix(text, "$");
    if (read_general_hint(text)) continue;
    if (is_block) by_token_.emplace(tree.token_from(span.end).begin, text);

    const bool is_plain = comment.starts_with("--") && !comment.starts_with("--[");
    const bool is_next_line =
        span.begin == std::ssize(heading_) && !code.substr(span.end).starts_with('\r');
    if (is_plain && is_next_line && title_lines++ < 2) heading_.append(comment) += '\n';
  }
  heading_ += kept_comments_;
}

bool Hints::read_general_hint(std::string_view text) {
  if (take_prefix(text, "keep:")) {
    // The space keeps a line that begins with a bracket from opening a block comment.
    while (!text.empty()) kept_comments_ += concat("-- ", trim(take_line(text)), "\n");
  } else if (take_prefix(text, "preserve:")) {
    const auto is_in_pattern = [](char c) { return c != ',' && !is_space(c); };
    for (const std::string_view run : split_into_runs(text, is_in_pattern)) {
      if (is_in_pattern(run[0])) preserved_.push_back(run);
    }
  } else if (take_prefix(text, "def-alias:") || take_prefix(text, "deflanguage:")) {
    const size_t equals = text.find('=');
    if (equals != std::string_view::npos) {
      aliases_[trim(text.substr(0, equals))] = trim(text.substr(equals + 1));
    }
  } else {
    return false;
  }
  return true;
}

bool Hints::has(int offset, std::string_view hint) const {
  const auto [first, last] = by_token_.equal_range(offset);
  return std::any_of(first, last, [hint](const auto& each) { return each.second == hint; });
}

std::optional<std::string_view> Hints::argument(int offset, std::string_view prefix) const {
  for (auto [each, last] = by_token_.equal_range(offset); each != last; ++each) {
    if (std::string_view text = each->second; take_prefix(text, prefix)) return text;
  }
  return std::nullopt;
}

// The last pattern that matches decides, and one that begins with `!` decides against.
bool Hints::preserves(std::string_view path) const {
  const auto is_field = [](std::string_view text) {
    return text.find('.') != std::string_view::npos;
  };
  bool is_preserved = false;
  for (std::string_view pattern : preserved_) {
    const bool is_exception = take_prefix(pattern, "!");
    if (is_field(pattern) == is_field(path) && matches(pattern, path)) is_preserved = !is_exception;
  }
  return is_preserved;
}

std::vector<StringPart> Hints::parts_of(int offset, std::string_view text) const {
  if (std::optional<std::string_view> language = argument(offset, "language::")) {
    if (const auto alias = aliases_.find(*language); alias != aliases_.end()) {
      language = alias->second;
    }
    if (!take_prefix(*language, "split ")) return {};
    return split_by_pattern(trim(*language), text);
  }
  const bool has_globals = has(offset, "global") || has(offset, "nameof");
  if (!has_globals && !has(offset, "member") && !has(offset, "memberof")) return {};
  const StringPart::Kind kind = has_globals ? StringPart::Kind::global : StringPart::Kind::field;
  std::vector<StringPart> parts;
  for (const std::string_view run : split_into_runs(text, is_name_character)) {
    parts.push_back({is_identifier(run) ? kind : StringPart::Kind::text, run});
  }
  return parts;
}

std::vector<std::string_view> split_into_runs(std::string_view text, bool (*is_in_word)(char)) {
  std::vector<std::string_view> runs;
  while (!text.empty()) {
    size_t length = 1;
    while (length < text.size() && is_in_word(text[length]) == is_in_word(text[0])) ++length;
    runs.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return runs;
}

}  // namespace cantrip::lang::minifier
