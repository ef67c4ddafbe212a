#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace cantrip::studio {

using Lines = std::vector<std::string_view>;

// There is always one more line than there are line ends, so join_lines() gives the text back.
Lines split_lines(std::string_view text, char line_end = '\n');
std::string join_lines(std::span<const std::string_view> lines);

// The old lines from `old_begin` up to `old_end` are replaced by the new ones in the other range.
struct Hunk {
  int old_begin = 0;
  int old_end = 0;
  int new_begin = 0;
  int new_end = 0;
};

// Returns the fewest changes that make `after` from `before`, in order. Texts that differ in
// thousands of lines get one hunk, from their first difference to their last.
std::vector<Hunk> diff_lines(const Lines& before, const Lines& after);

struct MergedText {
  std::string text;
  bool has_conflict = false;
};

// Makes in `base` both the changes that led to `ours` and those that led to `theirs`. Where they
// conflict, both versions are kept, between the lines that git uses for that.
MergedText merge_lines(std::string_view base, std::string_view ours, std::string_view theirs);

}  // namespace cantrip::studio
