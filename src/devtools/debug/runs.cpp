#include "devtools/debug/runs.h"

#include <algorithm>

namespace cantrip::devtools::debug {

void Run::aim() {
  std::vector<Detector*> detectors;
  if (heeds_breakpoints_) detectors = context_.breakpoints.detectors();
  if (goal_ != nullptr) detectors.push_back(goal_.get());
  context_.tracer.use(std::move(detectors));
}

// Hits at one place make one stop. The first gives the reason, so a breakpoint outranks a step.
std::optional<Run::Found> Run::judge(const std::vector<Hit>& hits, Direction direction) const {
  std::optional<Found> found;
  for (const Hit& hit : hits) {
    const bool is_elsewhere = found && found->mark != hit.mark;
    if (is_elsewhere && direction == Direction::forwards) break;
    if (!context_.breakpoints.accepts(hit, direction)) continue;
    if (!found || is_elsewhere) found = {hit.mark, {hit.reason, hit.message}};
    if (hit.breakpoint != 0) found->stop.breakpoints.push_back(hit.breakpoint);
  }
  return found;
}

int64_t Run::deadline() const {
  constexpr int milliseconds_to_spare = 12;
  return context_.session.platform().clock.milliseconds() + milliseconds_to_spare;
}

bool Run::is_past(int64_t deadline) const {
  return context_.session.platform().clock.milliseconds() >= deadline;
}

Activity ForwardRun::activity() const {
  const session::Timeline& timeline = context_.session.timeline();
  const bool is_fast =
      timeline.position() < timeline.end() || runs_input || timeline.is_replaying();
  return is_fast ? Activity::searching : Activity::playing;
}

std::optional<Stop> ForwardRun::advance(const console::Input& live) {
  const session::Timeline& timeline = context_.session.timeline();
  const console::Console& console = timeline.console();
  const int64_t end = deadline();
  while (true) {
    const bool had_ended = console.ended();
    const Filters filters = context_.breakpoints.faults.filters;
    if (is_over(timeline)) return ending_of(console, filters);

    // At 30 fps a cart waits through every other step, and finishing only that would do nothing.
    has_run_cart_ = has_run_cart_ || console.between_frames() || console.is_interrupted();
    std::vector<Hit> hits = context_.tracer.run(runs_input ? console::Input{} : live);
    std::erase_if(hits, [this](const Hit& hit) {
      return hit.mark.moment == origin_ && hit.reason == known_reason;
    });
    if (const std::optional<Found> found = judge(hits, Direction::forwards)) {
      context_.tracer.go_to(found->mark);
      return found->stop;
    }
    if (timeline.is_mid_step()) continue;

    if (console.ended() && !had_ended) return ending_of(console, filters);
    if (console.between_frames()) {
      if (ends_with_frame && has_run_cart_) return Stop{Stop::Reason::step};
      if (runs_input && is_input_over()) return Stop{Stop::Reason::pause, "the input has ended"};
    }
    if (activity() == Activity::playing || is_past(end)) return std::nullopt;
  }
}

bool ForwardRun::is_input_over() const {
  constexpr int seconds_after = 60;
  const console::Console& console = context_.session.console();
  return console.frame() >=
         context_.session.last_scripted_frame() + seconds_after * console.target_rate();
}

// The marks of a stretch that is half done may mean nothing to other detectors.
void BackwardRun::aim() {
  Run::aim();
  start_.reset();
  found_.reset();
}

// Going by way of the start of the past discards whatever the goal has done to the console.
bool BackwardRun::retreat() {
  context_.tracer.go_to(Moment{context_.session.timeline().begin(), 0});
  context_.tracer.go_to(origin_);
  return true;
}

std::optional<Stop> BackwardRun::advance(const console::Input& /*live*/) {
  const int64_t end = deadline();
  do {
    if (!start_ && !begin_stretch()) return give_up();
    std::vector<Hit> hits = context_.tracer.run({}, limit_);
    std::erase_if(hits, [this](const Hit& hit) { return hit.mark.moment >= before_; });
    if (std::optional<Found> found = judge(hits, Direction::backwards)) found_ = std::move(found);
    if (context_.tracer.now() >= limit_) {
      if (std::optional<Stop> stop = end_stretch()) return stop;
    }
  } while (context_.session.timeline().is_mid_step() || !is_past(end));
  return std::nullopt;
}

bool BackwardRun::begin_stretch() {
  constexpr int64_t shortest_from_key = 32;
  const session::Timeline& timeline = context_.session.timeline();
  limit_ = std::min(limit_, Moment{timeline.end_of_activity(), 0});
  const int64_t end = limit_.instruction > 0 ? limit_.step + 1 : limit_.step;
  int64_t start = std::max(end - length_, timeline.begin());
  if (start >= end) return false;
  // The steps since the key state have to be repeated anyway.
  if (length_ >= shortest_from_key) start = timeline.key_position(start);
  start_ = start;
  context_.tracer.go_to(Moment{start, 0});
  return true;
}

std::optional<Stop> BackwardRun::end_stretch() {
  constexpr int64_t longest_stretch = 256;
  limit_ = {std::exchange(start_, std::nullopt).value_or(0), 0};
  length_ = std::min(2 * length_, longest_stretch);
  if (!found_) return std::nullopt;

  context_.tracer.go_to(found_->mark);
  std::unique_ptr<Detector> next = next_goal ? next_goal() : nullptr;
  if (next == nullptr) return found_->stop;
  std::swap(goal_, next);
  aim();
  limit_ = before_ = context_.tracer.now();
  length_ = 1;
  return std::nullopt;
}

Stop BackwardRun::give_up() {
  if (!not_found.empty()) {
    retreat();
    return {Stop::Reason::not_found, not_found};
  }
  context_.tracer.go_to(Moment{context_.session.timeline().begin(), 0});
  return {Stop::Reason::start_of_past};
}

bool is_over(const session::Timeline& timeline) {
  return timeline.console().ended() && timeline.position() >= timeline.end_of_activity();
}

Stop ending_of(const console::Console& console, Filters filters) {
  if (const std::optional<Error>& error = console.error()) {
    return {filters.errors ? Stop::Reason::error : Stop::Reason::ended, error->message};
  }
  return {console.phase() == console::Phase::stopped ? Stop::Reason::stop_call
                                                     : Stop::Reason::ended};
}

}  // namespace cantrip::devtools::debug
