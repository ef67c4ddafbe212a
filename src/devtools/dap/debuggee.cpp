#include "devtools/dap/debuggee.h"

#include <algorithm>
#include <utility>

#include "devtools/testing/test_session.h"

namespace cantrip::devtools::dap {

Result<session::Session> Debuggee::open_session(const session::Platform& platform,
                                                const Launch& launch, console::Host& window) {
  if (!launch.test) return session::Session::open(platform, launch.run, window);
  return open_test(platform, window, launch.run.cart, *launch.test, {.root = launch.run.root});
}

Debuggee::Debuggee(Launch launch, session::Session session)
    : launch_(std::move(launch)), session_(std::move(session)) {
  if (session_.options().watch) watcher_.emplace(session_);
  if (!launch_.is_debugged) debugger_.set_filters({.errors = false});
}

void Debuggee::start(bool has_breakpoints) {
  has_started_ = true;
  // A test has already run, so its entry and its breakpoints are in its past.
  if (launch_.test && (launch_.stops_on_entry || has_breakpoints)) {
    debugger_.seek(debugger_.history().begin);
    debugger_.take_stop();
    debugger_.go(debug::Move::run);
  }
  is_entering_ = launch_.stops_on_entry && !debugger_.stop();
  if (is_entering_) debugger_.go(debug::Move::in);
}

std::optional<debug::Stop> Debuggee::step(const console::Input& input) {
  samples_ = {};
  if (!has_started_ || is_over_) return std::nullopt;
  if (debugger_.activity() == debug::Activity::playing && launch_.test) end_test();
  const bool is_playing = debugger_.activity() == debug::Activity::playing;
  debugger_.step(input);
  if (is_playing) samples_ = session_.console().samples();
  if (steps_to_force_pause_ > 0 && !debugger_.stop() && --steps_to_force_pause_ == 0) {
    debugger_.pause();
  }
  return take_stop();
}

// Nothing comes after a test's last frame.
void Debuggee::end_test() {
  is_over_ = true;
  debugger_.pause();
  debugger_.take_stop();
}

std::optional<debug::Stop> Debuggee::take_stop() {
  std::optional<debug::Stop> stop = debugger_.take_stop();
  if (!stop) return stop;
  is_at_entry_ = std::exchange(is_entering_, false) && stop->reason == debug::Stop::Reason::step;
  if (std::exchange(steps_to_force_pause_, 0) > 0 && stop->reason == debug::Stop::Reason::step) {
    stop->reason = debug::Stop::Reason::pause;
  }
  // A window goes on showing what a finished cart has drawn, and waits for it to be saved again.
  const bool is_shut_down = session_.console().phase() == console::Phase::shut_down;
  const bool has_ended = stop->reason == debug::Stop::Reason::ended || !launch_.is_debugged;
  is_over_ |= has_ended && (launch_.run.headless || is_shut_down);
  if (const Status flushed = session_.flush(); !flushed) {
    session_.platform().terminal.report(flushed.error());
  }
  return is_over_ ? std::nullopt : stop;
}

bool Debuggee::watch_files() {
  // A headless run takes steps far faster than files are worth looking at.
  constexpr int milliseconds_between_looks = 10;
  const debug::Activity activity = debugger_.activity();
  const bool is_settled =
      activity == debug::Activity::playing || activity == debug::Activity::stopped;
  if (!watcher_ || !has_started_ || !is_settled) return false;
  // A new future that begins before a swap must still have what was saved.
  const std::vector<session::Timeline::Event> events = session_.timeline().take_events();
  bool has_changed = std::count(events.begin(), events.end(), session::Timeline::Event::jumped) > 0;
  if (has_changed) watcher_->catch_up();
  if (const int64_t now = session_.platform().clock.milliseconds(); now >= next_watch_time_) {
    next_watch_time_ = now + milliseconds_between_looks;
    const std::optional<Result<Watcher::Reload>> news = watcher_->poll();
    has_changed |= news && *news;
  }
  if (has_changed) session_.timeline().note_edit();
  return has_changed;
}

void Debuggee::go(debug::Move move, debug::Direction direction) {
  const std::optional<debug::Stop>& stop = debugger_.stop();
  is_over_ |=
      direction == debug::Direction::forwards && stop &&
      (stop->reason == debug::Stop::Reason::error || stop->reason == debug::Stop::Reason::ended);
  if (!is_over_) debugger_.go(move, direction);
}

void Debuggee::pause() {
  // A cart may run no statement for as long as it likes, as in its pause menu.
  constexpr int steps_to_wait = 8;
  if (debugger_.activity() != debug::Activity::playing) return debugger_.pause();
  debugger_.go(debug::Move::in);
  steps_to_force_pause_ = steps_to_wait;
}

void Debuggee::find_pixel(int x, int y) {
  const bool is_on_screen = x >= 0 && x < screen_size && y >= 0 && y < screen_size;
  if (debugger_.stop() && is_on_screen && launch_.is_debugged) debugger_.find_pixel(x, y);
}

}  // namespace cantrip::devtools::dap
