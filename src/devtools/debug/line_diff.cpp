#include "devtools/debug/line_diff.h"

#include <algorithm>
#include <cstdint>
#include <utility>

namespace cantrip::devtools::debug {
namespace {

using TextLines = std::span<const std::string_view>;
using IndexPairs = std::vector<std::pair<size_t, size_t>>;

// Returns the indices of a longest common subsequence, or none if the search would be too large.
IndexPairs common_lines(TextLines old, TextLines fresh) {
  constexpr uint64_t most_cells = 16 << 20;
  const size_t width = fresh.size() + 1;
  if (uint64_t{old.size() + 1} * width > most_cells) return {};
  std::vector<uint16_t> lengths((old.size() + 1) * width);
  const auto length = [&](size_t i, size_t j) -> uint16_t& { return lengths[i * width + j]; };
  for (size_t i = old.size(); i-- > 0;) {
    for (size_t j = fresh.size(); j-- > 0;) {
      length(i, j) = old[i] == fresh[j] ? static_cast<uint16_t>(length(i + 1, j + 1) + 1)
                                        : std::max(length(i + 1, j), length(i, j + 1));
    }
  }
  IndexPairs pairs;
  for (size_t i = 0, j = 0; i < old.size() && j < fresh.size();) {
    if (old[i] == fresh[j]) {
      pairs.emplace_back(i++, j++);
    } else {
      ++(length(i + 1, j) >= length(i, j + 1) ? i : j);
    }
  }
  return pairs;
}

}  // namespace

std::vector<size_t> follow_lines(TextLines old, TextLines fresh) {
  const size_t head =
      std::mismatch(old.begin(), old.end(), fresh.begin(), fresh.end()).first - old.begin();
  const size_t tail =
      std::mismatch(old.rbegin(), old.rend() - head, fresh.rbegin(), fresh.rend() - head).first -
      old.rbegin();
  const auto middle = [&](TextLines lines) {
    return lines.subspan(head, lines.size() - head - tail);
  };

  std::vector<size_t> indices;
  size_t next = 0;
  const auto follow_up_to = [&](size_t old_end, size_t fresh_end) {
    for (; indices.size() < old_end; next = std::min(next + 1, fresh_end)) {
      indices.push_back(std::min(next, std::max<size_t>(fresh_end, 1) - 1));
    }
    next = fresh_end;
  };
  follow_up_to(head, head);
  for (const auto& [i, j] : common_lines(middle(old), middle(fresh))) {
    follow_up_to(head + i, head + j);
    indices.push_back(next++);
  }
  follow_up_to(old.size() - tail, fresh.size() - tail);
  follow_up_to(old.size(), fresh.size());
  return indices;
}

}  // namespace cantrip::devtools::debug
