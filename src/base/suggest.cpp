#include "base/suggest.h"

#include <algorithm>
#include <tuple>

#include "base/ascii.h"

namespace cantrip {
namespace {

bool same_letter(char a, char b) { return to_lower(a) == to_lower(b); }

// Returns whether `edits` insertions, deletions, replacements or swaps turn `a` into `b`, ignoring
// case.
bool within_edits(std::string_view a, std::string_view b, int edits) {
  while (!a.empty() && !b.empty() && same_letter(a.front(), b.front())) {
    a.remove_prefix(1);
    b.remove_prefix(1);
  }
  if (a.empty() || b.empty()) return a.size() + b.size() <= static_cast<size_t>(edits);
  if (edits == 0) return false;
  const auto after = [&](size_t from_a, size_t from_b) {
    return within_edits(a.substr(from_a), b.substr(from_b), edits - 1);
  };
  const bool swapped =
      a.size() > 1 && b.size() > 1 && same_letter(a[0], b[1]) && same_letter(a[1], b[0]);
  return after(1, 0) || after(0, 1) || after(1, 1) || (swapped && after(2, 2));
}

bool same_letters(std::string_view a, std::string_view b) {
  return std::is_permutation(a.begin(), a.end(), b.begin(), b.end(), same_letter);
}

// Short names are all close to one another, so fewer edits are allowed between them.
int edits_allowed(std::string_view name, std::string_view candidate) {
  const size_t shorter = std::min(name.size(), candidate.size());
  const size_t longer = std::max(name.size(), candidate.size());
  if (shorter >= 7) return 2;
  if (longer >= 4) return 1;
  return shorter == 3 && same_letters(name, candidate) ? 1 : 0;
}

}  // namespace

std::optional<std::string> closest_name(std::string_view name,
                                        const std::vector<std::string>& known) {
  // Among equally close names, a slip seldom hits the first letter, and more often drops a letter
  // than adds one.
  using Rank = std::tuple<int, bool, bool, std::string_view>;
  std::optional<Rank> best;
  for (const std::string& candidate : known) {
    if (candidate == name || candidate.empty() || name.empty()) continue;
    const int allowed = edits_allowed(name, candidate);
    int edits = 0;
    while (edits <= allowed && !within_edits(name, candidate, edits)) ++edits;
    if (edits > allowed) continue;
    const Rank rank{edits, !same_letter(name[0], candidate[0]), candidate.size() < name.size(),
                    candidate};
    if (!best || rank < *best) best = rank;
  }
  if (!best) return std::nullopt;
  return std::string(std::get<std::string_view>(*best));
}

}  // namespace cantrip
