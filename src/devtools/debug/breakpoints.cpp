#include "devtools/debug/breakpoints.h"

#include <algorithm>
#include <climits>

namespace cantrip::devtools::debug {

template <typename Entry, typename Wanted>
void Breakpoints::replace(std::vector<Entry>& entries, const std::vector<Wanted>& wanted) {
  std::vector<Entry> old = std::exchange(entries, {});
  for (const Wanted& each : wanted) {
    const auto same = std::find_if(old.begin(), old.end(),
                                   [&](const Entry& entry) { return entry.wanted == each; });
    const int id = same != old.end() ? same->id : ++last_id_;
    if (same != old.end()) old.erase(same);
    entries.push_back({each, id});
    triggers_.try_emplace(id, each.trigger);
  }
  for (const Entry& gone : old) triggers_.erase(gone.id);
}

void Breakpoints::set_lines(const std::string& file, const std::vector<Breakpoint>& wanted) {
  replace(lines_[code_.real_path(file)], wanted);
  if (wanted.empty()) lines_.erase(code_.real_path(file));
  placed_for_.reset();
}

// A column picks the last statement that begins at or before it.
void Breakpoints::place_lines() {
  if (std::exchange(placed_for_, code_.revision()) == code_.revision()) return;
  for (auto& [file, lines] : lines_) {
    const std::vector<Location> statements = code_.statements_in(file, 1, INT_MAX);
    for (Line& line : lines) {
      const Breakpoint& wanted = line.wanted;
      line.location.reset();
      for (const Location& at : statements) {
        const bool is_picked = at.line == wanted.line && at.column <= wanted.column.value_or(-1);
        if (is_picked || (!line.location && at.line >= wanted.line)) line.location = at;
      }
    }
  }
}

std::vector<BreakpointStatus> Breakpoints::status_of_lines(const std::string& file) {
  place_lines();
  std::vector<BreakpointStatus> statuses;
  const auto lines = lines_.find(code_.real_path(file));
  if (lines == lines_.end()) return statuses;
  for (const Line& line : lines->second) {
    std::string problem = triggers_.at(line.id).problem();
    if (!line.location) {
      problem = code_.has_file(file) ? "there is no code at or after this line"
                                     : "the cart has not loaded this file";
    }
    statuses.push_back({line.id, problem.empty(), line.location, problem});
  }
  return statuses;
}

std::vector<BreakpointStatus> Breakpoints::set_writes(const std::vector<Watchpoint>& wanted) {
  replace(writes_, wanted);
  write_detector_.clear();
  std::vector<BreakpointStatus> statuses;
  for (const Write& write : writes_) {
    const std::string& problem = triggers_.at(write.id).problem();
    if (problem.empty()) write_detector_.add(write.wanted.target, write.id);
    statuses.push_back({write.id, problem.empty(), std::nullopt, problem});
  }
  return statuses;
}

std::vector<Detector*> Breakpoints::detectors() {
  std::vector<Detector*> active;
  if (!write_detector_.empty()) active.push_back(&write_detector_);
  if (!lines_.empty()) active.push_back(this);
  if (faults.filters.overflows || faults.filters.caught_errors) active.push_back(&faults);
  return active;
}

// With no column, a line stops once in each function that it has code of. Otherwise the body of
// `function f() x+=1 end` would never stop.
std::vector<int> Breakpoints::ids_at(const Statement* statement) {
  std::vector<int> ids;
  if (statement == nullptr) return ids;
  place_lines();
  const Location& at = statement->location;
  const auto lines = lines_.find(code_.real_path(at.file));
  if (lines == lines_.end()) return ids;
  for (const Line& line : lines->second) {
    if (!line.location || line.location->line != at.line) continue;
    const bool is_meant =
        line.wanted.column ? line.location->column == at.column : statement->is_first_on_line;
    if (is_meant && triggers_.at(line.id).problem().empty()) ids.push_back(line.id);
  }
  return ids;
}

bool Breakpoints::watches(const ProgramMap& map, const script::Function& function, int position) {
  return !ids_at(map.statement_at(function.code[position])).empty();
}

void Breakpoints::executing(const Site& site, const Upcoming& next) {
  for (const int id : ids_at(next.map.statement_at(next.instruction))) {
    site.report(Stop::Reason::breakpoint, {}, id);
  }
}

bool Breakpoints::accepts(const Hit& hit, Direction direction) {
  if (hit.breakpoint == 0) return true;
  ParsedTrigger::Verdict verdict = triggers_.at(hit.breakpoint).apply(timeline_, direction);
  // A log that nobody reads must not fill the memory.
  constexpr size_t most_lines = 100'000;
  if (verdict.log && log_.size() < most_lines) {
    const auto frames = console::Inspector(timeline_.console()).call_stack(1);
    log_.push_back({std::move(*verdict.log),
                    frames.empty() ? std::nullopt : std::optional(code_.locate(frames.front()))});
  }
  return verdict.stops;
}

}  // namespace cantrip::devtools::debug
