#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "devtools/debug/breakpoints.h"
#include "devtools/debug/tracer.h"

// The two ways in which a debugger moves the cart.
namespace cantrip::devtools::debug {

// A move that is under way. It is made a slice at a time, and each slice ends between steps.
class Run {
 public:
  struct Context {
    session::Session& session;
    Tracer& tracer;
    Breakpoints& breakpoints;
  };

  // The run ends at a hit of `goal`, which may be null, or at a breakpoint if it heeds them.
  Run(Context context, std::unique_ptr<Detector> goal, bool heeds_breakpoints)
      : context_(context), goal_(std::move(goal)), heeds_breakpoints_(heeds_breakpoints) {}
  virtual ~Run() = default;
  Run(const Run&) = delete;
  Run& operator=(const Run&) = delete;

  virtual Activity activity() const = 0;
  // Returns the stop, without its location, once the cart is there.
  virtual std::optional<Stop> advance(const console::Input& live) = 0;
  // Call it before the first advance(), and whenever the breakpoints have changed.
  virtual void aim();
  // If the cart is not where the user would expect to find it, takes it back and returns true.
  virtual bool retreat() { return false; }

 protected:
  struct Found {
    Mark mark;
    Stop stop;
  };

  // Returns the first place among the hits at which to stop, or going backwards the last.
  std::optional<Found> judge(const std::vector<Hit>& hits, Direction direction) const;
  // Returns the time until which a slice that begins now may go on.
  int64_t deadline() const;
  bool is_past(int64_t deadline) const;

  Context context_;
  std::unique_ptr<Detector> goal_;
  bool heeds_breakpoints_;
};

// Repeats the future at full speed, and then plays.
class ForwardRun final : public Run {
 public:
  using Run::Run;

  Activity activity() const override;
  std::optional<Stop> advance(const console::Input& live) override;

  // The reason for which the cart has already stopped where the run begins.
  Stop::Reason known_reason = Stop::Reason::pause;
  bool ends_with_frame = false;
  // With this, new steps go at full speed too, and the run ends a minute after --input does.
  bool runs_input = false;

 private:
  bool is_input_over() const;

  Moment origin_ = context_.tracer.now();
  bool has_run_cart_ = false;
};

// A console can only run forwards. So this repeats ever longer stretches of the past, each ending
// where the one before began, until one has a hit. It then goes to the last hit of that stretch.
class BackwardRun final : public Run {
 public:
  using Run::Run;

  Activity activity() const override { return Activity::searching; }
  std::optional<Stop> advance(const console::Input& live) override;
  void aim() override;
  bool retreat() override;

  // With a message, finding nothing leads back to the origin, and not to the start of the past.
  std::string not_found;
  // Returns the goal for going on from the place that has been found, or null to stop there.
  std::function<std::unique_ptr<Detector>()> next_goal;

 private:
  bool begin_stretch();
  std::optional<Stop> end_stretch();
  Stop give_up();

  Moment origin_ = context_.tracer.now();
  Moment before_ = origin_;  // hits must be earlier; a next goal begins elsewhere than the origin
  Moment limit_ = origin_;   // the end of the stretch
  std::optional<int64_t> start_;  // its first step, once it has begun
  int64_t length_ = 1;
  std::optional<Found> found_;
};

// Returns whether the cart has ended, and does not go on in the future either.
bool is_over(const session::Timeline& timeline);
// Returns the stop for a console that has ended.
Stop ending_of(const console::Console& console, Filters filters);

}  // namespace cantrip::devtools::debug
