#include <algorithm>

#include "base/concat.h"
#include "devtools/profile/profile.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

std::string cell(std::string text, size_t width) {
  return text.insert(0, width - std::min(text.size(), width), ' ') + "  ";
}

std::string where(const Place& place) { return concat(place.file, ':', place.line); }

std::string title_of(const Profile::Symbol& function) {
  return function.place.file.empty() ? function.name
                                     : concat(function.name, "  ", where(function.place));
}

struct FunctionCycles {
  const Profile::Symbol* function = nullptr;
  int64_t own = 0;
  int64_t total = 0;
};

// A function's total counts only its outermost calls.
std::vector<FunctionCycles> cycles_by_function(const Profile& profile) {
  std::vector<FunctionCycles> rows;
  for (const Profile::Symbol& function : profile.functions) rows.push_back({&function});
  const std::vector<int64_t> totals = profile.total_cycles();
  for (size_t index = 1; index < profile.nodes.size(); ++index) {
    const Profile::Node& node = profile.nodes[index];
    int outer = node.caller;
    while (outer != 0 && profile.nodes[outer].function != node.function) {
      outer = profile.nodes[outer].caller;
    }
    rows[node.function].own += node.own_cycles;
    if (outer == 0) rows[node.function].total += totals[index];
  }
  std::erase_if(rows, [](const FunctionCycles& row) { return row.total == 0; });
  std::stable_sort(rows.begin(), rows.end(), [](auto& a, auto& b) { return a.total > b.total; });
  return rows;
}

std::string function_table(const Profile& profile, int64_t all, size_t most) {
  const std::vector<FunctionCycles> rows = cycles_by_function(profile);
  std::string text =
      "\nBy function. Its total includes what it calls.\n"
      "        cycles   total     own        calls  function\n";
  for (size_t index = 0; index < std::min(rows.size(), most); ++index) {
    const FunctionCycles& row = rows[index];
    text += concat(cell(with_commas(row.total), 14), cell(percent(row.total, all), 6),
                   cell(percent(row.own, all), 6), cell(with_commas(row.function->calls), 11),
                   title_of(*row.function), '\n');
  }
  return text;
}

std::string line_table(std::vector<Profile::Line> lines, int64_t all, size_t most) {
  std::stable_sort(lines.begin(), lines.end(),
                   [](auto& a, auto& b) { return a.cycles > b.cycles; });
  lines.resize(std::min(lines.size(), most));
  std::string text = "\nBy line, with the API calls on it.\n        cycles   share  line\n";
  for (const Profile::Line& line : lines) {
    text += concat(cell(with_commas(line.cycles), 14), cell(percent(line.cycles, all), 6),
                   where(line.place), "  ", line.code, '\n');
  }
  return text;
}

std::string frame_table(const Profile& profile) {
  std::string text = "\nWorst frames.\n        cycles     cpu        frame  busiest function\n";
  for (const Profile::Pass& pass : profile.worst_passes) {
    // The root is named "all", which here would read as the API function.
    const std::string busiest =
        pass.busiest == 0 ? "(the console's main loop)" : profile.functions[pass.busiest].name;
    text += session::format_text("{}{}{}{} ({} of it)\n", cell(with_commas(pass.cycles), 14),
                                 cell(percent(pass.cycles, pass.budget), 6),
                                 cell(concat(pass.frame), 11), busiest,
                                 percent(pass.busiest_cycles, pass.cycles));
  }
  return text;
}

}  // namespace

std::vector<int64_t> Profile::total_cycles() const {
  std::vector<int64_t> totals(nodes.size());
  for (size_t index = nodes.size(); index-- > 0;) {
    totals[index] += nodes[index].own_cycles;
    if (index > 0) totals[nodes[index].caller] += totals[index];
  }
  return totals;
}

std::string percent(int64_t part, int64_t whole) {
  const int64_t tenths = whole == 0 ? 0 : (part * 1000 + whole / 2) / whole;
  return concat(tenths / 10, '.', tenths % 10, '%');
}

std::string with_commas(int64_t number) {
  std::string text = concat(number);
  for (size_t end = text.size(); end > 3; end -= 3) text.insert(end - 3, 1, ',');
  return text;
}

std::string profile_report(const Profile& profile, size_t rows) {
  const int64_t all = profile.total_cycles().front();
  const int64_t in_passes = all - profile.start_up_cycles;
  return session::format_text(
      "{} cycles in {}{}{} to start up, and then {} of the CPU on average.\n{}{}{}",
      with_commas(all), profile.frames,
      profile.frames == 1 ? " frame: " : " frames: ", with_commas(profile.start_up_cycles),
      percent(in_passes, profile.budget_of_passes), function_table(profile, all, rows),
      line_table(profile.lines, all, rows), frame_table(profile));
}

}  // namespace cantrip::devtools
