#pragma once

#include <string>
#include <vector>

#include "devtools/debug/plain_expression.h"
#include "devtools/debug/types.h"
#include "session/timeline/timeline.h"

namespace cantrip::devtools::debug {

// A breakpoint's condition, hit count and log message, ready to be applied.
class ParsedTrigger {
 public:
  explicit ParsedTrigger(const Trigger& trigger);

  // Returns why it cannot be used, or an empty string.
  const std::string& problem() const { return problem_; }

  struct Verdict {
    bool stops = false;
    std::optional<std::string> log;
  };
  // Judges a hit in the cart's innermost frame. A condition that fails stops the cart.
  Verdict apply(session::Timeline& timeline, Direction direction);

 private:
  // A part of a log message: some text, and then perhaps a value.
  struct LogPart {
    std::string text;
    std::optional<PlainExpression> value;
  };

  PlainExpression parse(std::string_view code);
  void parse_hits(std::string_view text);
  void parse_log(std::string_view text);
  bool count_hit();
  std::string fill_in_log(session::Timeline& timeline) const;

  std::string problem_;
  std::optional<PlainExpression> condition_;
  std::vector<LogPart> log_;

  // The hits that count lie in a range, and are multiples of `every_`.
  int64_t first_ = 1;
  int64_t last_ = INT64_MAX;
  int64_t every_ = 1;
  int64_t hits_ = 0;
};

}  // namespace cantrip::devtools::debug
