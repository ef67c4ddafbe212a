#include "lang/minify/split_pattern.h"

#include <algorithm>
#include <optional>

#include "lang/minify/program.h"

namespace cantrip::lang::minifier {
namespace {

struct SplitPattern {
  StringPart::Kind kind = StringPart::Kind::text;  // of a pattern that has no items
  std::vector<SplitPattern> items;
  std::optional<char> separator;
  bool repeats = false;
};

class SplitPatternReader {
 public:
  explicit SplitPatternReader(std::string_view text) : rest_(text) {}

  std::optional<SplitPattern> whole() {
    std::optional<SplitPattern> pattern = list(0);
    return rest_.empty() ? pattern : std::nullopt;
  }

 private:
  bool accept(std::string_view word) {
    const bool is_there = rest_.starts_with(word);
    if (is_there) rest_.remove_prefix(word.size());
    return is_there;
  }
  bool at_end_of_list() const { return rest_.empty() || rest_[0] == ')'; }

  std::optional<SplitPattern> list(int depth) {
    SplitPattern pattern;
    while (!at_end_of_list()) {
      std::optional<SplitPattern> next = item(depth);
      if (!next) return std::nullopt;
      next->repeats = accept("s");
      pattern.items.push_back(std::move(*next));
      if (at_end_of_list()) break;
      if ((accept("\\w") || accept("\\")) && rest_.empty()) return std::nullopt;
      pattern.separator = rest_[0];
      rest_.remove_prefix(1);
    }
    return pattern;
  }

  std::optional<SplitPattern> item(int depth) {
    if (accept("member")) return SplitPattern{StringPart::Kind::field};
    if (accept("global")) return SplitPattern{StringPart::Kind::global};
    if (accept("string")) return SplitPattern{};
    if (depth == max_nesting || !accept("(")) return std::nullopt;
    std::optional<SplitPattern> inner = list(depth + 1);
    return accept(")") ? inner : std::nullopt;
  }

  std::string_view rest_;
};

// Returns the item for piece `n` of `count`, or null if the pattern has run out.
const SplitPattern* item_for_piece(const std::vector<SplitPattern>& items, size_t n, size_t count) {
  const auto repeats = [](const SplitPattern& item) { return item.repeats; };
  const size_t head = std::find_if(items.begin(), items.end(), repeats) - items.begin();
  if (n < head) return &items[n];
  if (head == items.size()) return nullptr;
  const size_t tail = std::find_if(items.rbegin(), items.rend(), repeats) - items.rbegin();
  if (count - n <= tail) return &items[items.size() - (count - n)];
  return &items[head + (n - head) % (items.size() - head - tail)];
}

void add_parts(const SplitPattern* pattern, std::string_view text, std::vector<StringPart>& parts) {
  if (pattern == nullptr || pattern->items.empty()) {
    const bool is_name = pattern != nullptr && is_identifier(text);
    parts.push_back({is_name ? pattern->kind : StringPart::Kind::text, text});
    return;
  }
  const std::optional<char> separator = pattern->separator;
  const size_t count = 1 + (separator ? std::count(text.begin(), text.end(), *separator) : 0);
  for (size_t n = 0; n < count; ++n) {
    const size_t length = separator && n + 1 < count ? text.find(*separator) : text.size();
    add_parts(item_for_piece(pattern->items, n, count), text.substr(0, length), parts);
    parts.push_back({StringPart::Kind::text, text.substr(length, 1)});
    text.remove_prefix(std::min(text.size(), length + 1));
  }
}

}  // namespace

std::vector<StringPart> split_by_pattern(std::string_view pattern, std::string_view text) {
  std::vector<StringPart> parts;
  if (const std::optional<SplitPattern> read = SplitPatternReader(pattern).whole()) {
    add_parts(&*read, text, parts);
  }
  return parts;
}

}  // namespace cantrip::lang::minifier
