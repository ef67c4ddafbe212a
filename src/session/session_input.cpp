#include "session/session_input.h"

namespace cantrip::session {
namespace {

Fixed choose_seed(const Platform& platform, const RunOptions& options,
                  const std::optional<console::InputScript>& script) {
  if (options.seed) return *options.seed;
  if (script && script->seed) return *script->seed;
  return options.headless || script ? Fixed{} : platform.clock.random_seed();
}

std::optional<console::Timestamp> choose_start(const Platform& platform, const RunOptions& options,
                                               const std::optional<console::InputScript>& script) {
  if (script) return script->start.value_or(console::Timestamp{});
  if (options.headless) return console::Timestamp{};
  return options.record.empty() ? std::nullopt : std::optional(platform.clock.timestamp());
}

bool is_pressing(const console::Input& input) {
  return input.buttons != console::Input{}.buttons || input.mouse_buttons != 0 || input.keys.any();
}

}  // namespace

Result<SessionInput> SessionInput::open(const Platform& platform, const RunOptions& options) {
  if (options.input.empty()) return SessionInput(platform, options, std::nullopt);
  const Result<std::string> bytes = platform.fs.read(options.input, console::max_input_script_size);
  if (!bytes) return bytes.error();
  Result<console::InputScript> script = console::parse_input_script(options.input, *bytes);
  if (!script) return script.error();
  return SessionInput(platform, options, std::move(*script));
}

SessionInput::SessionInput(const Platform& platform, const RunOptions& options,
                           std::optional<console::InputScript> script)
    : script_(std::move(script)),
      seed_(choose_seed(platform, options, script_)),
      start_(choose_start(platform, options, script_)),
      is_recording_(!options.record.empty() || options.watch) {}

// With a script to play or write, input changes only between frames.
const console::Input& SessionInput::next(const console::Console& console,
                                         const console::Input& live) {
  if (!script_ && !is_recording_) return input_ = live;
  gathered_.add_step(live);
  if (console.between_frames()) {
    begin_frame(console);
  } else {
    input_ = console::held_part(script_ && !input_known_ ? script_->at(console.frame()) : input_);
  }
  return input_;
}

void SessionInput::begin_frame(const console::Console& console) {
  const int64_t frame = console.frame() + 1;
  input_ = gathered_.take(console.reads_devices());
  input_known_ = true;
  if (script_) {
    taken_over_ = frame > last_scripted_frame() && (taken_over_ || is_pressing(input_));
    if (!taken_over_) input_ = script_->at(frame);
  }
}

int64_t SessionInput::last_scripted_frame() const {
  if (report() != nullptr) return report()->last_frame;
  return script_ && !script_->changes.empty() ? script_->changes.back().frame : 0;
}

}  // namespace cantrip::session
