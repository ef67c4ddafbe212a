#include "devtools/debug/debugger.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "base/p8scii.h"
#include "devtools/debug/evaluator.h"
#include "devtools/debug/pixels.h"
#include "devtools/debug/runs.h"
#include "devtools/debug/stepping.h"
#include "devtools/debug/targets.h"
#include "devtools/shared/value_text.h"
#include "machine/display.h"

namespace cantrip::devtools {

using StopReason = debug::Stop::Reason;

constexpr const char* nameless_function = "function";

// At any time the debugger has either a run or a stop. Code that is executing holds up both.
struct Debugger::Parts {
  explicit Parts(session::Session& its_session) : session(its_session) {
    timeline.keep_past();
    adopt_console();
    if (console().error()) {
      arrive(debug::ending_of(console(), {}));
    } else {
      play();
    }
  }

  console::Console& console() { return session.console(); }
  console::Inspector inspector() { return console::Inspector(console()); }
  debug::Run::Context context() { return {session, tracer, breakpoints}; }

  void adopt_console() {
    revision = timeline.revision();
    if (inspector().program() != nullptr) code.set_newest(inspector().program());
    tracer.attach();
    lists.emplace(console());
  }

  // Goes on from whatever others have done to the cart. One that had ended and no longer has, as
  // after a fix is swapped in, plays.
  Parts& sync() {
    if (revision == timeline.revision()) return *this;
    adopt_console();
    if (!stop) {
      play();
    } else if (console().ended()) {
      arrive(debug::ending_of(console(), breakpoints.faults.filters));
    } else if (had_ended) {
      play();
    } else {
      arrive(locate() == stop->location ? *stop : debug::Stop{StopReason::pause});
    }
    return *this;
  }

  void note_own_edit() {
    revision = timeline.revision();
    aim();
  }

  std::optional<debug::Location> locate() {
    const std::vector<script::StackFrame> frames = inspector().call_stack(1);
    if (!frames.empty()) return code.locate(frames.front());
    const std::optional<Error>& error = console().error();
    if (!error || error->place.line == 0) return std::nullopt;
    return debug::Location{error->place.file, error->place.line};
  }

  void arrive(debug::Stop where) {
    tracer.use({});
    run.reset();
    where.location = locate();
    stop = std::move(where);
    is_stop_new = true;
    had_ended = console().ended();
    lists->clear();
  }

  void start(std::unique_ptr<debug::Run> next) {
    run = std::move(next);
    run->aim();
    stop.reset();
    is_stop_new = false;
  }

  std::unique_ptr<debug::ForwardRun> forward_run(std::unique_ptr<debug::Detector> goal,
                                                 bool heeds_breakpoints = true) {
    if (console().phase() == console::Phase::stopped && debug::is_over(timeline)) {
      console().resume();
      timeline.note_edit();
      note_own_edit();
    }
    auto next = std::make_unique<debug::ForwardRun>(context(), std::move(goal), heeds_breakpoints);
    if (stop) next->known_reason = stop->reason;
    return next;
  }

  void play() { start(std::make_unique<debug::ForwardRun>(context(), nullptr, true)); }

  void search_backwards(std::unique_ptr<debug::Detector> goal, std::string not_found) {
    auto next = std::make_unique<debug::BackwardRun>(context(), std::move(goal), false);
    next->not_found = std::move(not_found);
    start(std::move(next));
  }

  void step_backwards(debug::Move move) {
    auto next = std::make_unique<debug::BackwardRun>(
        context(), debug::make_stepper(inspector(), move, debug::Direction::backwards), false);
    next->next_goal = [this, move]() {
      return debug::make_next_stepper(inspector(), move, tracer.upcoming());
    };
    start(std::move(next));
  }

  void go_back_a_frame() {
    const debug::Moment origin = tracer.now();
    int64_t step = origin.instruction > 0 ? origin.step : origin.step - 1;
    step = std::min(step, timeline.end_of_activity() - 1);
    for (; step >= timeline.begin(); --step) {
      tracer.go_to(debug::Moment{step, 0});
      if (console().between_frames()) return arrive({StopReason::step});
    }
    arrive({StopReason::start_of_past});
  }

  // Ends whatever has the cart somewhere that the user did not put it.
  Parts& settle() {
    sync();
    if (execution != nullptr) end_execution(Error{.message = "interrupted"});
    if (run != nullptr && run->retreat()) arrive({StopReason::pause});
    return *this;
  }

  // Call it after the breakpoints have changed.
  void aim() const {
    if (run != nullptr) run->aim();
  }

  void continue_execution() {
    constexpr int64_t cycles = console::Clock::cycles_per_second / 10;
    if (const std::optional<Status> status = execution->run(cycles)) end_execution(*status);
  }

  void end_execution(const Status& status) {
    debug::Outcome result{.has_restarted_cart = execution->has_restarted_cart()};
    constexpr int most_results = 32;
    const int count =
        status ? std::min(static_cast<int>(execution->results().size()), most_results) : 0;
    for (const lua::Value value : execution->results().first(count)) {
      result.values.push_back(lists->describe_result({.value = value}, execution_frame, count));
      for (const std::string& line : describe_value(value, execution_width)) {
        result.lines.push_back(p8scii_to_utf8(line));
      }
    }
    result.has_changed_cart = std::exchange(execution, nullptr)->commit();
    note_own_edit();
    if (result.has_restarted_cart) play();
    outcome = status ? Result(std::move(result)) : status.error();
  }

  session::Session& session;
  session::Timeline& timeline = session.timeline();
  debug::CodeMap code{session.platform().fs};
  debug::Breakpoints breakpoints{timeline, code};
  debug::Tracer tracer{session, code};
  std::optional<debug::VariableLists> lists;
  int64_t revision = 0;  // of the timeline, when the debugger last knew all about the cart

  std::unique_ptr<debug::Run> run;
  std::optional<debug::Stop> stop;
  bool is_stop_new = false;
  bool had_ended = false;  // at that stop

  std::unique_ptr<debug::Execution> execution;
  debug::FrameId execution_frame;
  size_t execution_width = 0;
  std::optional<Result<debug::Outcome>> outcome;

  Picture screen{};
};

Debugger::Debugger(session::Session& session) : parts_(std::make_unique<Parts>(session)) {}

// A later debugger could not know how far the step under way has got, so that step is cut here, by
// an edit that changes nothing.
Debugger::~Debugger() {
  parts_->settle();
  if (parts_->timeline.is_mid_step()) parts_->timeline.note_edit();
}

void Debugger::step(const console::Input& live) {
  Parts& parts = parts_->sync();
  if (parts.execution != nullptr) return parts.continue_execution();
  if (parts.run == nullptr) return;
  parts.lists->clear();
  if (std::optional<debug::Stop> reached = parts.run->advance(live)) parts.arrive(*reached);
}

debug::Activity Debugger::activity() const {
  const Parts& parts = parts_->sync();
  if (parts.execution != nullptr) return debug::Activity::executing;
  return parts.run != nullptr ? parts.run->activity() : debug::Activity::stopped;
}

const std::optional<debug::Stop>& Debugger::stop() const { return parts_->sync().stop; }

std::optional<debug::Stop> Debugger::take_stop() {
  Parts& parts = parts_->sync();
  return std::exchange(parts.is_stop_new, false) ? parts.stop : std::nullopt;
}

std::vector<debug::LogLine> Debugger::take_log() { return parts_->breakpoints.take_log(); }

const Picture& Debugger::picture() const {
  Parts& parts = parts_->sync();
  const bool shows_menu = parts.console().phase() == console::Phase::paused;
  if (!parts.stop || (shows_menu && !parts.console().is_interrupted())) {
    return parts.console().picture();
  }
  machine::present(parts.inspector().machine().ram, parts.screen);
  return parts.screen;
}

void Debugger::go(debug::Move move, debug::Direction direction) {
  Parts& parts = parts_->settle();
  const bool is_step = move != debug::Move::run && move != debug::Move::frame;
  if (direction == debug::Direction::forwards) {
    auto run = parts.forward_run(is_step ? debug::make_stepper(parts.inspector(), move, direction)
                                         : nullptr);
    run->ends_with_frame = move == debug::Move::frame;
    parts.start(std::move(run));
  } else if (is_step) {
    parts.step_backwards(move);
  } else if (move == debug::Move::frame) {
    parts.go_back_a_frame();
  } else {
    parts.start(std::make_unique<debug::BackwardRun>(parts.context(), nullptr, true));
  }
}

void Debugger::pause() {
  Parts& parts = parts_->settle();
  if (!parts.stop) parts.arrive({StopReason::pause});
}

void Debugger::run_input() {
  Parts& parts = parts_->settle();
  auto run = parts.forward_run(nullptr);
  run->runs_input = true;
  parts.start(std::move(run));
}

void Debugger::find_write(const debug::Target& target, debug::Direction direction) {
  Parts& parts = parts_->settle();
  auto goal = std::make_unique<debug::WriteDetector>();
  goal->add(target, 0);
  if (direction == debug::Direction::forwards) {
    return parts.start(parts.forward_run(std::move(goal), false));
  }
  parts.search_backwards(std::move(goal), concat("nothing has changed ", target.name));
}

void Debugger::find_pixel(int x, int y) {
  Parts& parts = parts_->settle();
  if (x < 0 || y < 0 || x >= screen_size || y >= screen_size) {
    return parts.arrive({StopReason::not_found, concat(x, ',', y, " is not on the screen")});
  }
  parts.search_backwards(
      std::make_unique<debug::PixelDetector>(parts.inspector().machine().ram, x, y),
      concat("nothing has drawn ", x, ',', y));
}

debug::History Debugger::history() const {
  const session::Timeline& timeline = parts_->timeline;
  return {timeline.begin(), timeline.position(), timeline.end()};
}

void Debugger::seek(int64_t step) {
  Parts& parts = parts_->settle();
  parts.tracer.go_to(debug::Moment{step, 0});
  parts.arrive(parts.console().error() ? debug::ending_of(parts.console(), filters())
                                       : debug::Stop{StopReason::pause});
}

void Debugger::drop_future() { parts_->settle().timeline.drop_future(); }

bool Debugger::skip_error() {
  Parts& parts = parts_->settle();
  if (!parts.console().error() || !parts.inspector().abandon_callback()) return false;
  parts.timeline.note_edit();
  parts.note_own_edit();
  parts.arrive({StopReason::pause});
  return true;
}

std::vector<debug::BreakpointStatus> Debugger::set_breakpoints(
    const std::string& file, const std::vector<debug::Breakpoint>& breakpoints) {
  parts_->sync().breakpoints.set_lines(file, breakpoints);
  parts_->aim();
  return this->breakpoints(file);
}

std::vector<debug::BreakpointStatus> Debugger::breakpoints(const std::string& file) {
  return parts_->sync().breakpoints.status_of_lines(file);
}

std::vector<debug::Location> Debugger::breakpoint_locations(const std::string& file, int first_line,
                                                            int last_line) {
  return parts_->sync().code.statements_in(file, first_line, last_line);
}

std::vector<debug::BreakpointStatus> Debugger::set_watchpoints(
    const std::vector<debug::Watchpoint>& watchpoints) {
  std::vector<debug::BreakpointStatus> statuses =
      parts_->sync().breakpoints.set_writes(watchpoints);
  parts_->aim();
  return statuses;
}

void Debugger::set_copies(const debug::Copies& copies) {
  if (parts_->sync().code.set_copies(copies)) parts_->aim();
}

// Aiming makes a search begin its stretch again, so one that was aimed at each step would never
// end.
void Debugger::set_filters(debug::Filters filters) {
  if (std::exchange(parts_->sync().breakpoints.faults.filters, filters) != filters) parts_->aim();
}

debug::Filters Debugger::filters() const { return parts_->breakpoints.faults.filters; }

void Debugger::allow_overflow(const std::string& file, int line) {
  parts_->sync().breakpoints.faults.allow_overflow(file, line);
  parts_->aim();
}

std::vector<debug::Thread> Debugger::threads() {
  const console::Inspector inspector = parts_->sync().inspector();
  std::vector<debug::Thread> threads = {{debug::main_thread, "main"}};
  for (lua::Thread* thread : inspector.threads()) {
    if (thread == inspector.thread()) continue;
    const int64_t id = lua::info(thread).serial;
    // A coroutine often begins in a function with no name, which only passes arguments on.
    std::string name = "coroutine";
    for (const debug::Frame& frame : stack(id)) {
      if (frame.name != nameless_function) name = "coroutine " + frame.name;
    }
    threads.push_back({id, name});
  }
  std::sort(threads.begin(), threads.end(),
            [](const auto& a, const auto& b) { return a.id < b.id; });
  return threads;
}

std::vector<debug::Frame> Debugger::stack(int64_t thread, size_t most) {
  Parts& parts = parts_->sync();
  const std::vector<script::StackFrame> calls = script::call_stack(
      debug::find_thread(parts.inspector(), thread), most == SIZE_MAX ? most : most + 1);
  std::vector<debug::Frame> frames;
  for (size_t level = 0; level < std::min(calls.size(), most); ++level) {
    const script::StackFrame& call = calls[level];
    const std::string& name = call.function().name;
    const bool is_outermost =
        level + 1 == calls.size() || calls[level + 1].thread() != call.thread();
    frames.push_back({{thread, level},
                      call.is_top_level() ? "top level"
                      : name.empty()      ? nameless_function
                                          : p8scii_to_utf8(name),
                      parts.code.locate(call),
                      is_outermost && script::depth_of(call.thread()) > 0});
  }
  return frames;
}

std::vector<debug::Scope> Debugger::scopes(debug::FrameId frame) {
  return parts_->sync().lists->scopes(frame);
}

std::vector<debug::Variable> Debugger::variables(debug::Reference list, size_t first, size_t most) {
  return parts_->sync().lists->variables(list, first, most);
}

Result<debug::Variable> Debugger::evaluate(std::string_view expression, debug::FrameId frame) {
  Parts& parts = parts_->sync();
  if (parts.execution != nullptr) return Error{.message = "other code is still running"};
  const debug::PlainExpression parsed(utf8_to_p8scii(expression));
  // A field can follow only a name, another field or brackets.
  const lang::Expression* root = parsed.root();
  const bool is_prefix = root != nullptr && root->kind >= lang::Kind::group;
  debug::Variable variable;
  const Status status = debug::with_value(parts.timeline, parsed, frame, [&](lua::Value value) {
    variable = parts.lists->describe_result(
        {parsed.code(), is_prefix ? parsed.code() : concat('(', parsed.code(), ')'), value}, frame);
  });
  return status ? Result(variable) : status.error();
}

std::vector<uint8_t> Debugger::read_memory(int address, int size) {
  if (address < 0 || address >= machine::addr::end || size <= 0) return {};
  std::vector<uint8_t> bytes(std::min(size, machine::addr::end - address));
  parts_->sync().inspector().machine().ram.read(address, bytes);
  return bytes;
}

Result<debug::Target> Debugger::target_of(debug::Reference list, std::string_view name) {
  Parts& parts = parts_->sync();
  const Result<debug::Member> member = parts.lists->find(list, name);
  if (!member) return member.error();
  return debug::target_of_member(parts.inspector(), *member, parts.lists->frame_of(list));
}

Result<debug::Target> Debugger::target_of(std::string_view expression, debug::FrameId frame) {
  Parts& parts = parts_->sync();
  if (parts.execution != nullptr) return Error{.message = "other code is still running"};
  return debug::target_of_code(parts.timeline, *parts.lists, expression, frame);
}

void Debugger::execute(std::string_view code, debug::FrameId frame, size_t width) {
  Parts& parts = parts_->settle();
  parts.outcome.reset();
  auto execution = debug::Execution::start(parts.timeline, utf8_to_p8scii(code), frame, true);
  if (!execution) {
    parts.outcome = execution.error();
    return;
  }
  parts.execution = std::move(*execution);
  parts.execution_frame = frame;
  parts.execution_width = width;
  parts.continue_execution();
}

std::optional<Result<debug::Outcome>> Debugger::take_outcome() {
  return std::exchange(parts_->outcome, std::nullopt);
}

Result<debug::Variable> Debugger::set_variable(debug::Reference list, std::string_view name,
                                               std::string_view expression) {
  Parts& parts = parts_->settle();
  if (const Result<debug::Member> member = parts.lists->find(list, name); !member) {
    return member.error();
  }
  const debug::FrameId frame = parts.lists->frame_of(list);
  auto started = debug::Execution::start(parts.timeline, utf8_to_p8scii(expression), frame, false);
  if (!started) return started.error();
  debug::Execution& execution = **started;
  Status status = execution.run(console::Clock::cycles_per_second)
                      .value_or(Error{.message = "it did not finish at once"});
  if (execution.has_restarted_cart()) status = Error{.message = "it restarts the cart"};

  // The code may have moved the variable, or removed it.
  Result<debug::Member> member = status ? parts.lists->find(list, name) : status.error();
  if (!member) {
    execution.undo();
    return member.error();
  }
  member->value = execution.results().empty() ? lua::Value{} : execution.results().front();
  *member->slot = member->value;
  const debug::Variable variable = parts.lists->describe(*member, frame);
  execution.commit();
  parts.note_own_edit();
  return variable;
}

int Debugger::write_memory(int address, std::span<const uint8_t> bytes) {
  if (address < 0 || address >= machine::addr::end || bytes.empty()) return 0;
  Parts& parts = parts_->settle();
  bytes = bytes.first(std::min<size_t>(bytes.size(), machine::addr::end - address));
  parts.inspector().machine().ram.write(address, bytes);
  parts.timeline.note_edit();
  parts.note_own_edit();
  return static_cast<int>(bytes.size());
}

}  // namespace cantrip::devtools
