#include "studio/debug/debug_setup.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/concat.h"
#include "base/text.h"
#include "studio/editor/line_diff.h"

namespace cantrip::studio {
namespace {

// The parts of a trigger, in the order in which they are written.
constexpr auto trigger_parts =
    std::to_array<std::pair<std::string_view, std::string debug::Trigger::*>>({
        {" if ", &debug::Trigger::condition},
        {" hits ", &debug::Trigger::hits},
        {" log ", &debug::Trigger::log},
    });

// Returns where a line has gone, or nothing if it has been deleted. Lines count from 0.
std::optional<int> line_after(const std::vector<Hunk>& hunks, int line) {
  int shift = 0;
  for (const Hunk& hunk : hunks) {
    if (line < hunk.old_begin) break;
    if (line < hunk.old_end) {
      if (hunk.new_begin == hunk.new_end) return std::nullopt;
      return std::min(hunk.new_begin + line - hunk.old_begin, hunk.new_end - 1);
    }
    shift = hunk.new_end - hunk.old_end;
  }
  return line + shift;
}

}  // namespace

const debug::Breakpoint* DebugSetup::breakpoint_at(const std::string& file, int line) const {
  const auto in_file = breakpoints.find(file);
  if (in_file == breakpoints.end()) return nullptr;
  for (const debug::Breakpoint& breakpoint : in_file->second) {
    if (breakpoint.line == line) return &breakpoint;
  }
  return nullptr;
}

void DebugSetup::set_breakpoint(const std::string& file, const debug::Breakpoint& breakpoint) {
  remove_breakpoint(file, breakpoint.line);
  std::vector<debug::Breakpoint>& all = breakpoints[file];
  const auto is_later = [&](const debug::Breakpoint& each) { return each.line > breakpoint.line; };
  all.insert(std::find_if(all.begin(), all.end(), is_later), breakpoint);
}

bool DebugSetup::remove_breakpoint(const std::string& file, int line) {
  return std::erase_if(breakpoints[file],
                       [&](const debug::Breakpoint& each) { return each.line == line; }) > 0;
}

void DebugSetup::follow_edit(const std::string& file, const Text& before, const Text& after) {
  const std::vector<Hunk> hunks = diff_lines(split_lines(before.text), split_lines(after.text));
  for (debug::Breakpoint& breakpoint : std::exchange(breakpoints[file], {})) {
    const std::optional<int> line = line_after(hunks, breakpoint.line - before.first_line);
    if (!line) continue;
    breakpoint.line = *line + after.first_line;
    set_breakpoint(file, breakpoint);
  }
}

void DebugSetup::follow_copy(const std::string& file, const Text& before, const std::string& copy,
                             const Text& after) {
  follow_edit(file, before, after);
  for (const debug::Breakpoint& breakpoint : std::exchange(breakpoints[file], {})) {
    set_breakpoint(copy, breakpoint);
  }
  for (auto& [original, earlier_copy] : copies) {
    if (earlier_copy == file) earlier_copy = copy;
  }
  copies[file] = copy;
  copies.erase(copy);
}

bool DebugSetup::is_idle() const {
  const auto is_empty = [](const auto& in_file) { return in_file.second.empty(); };
  return !filters.overflows && !filters.caught_errors &&
         std::all_of(breakpoints.begin(), breakpoints.end(), is_empty);
}

std::string describe_trigger(const debug::Trigger& trigger) {
  std::string text;
  for (const auto& [word, part] : trigger_parts) {
    if (!(trigger.*part).empty()) text += concat(word, trigger.*part);
  }
  return std::string(trim(text));
}

// The last part is taken off first, since a message may hold any words.
std::optional<debug::Trigger> parse_trigger(std::string_view text) {
  debug::Trigger trigger;
  std::string rest = concat(' ', text, ' ');
  for (auto each = trigger_parts.rbegin(); each != trigger_parts.rend(); ++each) {
    const auto& [word, part] = *each;
    const size_t found = rest.find(word);
    if (found == std::string::npos) continue;
    trigger.*part = trim(std::string_view(rest).substr(found + word.size()));
    rest.resize(found + 1);
  }
  return trim(rest).empty() ? std::optional(trigger) : std::nullopt;
}

}  // namespace cantrip::studio
