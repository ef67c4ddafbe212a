#include "cart/p8_sections.h"

#include <algorithm>
#include <utility>

#include "base/text.h"

namespace cantrip::cart {

std::optional<std::string> marker_name(std::string_view line) {
  const std::string_view marker = trim(line);
  if (marker.size() < 5 || !marker.starts_with("__") || !marker.ends_with("__")) return {};
  const std::string_view name = marker.substr(2, marker.size() - 4);
  const std::string lower = to_lower(name);
  if (std::count(standard_sections.begin(), standard_sections.end(), lower) > 0) return lower;

  // A marker that is not a standard one must not be confused with a line of code, such as
  // `__=a.__`.
  const auto in_word = [](char c) { return digit_value(c) >= 0 || c == '_' || c == '-'; };
  const std::string_view word = name.substr(0, name.find(':'));
  if (!line.starts_with("__") || !is_letter(name[0])) return {};
  if (!std::all_of(word.begin(), word.end(), in_word)) return {};
  return std::string(name);
}

std::optional<Section> SectionReader::next() {
  std::optional<Section> section = std::exchange(next_, std::nullopt);
  if (!section) return section;
  const std::string_view start = rest_;
  size_t size = 0;
  for (int line = section->first_line; !rest_.empty() && !next_; ++line) {
    if (auto name = marker_name(take_line(rest_))) {
      next_ = {
          std::move(*name), start.substr(size, start.size() - size - rest_.size()), {}, line + 1};
    } else {
      size = start.size() - rest_.size();
    }
  }
  section->body = start.substr(0, size);
  return section;
}

}  // namespace cantrip::cart
