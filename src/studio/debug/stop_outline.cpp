#include "studio/debug/stop_outline.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/text.h"

namespace cantrip::studio {

bool StopOutline::update(DebugSession& session) {
  if (session.stop() == nullptr ||
      std::exchange(listed_version_, session.version()) == session.version()) {
    return false;
  }
  list(session);
  return true;
}

StopOutline::Requests StopOutline::choose(const Row& row, DebugSession& session) {
  Requests requests;
  if (!row.path.empty()) is_open_[row.path] = !row.is_open;
  if (row.on_click) row.on_click(session, requests);
  refresh();
  return requests;
}

void StopOutline::find_write(const Row& row, DebugSession& session, debug::Direction direction) {
  devtools::Debugger& debugger = session.debugger();
  const Result<debug::Target> target = row.list != 0
                                           ? debugger.target_of(row.list, row.label)
                                           : debugger.target_of(row.expression, session.frame());
  if (target) session.find_write(*target, direction);
}

// What changes from step to step comes first, where it is always in view.
void StopOutline::list(DebugSession& session) {
  rows_.clear();
  list_watches(session);
  const std::vector<debug::Scope> scopes = session.debugger().scopes(session.frame());
  const auto is_of_call = [](const debug::Scope& scope) {
    return scope.name == "Locals" || scope.name == "Upvalues";
  };
  for (const debug::Scope& scope : scopes) {
    if (is_of_call(scope)) list_scope(session, scope);
  }
  list_calls(session);
  list_breakpoints(session);
  for (const debug::Scope& scope : scopes) {
    if (!is_of_call(scope)) list_scope(session, scope);
  }
}

// Adds a row that can be opened, and returns whether it is.
bool StopOutline::add_branch(Row row, bool starts_open) {
  const auto chosen = is_open_.find(row.path);
  row.is_open = chosen == is_open_.end() ? starts_open : chosen->second;
  rows_.push_back(std::move(row));
  return rows_.back().is_open;
}

bool StopOutline::add_section(const std::string& name, bool starts_open) {
  return add_branch({.label = name, .color = paint::peach, .path = name}, starts_open);
}

void StopOutline::list_watches(DebugSession& session) {
  const std::vector<std::string>& watches = session.setup().watches;
  if (!add_section("watches", !watches.empty())) return;
  for (const std::string& watch : watches) {
    Row row{.depth = 1, .label = watch, .path = "watches/" + watch};
    Result<debug::Variable> value = session.debugger().evaluate(watch, session.frame());
    if (value && session.debugger().target_of(watch, session.frame())) row.expression = watch;
    add_variable(session, value ? *value : debug::Variable{.value = "?"}, std::move(row));
    if (!value) rows_.back().about = value.error().message;
  }
  rows_.push_back(
      {.depth = 1,
       .label = "add",
       .about = "watch an expression; unwatch removes it",
       .color = paint::tan,
       .on_click = [](DebugSession&, Requests& requests) { requests.prompt_line = "watch "; }});
}

void StopOutline::list_scope(DebugSession& session, const debug::Scope& scope) {
  const std::string name = to_lower(scope.name);
  if (add_section(name, true)) list_variables(session, scope.variables, name, 1);
}

void StopOutline::list_variables(DebugSession& session, debug::Reference list,
                                 const std::string& path, int depth) {
  constexpr size_t page = 200;
  const size_t limit = limits_.try_emplace(path, page).first->second;
  std::vector<debug::Variable> variables = session.debugger().variables(list, 0, limit + 1);
  const bool has_more = variables.size() > limit;
  if (has_more) variables.pop_back();
  // A cart's functions would bury the few globals that change.
  std::stable_partition(variables.begin(), variables.end(),
                        [](const debug::Variable& each) { return each.type != "function"; });
  for (const debug::Variable& variable : variables) {
    add_variable(session, variable,
                 {.depth = depth,
                  .label = variable.name,
                  .path = concat(path, '/', variable.name),
                  .list = list});
  }
  if (!has_more) return;
  rows_.push_back({.depth = depth,
                   .label = "more",
                   .color = paint::tan,
                   .on_click = [this, path](DebugSession&, Requests&) { limits_[path] *= 2; }});
}

void StopOutline::add_variable(DebugSession& session, const debug::Variable& variable, Row row) {
  row.value = variable.value;
  row.about = variable.hex.empty() ? variable.value : variable.hex;
  if (variable.children != 0) {
    const std::string path = row.path;
    const int depth = row.depth;
    if (add_branch(std::move(row))) list_variables(session, variable.children, path, depth + 1);
    return;
  }
  row.path.clear();
  if (!variable.expression.empty()) {
    row.about = "click to set. " + row.about;
    row.on_click = [line = variable.expression + '='](DebugSession&, Requests& requests) {
      requests.prompt_line = line;
    };
  }
  rows_.push_back(std::move(row));
}

void StopOutline::list_calls(DebugSession& session) {
  if (!add_section("calls", true)) return;
  list_frames(session, debug::main_thread, 1);
  for (const debug::Thread& thread : session.debugger().threads()) {
    if (thread.id == debug::main_thread) continue;
    if (add_branch({.depth = 1,
                    .label = thread.name,
                    .about = "a coroutine that waits in yield()",
                    .color = paint::grey,
                    .path = concat("calls/", thread.id)})) {
      list_frames(session, thread.id, 2);
    }
  }
}

void StopOutline::list_frames(DebugSession& session, int64_t thread, int depth) {
  constexpr size_t most_frames = 50;
  for (const debug::Frame& frame : session.debugger().stack(thread, most_frames)) {
    const bool is_chosen =
        thread == session.frame().thread && frame.id.level == session.frame().level;
    rows_.push_back(
        {.depth = depth,
         .label = frame.name,
         .value = describe_location(frame.location),
         .about = "show this call and its variables",
         .color = is_chosen ? paint::yellow : paint::white,
         .on_click = [id = frame.id](DebugSession& chooser, Requests&) { chooser.choose(id); }});
  }
}

void StopOutline::list_breakpoints(DebugSession& session) {
  if (!add_section("stop at", false)) return;
  const auto add_filter = [&](const char* label, bool debug::Filters::*filter) {
    rows_.push_back({.depth = 1,
                     .label = label,
                     .value = session.setup().filters.*filter ? "on" : "off",
                     .about = "click to switch",
                     .on_click = [filter](DebugSession& switcher, Requests&) {
                       bool& is_on = switcher.setup().filters.*filter;
                       is_on = !is_on;
                     }});
  };
  add_filter("overflows", &debug::Filters::overflows);
  add_filter("errors in coroutines", &debug::Filters::caught_errors);
  for (const auto& [file, breakpoints] : session.setup().breakpoints) {
    for (const debug::Breakpoint& breakpoint : breakpoints) {
      const Place place{file, breakpoint.line};
      rows_.push_back(
          {.depth = 1,
           .label = describe_location({file, breakpoint.line}),
           .value = describe_trigger(breakpoint.trigger),
           .about = "click to go there",
           .on_click = [place](DebugSession&, Requests& requests) { requests.place = place; }});
    }
  }
}

}  // namespace cantrip::studio
