#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <utility>

#include "base/p8scii.h"
#include "base/text.h"

namespace cantrip::studio {

// What has been said at the prompt, in P8SCII.
class Transcript {
 public:
  enum class Kind { typed, result, note, error };

  struct Line {
    Kind kind = Kind::result;
    std::string text;
  };

  static constexpr size_t most_lines = 1000;

  void add(Kind kind, std::string glyphs) {
    ++count_;
    lines_.push_back({kind, std::move(glyphs)});
    if (lines_.size() > most_lines) lines_.pop_front();
  }
  // Each takes UTF-8. A message may have several lines, and loses its capitals, which the font
  // draws small.
  void show(std::string_view value) { add(Kind::result, utf8_to_p8scii(value)); }
  void say(Kind kind, std::string_view message) {
    while (!message.empty()) add(kind, utf8_to_p8scii(to_lower(take_line(message))));
  }
  void clear() { lines_.clear(); }

  const std::deque<Line>& lines() const { return lines_; }
  // Returns how many lines there have ever been.
  int64_t count() const { return count_; }

 private:
  std::deque<Line> lines_;
  int64_t count_ = 0;
};

}  // namespace cantrip::studio
