#include "devtools/debug/tracer.h"

#include <algorithm>
#include <utility>

namespace cantrip::devtools::debug {

Tracer::Tracer(session::Session& session, CodeMap& code)
    : session_(session), timeline_(session.timeline()), code_(code) {}

Tracer::~Tracer() { session_.console().set_observer(nullptr); }

void Tracer::attach() {
  plans_.clear();
  session_.console().set_observer(this);
  is_attached_as_planned_ = true;
  has_begun_ = false;
}

void Tracer::use(std::vector<Detector*> detectors) {
  detectors_ = std::move(detectors);
  plans_.clear();
  is_attached_as_planned_ = has_begun_ = false;
}

Moment Tracer::now() const { return {timeline_.position(), timeline_.progress()}; }

std::optional<Upcoming> Tracer::upcoming() const {
  if (!session_.console().is_interrupted()) return std::nullopt;
  lua::Thread* thread = console::Inspector(session_.console()).thread();
  const script::StackFrame frame(thread, thread->ci);
  const ProgramMap& map = code_.of(frame.program());
  // After an edit the console is interrupted, although none of the step has been run.
  return Upcoming{map, frame.instruction(), frame,
                  timeline_.is_mid_step() ? is_at_statement_
                                          : map.statement_at(frame.instruction()) != nullptr};
}

std::vector<Hit> Tracer::run(const console::Input& live, std::optional<Moment> limit) {
  if (is_at_cut()) {
    go_to(Moment{timeline_.position() + 1, 0});
    return {};
  }
  const bool has_limit = limit && limit->step == timeline_.position();
  prepare(has_limit || std::any_of(detectors_.begin(), detectors_.end(),
                                   [](const Detector* each) { return each->watches_all(); }));
  last_instruction_ = has_limit ? limit->instruction : INT64_MAX;
  last_event_ = INT64_MAX;
  if (!std::exchange(has_begun_, true)) {
    for (Detector* detector : detectors_) detector->begin(site(), upcoming());
  }

  is_detecting_ = true;
  drive(live);
  is_detecting_ = false;
  return std::exchange(hits_, {});
}

void Tracer::go_to(Moment moment) {
  if (moment != now()) replay_until(moment.step, moment.instruction, INT64_MAX);
  if (is_at_cut()) replay_until(moment.step + 1, 0, 0);
}

void Tracer::go_to(const Mark& mark) {
  if (mark.moment.instruction != Mark::uncounted) return go_to(mark.moment);
  replay_until(mark.moment.step, INT64_MAX, mark.event);
  go_to(Moment{mark.moment.step, last_instruction_});
}

// Whichever of the two counts is reached first ends the replay.
void Tracer::replay_until(int64_t step, int64_t instruction, int64_t event) {
  has_begun_ = false;
  last_instruction_ = instruction;
  last_event_ = event;
  // The steps on the way run unobserved. Their states are the timeline's own, and are not refused.
  session_.console().set_observer(nullptr);
  static_cast<void>(timeline_.seek(step));
  is_attached_as_planned_ = false;
  prepare(instruction != 0);
  if (instruction != 0) drive({});
}

// The way of running is chosen at the start of a step, and lasts for all of it.
void Tracer::prepare(bool counts) {
  if (!timeline_.is_mid_step()) {
    timeline_.keep_edit();
    cut_ = timeline_.cut();
    counts = counts || cut_;
    if (std::exchange(is_counting_, counts) != counts) is_attached_as_planned_ = false;
    instructions_ = events_ = 0;
    previous_ = nullptr;
  }
  if (!std::exchange(is_attached_as_planned_, true)) session_.console().set_observer(this);
}

void Tracer::drive(const console::Input& live) {
  const bool is_new = timeline_.position() == timeline_.end();
  is_driving_ = true;
  is_new ? session_.step(live) : timeline_.repeat_step();
  is_driving_ = false;
  if (timeline_.is_mid_step()) return timeline_.set_progress(instructions_);

  has_begun_ = false;
  if (is_detecting_) {
    for (Detector* detector : detectors_) detector->end_step(site());
  }
  // This brings in any edit that followed the step.
  if (!is_new) static_cast<void>(timeline_.seek(timeline_.position()));
}

bool Tracer::is_at_cut() const {
  return timeline_.is_mid_step() && timeline_.cut() == timeline_.progress();
}

// The place where an edit cut a step is better known as the start of the next, which has the edit.
Site Tracer::site() {
  const int64_t step = timeline_.position();
  Mark mark{{step, is_counting_ || events_ == 0 ? instructions_ : Mark::uncounted}, events_};
  if (is_driving_ && cut_ == instructions_) mark = {{step + 1, 0}};
  return {console::Inspector(session_.console()), mark, hits_, loads_};
}

void Tracer::loaded(const script::SharedProgram& program) {
  ++loads_;
  selected_ = {};
  const ProgramMap& map = code_.add(program);
  std::erase_if(plans_, [](const auto& entry) { return entry.second.program.expired(); });
  const auto [plan, is_new] = plans_.try_emplace(program.get(), Plan{program});
  if (!is_new) return;
  for (const script::Function& function : program->functions) {
    std::vector<Watchers>& watchers = plan->second.functions.emplace_back(function.code.size());
    for (int position = 0; position < std::ssize(watchers); ++position) {
      if (map.statement_at(function.code[position]) != nullptr) watchers[position] = statement_bit;
      for (size_t index = 0; index < detectors_.size(); ++index) {
        Detector& detector = *detectors_[index];
        if (detector.watches_all() || detector.watches(map, function, position)) {
          watchers[position] |= static_cast<Watchers>(1 << index);
        }
      }
    }
  }
}

void Tracer::select(const script::Program& program, const script::Function& function) const {
  if (selected_.function == &function) return;
  selected_ = {&function, &code_.of(program),
               plans_.at(&program).functions[&function - program.functions.data()].data()};
}

// The fast interpreter usually does an iterate_loop as part of its iterate, so it is never counted.
bool Tracer::watches(const script::Program& program, const script::Function& function,
                     int position) const {
  if (function.code[position].opcode == script::Opcode::iterate_loop) return false;
  if (is_counting_) return true;
  select(program, function);
  return (selected_.watchers[position] & ~statement_bit) != 0;
}

// A `for ... in` loop is entered by a jump to its end, which is not yet a second time round.
bool Tracer::starts_statement(const script::Function& function,
                              const script::Instruction& instruction, Watchers watchers) const {
  if ((watchers & statement_bit) == 0) return false;
  return instruction.opcode != script::Opcode::iterate ||
         previous_ != &function.code[(&instruction)[1].x - 1];
}

bool Tracer::executing(const script::Program& program, const script::Function& function,
                       const script::Instruction& instruction, script::StackFrame frame) {
  if (!is_driving_) return true;
  select(program, function);
  const Watchers all = selected_.watchers[&instruction - function.code.data()];
  is_at_statement_ = starts_statement(function, instruction, all);
  previous_ = &instruction;
  if (is_counting_) ++instructions_;

  if (const int watchers = all & ~statement_bit; watchers != 0) {
    if (++events_ == last_event_) last_instruction_ = instructions_;
    if (is_detecting_) {
      const Site here = site();
      const Upcoming next{*selected_.map, instruction, frame, is_at_statement_};
      for (size_t index = 0; index < detectors_.size(); ++index) {
        if ((watchers >> index & 1) != 0) detectors_[index]->executing(here, next);
      }
    }
  }
  return hits_.empty() && instructions_ < last_instruction_ && cut_ != instructions_;
}

void Tracer::caught(std::string_view message) {
  if (!is_driving_) return;
  if (++events_ == last_event_) last_instruction_ = instructions_;
  if (!is_detecting_) return;
  for (Detector* detector : detectors_) detector->caught(site(), message);
}

}  // namespace cantrip::devtools::debug
