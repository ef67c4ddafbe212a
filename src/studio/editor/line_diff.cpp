#include "studio/editor/line_diff.h"

#include <algorithm>
#include <iterator>

namespace cantrip::studio {
namespace {

// The search needs memory for the square of this number.
constexpr int max_edit_distance = 2000;

using LineSpan = std::span<const std::string_view>;

// This is Myers's algorithm. A point (x, y) stands for having turned the first x old lines into the
// first y new ones, and lies on the diagonal x - y. Removing a line moves right, adding one moves
// down, and equal lines move along the diagonal for free. Round d finds how far d edits can get on
// each diagonal, and the rounds are then walked backwards to find the edits.
class EditSearch {
 public:
  EditSearch(LineSpan before, LineSpan after) : before_(before), after_(after) {}

  std::vector<Hunk> run() {
    const auto width = static_cast<int>(before_.size());
    const auto height = static_cast<int>(after_.size());
    for (int edits = 0; edits <= max_edit_distance; ++edits) {
      std::vector<int>& round = rounds_.emplace_back();
      for (int diagonal = -edits; diagonal <= edits; diagonal += 2) {
        int x = edits == 0 ? 0 : last_edit(edits, diagonal).old_end;
        while (x < width && x - diagonal < height && before_[x] == after_[x - diagonal]) ++x;
        round.push_back(x);
        if (x >= width && x - diagonal >= height) return walk_back(edits, diagonal);
      }
    }
    return {{0, width, 0, height}};
  }

 private:
  int furthest(int edits, int diagonal) const { return rounds_[edits][(diagonal + edits) / 2]; }

  Hunk last_edit(int edits, int diagonal) const {
    const bool adds = diagonal == -edits ||
                      (diagonal != edits &&
                       furthest(edits - 1, diagonal - 1) < furthest(edits - 1, diagonal + 1));
    const int from = adds ? diagonal + 1 : diagonal - 1;
    const int x = furthest(edits - 1, from);
    const int y = x - from;
    return adds ? Hunk{x, x, y, y + 1} : Hunk{x, x + 1, y, y};
  }

  std::vector<Hunk> walk_back(int edits, int diagonal) const {
    std::vector<Hunk> hunks;
    for (; edits > 0; --edits) {
      Hunk edit = last_edit(edits, diagonal);
      diagonal = edit.old_begin - edit.new_begin;
      if (!hunks.empty() && hunks.back().old_begin == edit.old_end) {
        edit.old_end = hunks.back().old_end;
        edit.new_end = hunks.back().new_end;
        hunks.pop_back();
      }
      hunks.push_back(edit);
    }
    std::reverse(hunks.begin(), hunks.end());
    return hunks;
  }

  LineSpan before_;
  LineSpan after_;
  std::vector<std::vector<int>> rounds_;
};

// One of the two edited texts in a merge, with the hunks that are still to be merged.
class MergeSide {
 public:
  MergeSide(const Lines& base, std::string_view text)
      : lines_(split_lines(text)), hunks_(diff_lines(base, lines_)) {}

  const Hunk* next() const { return taken_ < hunks_.size() ? &hunks_[taken_] : nullptr; }

  // Takes the next hunk into the base's range from `begin` to `end`, if they overlap. Changes to
  // neighbouring lines are independent, but an insertion may belong with either neighbour.
  bool take_overlapping(int begin, int& end) {
    const Hunk* hunk = next();
    if (hunk == nullptr || hunk->old_begin > end) return false;
    if (hunk->old_begin == end && begin < end && hunk->old_begin < hunk->old_end) return false;
    end = std::max(end, hunk->old_end);
    ++taken_;
    return true;
  }

  // Returns this side's number for a line of the base that lies after the hunks taken so far.
  int line_for(int base_line) const {
    return taken_ == 0 ? base_line
                       : base_line + hunks_[taken_ - 1].new_end - hunks_[taken_ - 1].old_end;
  }
  Lines slice(int begin, int end) const { return {lines_.begin() + begin, lines_.begin() + end}; }

 private:
  Lines lines_;
  std::vector<Hunk> hunks_;
  size_t taken_ = 0;
};

}  // namespace

Lines split_lines(std::string_view text, char line_end) {
  Lines lines;
  for (size_t end = text.find(line_end); end != std::string_view::npos; end = text.find(line_end)) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  lines.push_back(text);
  return lines;
}

std::string join_lines(std::span<const std::string_view> lines) {
  std::string text;
  for (const std::string_view line : lines) text.append(line) += '\n';
  if (!text.empty()) text.pop_back();
  return text;
}

std::vector<Hunk> diff_lines(const Lines& before, const Lines& after) {
  const auto [old_begin, new_begin] =
      std::mismatch(before.begin(), before.end(), after.begin(), after.end());
  const auto [old_last, new_last] =
      std::mismatch(before.rbegin(), std::make_reverse_iterator(old_begin), after.rbegin(),
                    std::make_reverse_iterator(new_begin));
  const auto same = static_cast<int>(old_begin - before.begin());
  std::vector<Hunk> hunks = EditSearch(LineSpan(before).subspan(same, old_last.base() - old_begin),
                                       LineSpan(after).subspan(same, new_last.base() - new_begin))
                                .run();
  for (Hunk& hunk : hunks) {
    hunk = {hunk.old_begin + same, hunk.old_end + same, hunk.new_begin + same, hunk.new_end + same};
  }
  return hunks;
}

MergedText merge_lines(std::string_view base, std::string_view ours, std::string_view theirs) {
  const Lines base_lines = split_lines(base);
  MergeSide our_side(base_lines, ours);
  MergeSide their_side(base_lines, theirs);
  Lines merged;
  const auto add = [&merged](const Lines& lines) {
    merged.insert(merged.end(), lines.begin(), lines.end());
  };
  const auto next_change = [&](const MergeSide& side) {
    return side.next() != nullptr ? side.next()->old_begin : static_cast<int>(base_lines.size());
  };

  bool has_conflict = false;
  int end = 0;
  while (our_side.next() != nullptr || their_side.next() != nullptr) {
    const int begin = std::min(next_change(our_side), next_change(their_side));
    add({base_lines.begin() + end, base_lines.begin() + begin});
    const int our_begin = our_side.line_for(begin);
    const int their_begin = their_side.line_for(begin);
    end = begin;
    while (our_side.take_overlapping(begin, end) || their_side.take_overlapping(begin, end)) {
    }
    const Lines old_lines(base_lines.begin() + begin, base_lines.begin() + end);
    const Lines our_lines = our_side.slice(our_begin, our_side.line_for(end));
    const Lines their_lines = their_side.slice(their_begin, their_side.line_for(end));
    if (our_lines == old_lines || our_lines == their_lines) {
      add(their_lines);
    } else if (their_lines == old_lines) {
      add(our_lines);
    } else {
      has_conflict = true;
      merged.emplace_back("<<<<<<< yours");
      add(our_lines);
      merged.emplace_back("=======");
      add(their_lines);
      merged.emplace_back(">>>>>>> the file's");
    }
  }
  add({base_lines.begin() + end, base_lines.end()});
  return {join_lines(merged), has_conflict};
}

}  // namespace cantrip::studio
