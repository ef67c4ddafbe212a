#include "devtools/testing/test_console.h"

#include <algorithm>

#include "console/inspector.h"
#include "machine/display.h"
#include "session/format_text.h"

namespace cantrip::devtools {
namespace {

constexpr int64_t cycles_per_step = console::Clock::cycles_per_second / console::steps_per_second;
constexpr size_t output_kept = 4 << 10;   // for the report
constexpr size_t printed_kept = 1 << 20;  // for expect_printed

// Keeps at least the last `limit` bytes, and at most twice as many.
void append_within(std::string& log, std::string_view text, size_t limit) {
  log += text;
  if (log.size() > 2 * limit) log.replace(0, log.size() - limit, "...");
}

}  // namespace

TestConsole::TestConsole(const LuaTestFile& file, Fixed seed, Coverage* coverage, bool keeps_past)
    : host_(file.platform, file.options.root,
            [this](std::string_view text) {
              append_within(output_, text, output_kept);
              append_within(printed_, text, printed_kept);
            }),
      timeline_(host_, {.keeps_past = keeps_past, .has_memory_carts = true}),
      console_(power_on(file, seed)),
      recorder_(console_, coverage),
      has_callbacks_(file.cart_has_callbacks),
      budget_seconds_(file.options.budget_seconds) {}

console::Settings TestConsole::settings_for(const LuaTestFile& file, Fixed seed) {
  return {.seed = seed,
          .parameter = file.parameter,
          .strict_memory = true,
          .program = file.cart_program,
          .replaced_names = file.replaced_names};
}

console::Console& TestConsole::power_on(const LuaTestFile& file, Fixed seed) {
  timeline_.power_on(*host_.start_with(file.cart), settings_for(file, seed));
  return timeline_.console();
}

Status TestConsole::check_budget() {
  if (host_.platform().terminal.interrupted()) return Error{{}, "interrupted"};
  const int64_t collecting = console::Inspector(console_).work_of_collecting() / work::per_cycle;
  const int64_t budget = int64_t{budget_seconds_} * console::Clock::cycles_per_second;
  if (std::max(cycles_spent_, collecting) <= budget) return {};
  return Error{
      {},
      session::format_text(
          "it did not end within {} {} of virtual time; --budget or set_budget allows more",
          budget_seconds_, budget_seconds_ == 1 ? "second" : "seconds")};
}

Status TestConsole::check() { return console_.error() ? *console_.error() : check_budget(); }

// A cart that is its own main loop never finishes starting up, nor does an _init that flips while
// it waits for a button. Tests of those begin where the cart has got to.
Status TestConsole::start_up() {
  constexpr int most_steps = 10 * console::steps_per_second;
  const console::Clock& clock = console::Inspector(console_).clock();
  const int64_t first_mark = clock.run.flip_mark;
  while (!timeline_.step_start_up() && !console_.ended()) {
    spend(cycles_per_step);
    if (Status status = check_budget(); !status) {
      return Error{{console_.cart().name},
                   session::format_text("in its start-up, {}", status.error().message)};
    }
    if (!console_.between_frames()) continue;
    const bool has_flipped = clock.run.flip_mark != first_mark;
    if (has_flipped && !has_callbacks_) break;
    if (clock.steps >= most_steps && (has_flipped || !has_callbacks_)) break;
  }
  return check();
}

void TestConsole::step() {
  timeline_.step(input_);
  input_ = console::held_part(std::move(input_));
  spend(cycles_per_step);
}

Status TestConsole::run_frame() {
  forget_what_was_read();
  step();
  if (!console_.between_frames()) step();
  ++frames_run_;

  // A frame that has not yet reached its flip counts too.
  peak_cpu_ = std::max({peak_cpu_.value_or(Fixed{}), console_.cpu_load(),
                        console::Inspector(console_).cpu_since_flip()});
  return check();
}

Status TestConsole::run_frames(int count) {
  Status status;
  for (int frame = 0; frame < count && status; ++frame) status = run_frame();
  if (count > 0) ram_after_frames_ = present_ram();
  return status;
}

// Frames of start-up count, as they did when the script was recorded.
Status TestConsole::play(const console::InputScript& script) {
  const int64_t last = script.changes.empty() ? 0 : script.changes.back().frame;
  for (int64_t frame = console_.frame() - frames_run_ + 1; frame <= last; ++frame) {
    input_ = script.at(frame);
    if (Status status = frame < last ? run_frame() : run_frames(1); !status) return status;
  }
  return {};
}

Picture TestConsole::present_ram() {
  Picture picture;
  machine::present(console::Inspector(console_).machine().ram, picture);
  return picture;
}

Picture TestConsole::screen() {
  const Picture now = present_ram();
  return now == ram_after_frames_ ? console_.picture() : now;
}

uint64_t TestConsole::read_sounds_started() {
  was_read_.sounds = true;
  return console::Inspector(console_).machine().sound.started;
}

const std::string& TestConsole::read_printed() {
  was_read_.printed = true;
  return printed_;
}

std::optional<Fixed> TestConsole::read_peak_cpu() {
  was_read_.cpu = true;
  return peak_cpu_;
}

void TestConsole::forget_what_was_read() {
  if (was_read_.sounds) console::Inspector(console_).machine().sound.started = 0;
  if (was_read_.printed) printed_.clear();
  if (was_read_.cpu) peak_cpu_.reset();
  was_read_ = {};
}

}  // namespace cantrip::devtools
