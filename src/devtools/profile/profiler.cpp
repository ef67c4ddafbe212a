#include "devtools/profile/profiler.h"

#include <algorithm>
#include <utility>

#include "base/p8scii.h"
#include "base/text.h"
#include "session/platform/terminal.h"

namespace cantrip::devtools {
namespace {

constexpr size_t worst_passes_kept = 5;
// Calls beyond these limits get no node, and count towards their callers.
constexpr int deepest_chain = 100;
constexpr size_t most_nodes = 200'000;

// Returns the API function that an instruction calls, if it calls one.
std::optional<int> api_called(const script::StackFrame& frame,
                              const script::Instruction& instruction) {
  if (instruction.opcode == script::Opcode::primitive) return instruction.variant;
  if (instruction.opcode == script::Opcode::call_predeclared) return instruction.x;
  if (!instruction.is_call()) return std::nullopt;
  const lua::Value function = frame.register_value(instruction.a);
  if (!function.is(lua::Tag::native) || function.native_number() >= api::api_function_count) {
    return std::nullopt;
  }
  return function.native_number();
}

std::string shown(std::string_view p8scii) {
  constexpr size_t longest = 60;
  return session::printable(p8scii_to_utf8(trim(p8scii).substr(0, longest)));
}

}  // namespace

Profiler::Profiler(console::Console& console)
    : console_(console),
      inspector_(console),
      first_frame_(console.frame()),
      profile_{.functions = {{"all"}}, .nodes = {{}}},
      system_cycles_(inspector_.meter().system_cycles),
      pass_{.frame = console.frame() + 1},
      flip_mark_(inspector_.clock().run.flip_mark),
      is_starting_up_(!inspector_.is_in_main_loop()) {
  console.set_observer(this);
}

Profiler::~Profiler() { console_.set_observer(nullptr); }

Profiler::Record::Record(script::SharedProgram profiled)
    : program(std::move(profiled)), function_numbers(program->functions.size()) {
  const std::string& text = program->source.text;
  const auto last_line = 1 + std::count(text.begin(), text.end(), '\n');
  line_cycles.resize(last_line + 1);
}

void Profiler::loaded(const script::SharedProgram& program) { programs_.add(program); }

bool Profiler::executing(const script::Program& program, const script::Function& function,
                         const script::Instruction& instruction, script::StackFrame frame) {
  settle_api_call();
  if (inspector_.clock().run.flip_mark != flip_mark_) end_pass();

  const bool has_moved = frame.id() != frame_ || was_call_or_return_;
  if (frame.thread() != thread_) enter_thread(frame.thread());
  if (has_moved) {
    site_ = &sites_[frame.id()];
    record_ = programs_.find(program);
    if (&instruction == function.code.data()) {
      *site_ = site_of(frame);
      const bool is_written = record_ != nullptr && function.line != 0;
      if (is_written) ++profile_.functions[function_number(*record_, frame)].calls;
    }
  }
  thread_ = frame.thread();
  frame_ = frame.id();
  was_call_or_return_ =
      instruction.is_call() || instruction.opcode == script::Opcode::return_values;
  if (record_ != nullptr) site_->line = &record_->line_cycles[instruction.line];

  last_ = *site_;
  const std::optional<int> api = record_ == nullptr ? std::nullopt : api_called(frame, instruction);
  api_called_ = api ? api_number(*api) : 0;
  if (api) ++profile_.functions[api_called_].calls;
  spend(last_.node, instruction.cost);
  return true;
}

void Profiler::spend(int node, int64_t cycles) {
  profile_.nodes[node].own_cycles += cycles;
  if (last_.line != nullptr) *last_.line += cycles;
  pass_.cycles += cycles;
  pass_cycles_.resize(profile_.functions.size());
  pass_cycles_[profile_.nodes[last_.node].function] += cycles;
}

void Profiler::settle_api_call() {
  const int64_t now = inspector_.meter().system_cycles;
  const int64_t cycles = now - std::exchange(system_cycles_, now);
  if (cycles != 0) spend(api_called_ == 0 ? last_.node : callee(last_.node, api_called_), cycles);
}

// A coroutine may be resumed from another place each time. So that resuming takes bounded time, the
// frames of a very deep one stay with the place from which they were called.
void Profiler::enter_thread(lua::Thread* thread) {
  const bool is_back_from_coroutine = thread_ != nullptr && script::depth_of(thread) < depth_;
  depth_ = script::depth_of(thread);
  if (is_back_from_coroutine) return;
  for (const script::StackFrame& frame : script::outermost_frames(thread, deepest_chain)) {
    sites_[frame.id()] = site_of(frame);
  }
}

// The main loop is entered from code that has no line, so its callbacks are children of the root.
Profiler::Site Profiler::site_of_caller(const script::StackFrame& frame) {
  const std::optional<script::StackFrame> caller = frame.caller();
  return !caller || caller->line() == 0 ? Site{} : sites_[caller->id()];
}

Profiler::Site Profiler::site_of(const script::StackFrame& frame) {
  const Site caller = site_of_caller(frame);
  Record* record = programs_.find(frame.program());
  if (record == nullptr || frame.function().line == 0) return caller;
  return {callee(caller.node, function_number(*record, frame)), &record->line_cycles[frame.line()]};
}

// A function that calls itself stays one node.
int Profiler::callee(int node, int function) {
  std::vector<Profile::Node>& nodes = profile_.nodes;
  if (nodes[node].function == function) return node;
  const auto known = nodes[node].callees.find(function);
  if (known != nodes[node].callees.end()) return known->second;
  int depth = 0;
  for (int outer = node; outer != 0; outer = nodes[outer].caller) ++depth;
  if (depth == deepest_chain || nodes.size() == most_nodes) return node;
  nodes.push_back({function, node});
  return nodes[node].callees[function] = static_cast<int>(nodes.size()) - 1;
}

int Profiler::function_number(Record& record, const script::StackFrame& frame) {
  const script::Function& function = frame.function();
  const ptrdiff_t index = &function - frame.program().functions.data();
  int& number = record.function_numbers[index];
  if (number != 0) return number;
  const std::string name = function.name.empty() ? "(function)" : shown(function.name);
  profile_.functions.push_back(
      {index == 0 ? "(top level)" : name, record.program->source.place(function.line)});
  return number = static_cast<int>(profile_.functions.size()) - 1;
}

int Profiler::api_number(int api) {
  if (api_numbers_[api] != 0) return api_numbers_[api];
  profile_.functions.push_back({std::string(api::api_functions()[api].name)});
  return api_numbers_[api] = static_cast<int>(profile_.functions.size()) - 1;
}

void Profiler::end_pass() {
  flip_mark_ = inspector_.clock().run.flip_mark;
  const auto busiest = std::max_element(pass_cycles_.begin(), pass_cycles_.end());
  Profile::Pass pass = std::exchange(pass_, {.frame = console_.frame()});
  const bool is_in_loop = inspector_.is_in_main_loop();
  if (std::exchange(is_starting_up_, !is_in_loop) && is_in_loop) {
    profile_.start_up_cycles += pass.cycles;
  } else if (pass.cycles > 0) {
    pass.budget = inspector_.frame_budget();
    pass.busiest = static_cast<int>(busiest - pass_cycles_.begin());
    pass.busiest_cycles = *busiest;
    profile_.budget_of_passes += pass.budget;
    std::vector<Profile::Pass>& worst = profile_.worst_passes;
    const auto is_better = [&](const Profile::Pass& other) { return other.cycles < pass.cycles; };
    worst.insert(std::find_if(worst.begin(), worst.end(), is_better), pass);
    worst.resize(std::min(worst.size(), worst_passes_kept));
  }
  pass_cycles_.clear();
}

Profile Profiler::finish() {
  settle_api_call();
  end_pass();
  profile_.frames = console_.frame() - first_frame_;
  for (const Record& record : programs_.all()) {
    const Source& source = record.program->source;
    std::string_view rest = source.text;
    for (int line = 1; !rest.empty(); ++line) {
      const std::string_view code = take_line(rest);
      const int64_t cycles = record.line_cycles[line];
      if (cycles > 0) profile_.lines.push_back({source.place(line), shown(code), cycles});
    }
  }
  return std::move(profile_);
}

}  // namespace cantrip::devtools
