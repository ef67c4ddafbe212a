#include "devtools/debug/trigger.h"

#include "base/concat.h"
#include "base/p8scii.h"
#include "base/text.h"
#include "devtools/debug/evaluator.h"
#include "devtools/shared/value_text.h"

namespace cantrip::devtools::debug {

ParsedTrigger::ParsedTrigger(const Trigger& trigger) {
  if (!trim(trigger.condition).empty()) condition_ = parse(trigger.condition);
  if (!trim(trigger.hits).empty()) parse_hits(trim(trigger.hits));
  parse_log(trigger.log);
}

PlainExpression ParsedTrigger::parse(std::string_view code) {
  PlainExpression expression(utf8_to_p8scii(code));
  if (expression.root() == nullptr) problem_ = concat('"', code, "\" is not an expression");
  return expression;
}

void ParsedTrigger::parse_hits(std::string_view text) {
  const std::string_view sign = text.substr(0, text.find_first_not_of("=<>%"));
  const int64_t count = parse_integer(trim(text.substr(sign.size()))).value_or(-1);
  const bool is_count = count >= 0 && count < INT32_MAX;
  if (is_count && (sign.empty() || sign == "=" || sign == "==")) {
    first_ = last_ = count;
  } else if (is_count && (sign == ">" || sign == ">=")) {
    first_ = sign == ">" ? count + 1 : count;
  } else if (is_count && (sign == "<" || sign == "<=")) {
    last_ = sign == "<" ? count - 1 : count;
  } else if (is_count && sign == "%" && count > 0) {
    every_ = count;
  } else {
    problem_ = concat('"', text, "\" is not a count of hits, such as 5, >=5 or %5");
  }
}

// Braces nest, so that an expression may hold a table. One that is never closed is plain text.
void ParsedTrigger::parse_log(std::string_view text) {
  while (!text.empty()) {
    const size_t open = std::min(text.find('{'), text.size());
    size_t close = open;
    for (int depth = 0; close < text.size(); ++close) {
      if (text[close] == '{') ++depth;
      if (text[close] == '}' && --depth == 0) break;
    }
    if (close == text.size()) return log_.push_back({std::string(text)});
    log_.push_back(
        {std::string(text.substr(0, open)), parse(text.substr(open + 1, close - open - 1))});
    text.remove_prefix(close + 1);
  }
}

ParsedTrigger::Verdict ParsedTrigger::apply(session::Timeline& timeline, Direction direction) {
  const bool is_forwards = direction == Direction::forwards;
  if (!is_forwards && !log_.empty()) return {};
  if (condition_) {
    bool holds = false;
    const Status status =
        with_value(timeline, *condition_, {}, [&](lua::Value value) { holds = value.is_true(); });
    if (!status) {
      return {true, concat("the condition \"", p8scii_to_utf8(condition_->code()),
                           "\" failed: ", status.error().message)};
    }
    if (!holds) return {};
  }
  if (is_forwards && !count_hit()) return {};
  return log_.empty() ? Verdict{true} : Verdict{false, fill_in_log(timeline)};
}

bool ParsedTrigger::count_hit() {
  ++hits_;
  return hits_ >= first_ && hits_ <= last_ && hits_ % every_ == 0;
}

std::string ParsedTrigger::fill_in_log(session::Timeline& timeline) const {
  constexpr size_t width = 80;
  std::string line;
  for (const LogPart& part : log_) {
    line += part.text;
    if (!part.value) continue;
    const Status status = with_value(timeline, *part.value, {}, [&](lua::Value value) {
      line += p8scii_to_utf8(value.is_string() ? std::string(value.text())
                                               : describe_briefly(value, width));
    });
    if (!status) line += concat('<', status.error().message, '>');
  }
  return replace_all(line, "\n", " ");
}

}  // namespace cantrip::devtools::debug
