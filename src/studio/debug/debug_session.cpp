#include "studio/debug/debug_session.h"

#include "base/concat.h"
#include "base/text.h"
#include "session/format_text.h"
#include "session/platform/paths.h"

namespace cantrip::studio {
namespace {

// Returns the line of the source that came from a place, or 0.
int source_line_of(const Source& source, const Place& place) {
  for (const Source::Origin& origin : source.origins) {
    const int line = origin.first_line + place.line - origin.place.line;
    if (line >= origin.first_line && source.place(line) == place) return line;
  }
  return 0;
}

}  // namespace

devtools::Debugger& DebugSession::debugger() {
  if (!debugger_) {
    debugger_.emplace(session_);
    given_breakpoints_.clear();
  }
  for (const auto& [file, breakpoints] : setup_->breakpoints) {
    if (given_breakpoints_[file] == breakpoints) continue;
    given_breakpoints_[file] = breakpoints;
    debugger_->set_breakpoints(file, breakpoints);
  }
  debugger_->set_copies(setup_->copies);
  debugger_->set_filters(setup_->filters);
  return *debugger_;
}

void DebugSession::step(const console::Input& input) {
  const bool is_playing = debugger_ && debugger_->activity() == debug::Activity::playing;
  if (is_playing && !is_moving_ && setup_->is_idle()) debugger_.reset();
  // A cart that has ended still takes steps, in which its sound plays out.
  const bool has_ended = !is_moving_ && session_.console().ended() &&
                         (!debugger_ || debugger_->activity() == debug::Activity::stopped);
  if (has_ended || (!debugger_ && setup_->is_idle())) return session_.step(input);
  debugger().step(input);
  notice_stop();
}

void DebugSession::notice_stop() {
  const std::optional<debug::Stop> stop = debugger_->take_stop();
  if (!stop) return;
  if (stop->reason == debug::Stop::Reason::step && repeats_left_ > 0) {
    --repeats_left_;
    return debugger_->go(move_, direction_);
  }
  is_moving_ = false;
  has_new_stop_ = true;
  repeats_left_ = 0;
  choose({});
}

std::vector<debug::LogLine> DebugSession::take_log() {
  return debugger_ ? debugger_->take_log() : std::vector<debug::LogLine>();
}

void DebugSession::pause() {
  repeats_left_ = 0;
  if (debugger().activity() != debug::Activity::stopped) debugger_->pause();
  notice_stop();
}

void DebugSession::resume() {
  if (stop() == nullptr || is_over()) return;
  debugger().go(debug::Move::run);
  has_new_stop_ = false;
}

void DebugSession::begin_move() {
  is_moving_ = true;
  repeats_left_ = 0;
}

void DebugSession::go(debug::Move move, debug::Direction direction, int times) {
  begin_move();
  move_ = move;
  direction_ = direction;
  repeats_left_ = times - 1;
  debugger().go(move, direction);
}

void DebugSession::run_input() {
  begin_move();
  debugger().run_input();
}

void DebugSession::find_write(const debug::Target& target, debug::Direction direction) {
  begin_move();
  debugger().find_write(target, direction);
}

void DebugSession::find_pixel(Point pixel) {
  begin_move();
  debugger().find_pixel(pixel.x, pixel.y);
}

void DebugSession::seek(int64_t step) {
  repeats_left_ = 0;
  debugger().seek(step);
  notice_stop();
}

const debug::Stop* DebugSession::stop() const {
  const bool is_stopped =
      debugger_ && debugger_->activity() == debug::Activity::stopped && debugger_->stop();
  return is_stopped ? &*debugger_->stop() : nullptr;
}

std::string DebugSession::describe_stop() const {
  const debug::Stop* stop = this->stop();
  if (stop == nullptr) return "";
  const auto message_or = [stop](std::string_view otherwise) {
    return stop->message.empty() ? std::string(otherwise) : stop->message;
  };
  const std::string frame = session::format_text("frame {}", session_.console().frame());
  switch (stop->reason) {
    using enum debug::Stop::Reason;
    case breakpoint:
      return message_or("breakpoint");
    case stop_call:
      return "stopped";
    case ended:
      return "the cart has ended";
    case start_of_past:
      return concat(frame, " is as far back as it goes");
    default:
      return message_or(session_.console().phase() == console::Phase::stopped ? "stopped" : frame);
  }
}

const Picture& DebugSession::picture() const {
  return debugger_ ? debugger_->picture() : session_.console().picture();
}

void DebugSession::choose(debug::FrameId frame) {
  frame_ = frame;
  note_change();
}

std::optional<debug::Location> DebugSession::location() {
  if (stop() == nullptr) return std::nullopt;
  if (frame_.thread == debug::main_thread && frame_.level == 0) return stop()->location;
  const std::vector<debug::Frame> frames = debugger_->stack(frame_.thread, frame_.level + 1);
  return frame_.level < frames.size() ? std::optional(frames.back().location) : std::nullopt;
}

std::string DebugSession::line_of_code() {
  const console::Console& console = session_.console();
  std::optional<Place> place;
  if (console.error()) place = console.error()->place;
  if (const std::optional<debug::Location> here = location()) place = {here->file, here->line};
  const Source& source = console.cart().source;
  const int line = place ? source_line_of(source, *place) : 0;
  const std::string shown = line > 0 ? source.show_line(line) : "";
  return std::string(trim(std::string_view(shown).substr(shown.find('|') + 1)));
}

std::string describe_location(const debug::Location& location) {
  return concat(session::file_name_of(location.file), ':', location.line);
}

}  // namespace cantrip::studio
