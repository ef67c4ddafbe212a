#include "devtools/dap/breakpoints.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/text.h"
#include "devtools/language/program.h"

namespace cantrip::devtools::dap {
namespace {

debug::Trigger read_trigger(Arguments& breakpoint) {
  return {breakpoint.text_or("condition"), breakpoint.text_or("hitCondition"),
          breakpoint.text_or("logMessage")};
}

Json breakpoints_body(Json list) {
  Json body;
  body["breakpoints"] = std::move(list);
  return body;
}

}  // namespace

void Breakpoints::attach(Debugger* debugger) {
  debugger_ = debugger;
  if (debugger_ == nullptr) return;
  debugger_->set_filters(filters_);
  refresh();
}

void Breakpoints::refresh() {
  for (auto& [file, entries] : on_lines_) {
    for (const Entry* entry : update(file, entries)) {
      Json body;
      body["reason"] = "changed";
      body["breakpoint"] = entry->reported;
      client_.send_event("breakpoint", std::move(body));
    }
  }
}

std::vector<const Breakpoints::Entry*> Breakpoints::update(const std::string& file,
                                                           std::vector<Entry>& entries) {
  std::vector<debug::Breakpoint> breakpoints;
  breakpoints.reserve(entries.size());
  for (const Entry& entry : entries) breakpoints.push_back(entry.breakpoint);
  // A test has run before it is debugged, and only the cart's part of that can be repeated.
  const char* problem = debugger_ == nullptr           ? "no cart is debugged"
                        : language::is_test_file(file) ? "only the cart's code takes breakpoints"
                                                       : nullptr;
  const std::vector<debug::BreakpointStatus> statuses =
      problem == nullptr ? debugger_->set_breakpoints(file, breakpoints)
                         : std::vector(entries.size(), debug::BreakpointStatus{.problem = problem});
  std::vector<const Entry*> changed;
  for (size_t i = 0; i < entries.size(); ++i) {
    Entry& entry = entries[i];
    entry.debugger_id = statuses[i].id;
    const Json before = std::exchange(entry.reported, describe(entry, statuses[i]));
    if (entry.reported != before) changed.push_back(&entry);
  }
  return changed;
}

Json Breakpoints::describe(const Entry& entry, const debug::BreakpointStatus& status) {
  Json json = status.location ? sources_.encode_place(*status.location) : Json();
  // An editor marks the column of any breakpoint that has one.
  if (status.location && !entry.breakpoint.column) json.erase("column");
  json["id"] = entry.id;
  json["verified"] = status.is_active;
  if (!status.is_active) {
    json["message"] = status.problem;
    json["reason"] = debugger_ == nullptr ? "pending" : "failed";
  }
  return json;
}

Result<Json> Breakpoints::set_breakpoints(Arguments& arguments) {
  const std::string file = sources_.read_source(arguments);
  std::vector<Entry> entries;
  for (Arguments& given : arguments.objects("breakpoints")) {
    const std::optional<int> column = given.optional_number("column");
    entries.push_back({{sources_.read_line(given.number("line")),
                        column ? std::optional(sources_.read_column(*column)) : std::nullopt,
                        read_trigger(given)},
                       ++last_id_});
  }
  // Older clients give a list of `lines` instead.
  for (const Json& given : arguments["lines"]) {
    const std::optional<int> line = lsp::read_count(given);
    if (!line) arguments.refuse("lines", "a list of line numbers");
    if (!line || arguments.has("breakpoints")) continue;
    entries.push_back({{sources_.read_line(*line)}, ++last_id_});
  }
  if (!arguments) return arguments.error();
  update(file, entries);
  Json list = Json::array();
  for (const Entry& entry : entries) list.push_back(entry.reported);
  on_lines_[file] = std::move(entries);
  return breakpoints_body(std::move(list));
}

Json Breakpoints::offer(const Result<debug::Target>& target) {
  Json body;
  body["dataId"] = nullptr;
  body["description"] = target ? target->name : target.error().message;
  if (!target) return body;
  auto found = std::find(offered_.begin(), offered_.end(), *target);
  if (found == offered_.end()) found = offered_.insert(found, *target);
  body["dataId"] = concat(found - offered_.begin());
  body["accessTypes"].push_back("write");
  return body;
}

Result<Json> Breakpoints::set_data_breakpoints(Arguments& arguments) {
  if (!arguments.has("breakpoints")) arguments.refuse("breakpoints", "a list of objects");
  std::vector<debug::Watchpoint> watchpoints;
  std::vector<std::string> problems;  // of each breakpoint that was given
  for (Arguments& given : arguments.objects("breakpoints")) {
    const int64_t index = parse_integer(given.text("dataId")).value_or(-1);
    const debug::Trigger trigger = read_trigger(given);
    const bool is_known = debugger_ != nullptr && index >= 0 && index < std::ssize(offered_);
    const bool is_on_write = given.text_or("accessType", "write") == "write";
    problems.emplace_back(!is_known      ? "the dataId is not of this run"
                          : !is_on_write ? "only writes can stop the cart"
                                         : "");
    if (is_known && is_on_write) watchpoints.push_back({offered_[index], trigger});
  }
  if (!arguments) return arguments.error();
  std::vector<debug::BreakpointStatus> statuses;
  if (debugger_ != nullptr) statuses = debugger_->set_watchpoints(watchpoints);
  on_data_.clear();
  Json list = Json::array();
  auto next = statuses.begin();
  for (const std::string& problem : problems) {
    const auto status = problem.empty() ? *next++ : debug::BreakpointStatus{.problem = problem};
    on_data_.push_back({.id = ++last_id_, .debugger_id = status.id});
    list.push_back(describe(on_data_.back(), status));
  }
  return breakpoints_body(std::move(list));
}

Result<Json> Breakpoints::set_exception_breakpoints(Arguments& arguments) {
  static const std::map<std::string_view, bool debug::Filters::*> known = {
      {"errors", &debug::Filters::errors},
      {"caught", &debug::Filters::caught_errors},
      {"overflow", &debug::Filters::overflows}};
  if (!arguments.has("filters")) arguments.refuse("filters", "a list of strings");
  const std::vector<std::string> names = arguments.texts("filters");
  if (!arguments) return arguments.error();
  filters_ = {.errors = false};
  Json list = Json::array();
  for (const std::string& name : names) {
    const auto found = known.find(name);
    Json& status = list.emplace_back();
    status["verified"] = found != known.end();
    if (found == known.end()) {
      status["message"] = "the filters are errors, caught and overflow";
    } else {
      filters_.*found->second = true;
    }
  }
  if (debugger_ != nullptr) debugger_->set_filters(filters_);
  return breakpoints_body(std::move(list));
}

Result<Json> Breakpoints::breakpoint_locations(Arguments& arguments) {
  const std::string file = sources_.read_source(arguments);
  const int line = arguments.number("line");
  const std::pair first{sources_.read_line(line),
                        sources_.read_column(arguments.optional_number("column").value_or(0))};
  const std::pair last{
      sources_.read_line(arguments.optional_number("endLine").value_or(line)),
      sources_.read_column(arguments.optional_number("endColumn").value_or(INT32_MAX))};
  if (!arguments) return arguments.error();
  Json list = Json::array();
  if (debugger_ == nullptr) return breakpoints_body(std::move(list));
  for (const debug::Location& at : debugger_->breakpoint_locations(file, first.first, last.first)) {
    const std::pair start{at.line, at.column};
    if (start >= first && start <= last) list.push_back(sources_.encode_range(at));
  }
  return breakpoints_body(std::move(list));
}

std::vector<int> Breakpoints::client_ids(const std::vector<int>& ids) const {
  std::vector<int> found;
  const auto search = [&](const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) {
      if (std::count(ids.begin(), ids.end(), entry.debugger_id) > 0) found.push_back(entry.id);
    }
  };
  for (const auto& [file, entries] : on_lines_) search(entries);
  search(on_data_);
  return found;
}

bool Breakpoints::has_any_on_lines() const {
  return std::any_of(on_lines_.begin(), on_lines_.end(),
                     [](const auto& file) { return !file.second.empty(); });
}

}  // namespace cantrip::devtools::dap
