#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "devtools/shared/coverage.h"
#include "devtools/shared/quiet_host.h"
#include "devtools/testing/lua_test_file.h"
#include "session/timeline/timeline.h"

namespace cantrip::devtools {

// A fresh console as a test drives it: the input held, the time spent, and what has been observed.
class TestConsole {
 public:
  TestConsole(const LuaTestFile& file, Fixed seed, Coverage* coverage, bool keeps_past);

  static console::Settings settings_for(const LuaTestFile& file, Fixed seed);
  session::Timeline& timeline() { return timeline_; }
  console::Console& console() { return console_; }
  // Returns the input that the next frame will get.
  console::Input& input() { return input_; }

  // Sets how many seconds of the console's time a test may take before it fails. That time is the
  // cycles that have been spent, or the work of collecting garbage if that is more.
  void set_budget(int seconds) { budget_seconds_ = seconds; }
  void spend(int64_t cycles) { cycles_spent_ += cycles; }
  Status check_budget();

  void step();
  // Each of these stops at an error of the cart's, or when the budget is spent.
  Status start_up();
  Status run_frames(int count);
  Status play(const console::InputScript& script);

  // Returns the picture of the last frame, or screen memory if the test has drawn since.
  Picture screen();

  // Each of these accumulates over frames. After a test has read it, the next frame resets it.
  uint64_t read_sounds_started();
  const std::string& read_printed();
  std::optional<Fixed> read_peak_cpu();

  // Returns the end of what was written with printh.
  const std::string& output() const { return output_; }

 private:
  console::Console& power_on(const LuaTestFile& file, Fixed seed);
  Status run_frame();
  Status check();
  void forget_what_was_read();
  Picture present_ram();

  QuietHost host_;
  session::Timeline timeline_;
  console::Console& console_;
  CoverageRecorder recorder_;
  console::Input input_;

  bool has_callbacks_;
  int budget_seconds_;
  int64_t cycles_spent_ = 0;
  int64_t frames_run_ = 0;  // since start-up

  std::optional<Picture> ram_after_frames_;
  std::string output_;
  std::string printed_;
  std::optional<Fixed> peak_cpu_;
  struct {
    bool sounds = false;
    bool printed = false;
    bool cpu = false;
  } was_read_;
};

}  // namespace cantrip::devtools
