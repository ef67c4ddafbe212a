#include "devtools/shared/progress_line.h"

namespace cantrip::devtools {
namespace {

constexpr int interval = 100;  // milliseconds

}  // namespace

ProgressLine::ProgressLine(const session::Platform& platform)
    : platform_(platform), next_time_(platform.clock.milliseconds() + interval) {}

ProgressLine::~ProgressLine() {
  if (is_shown_) platform_.terminal.show_progress("");
}

void ProgressLine::show(const std::string& text) {
  const std::lock_guard lock(mutex_);
  if (platform_.clock.milliseconds() < next_time_) return;
  next_time_ = platform_.clock.milliseconds() + interval;
  platform_.terminal.show_progress(text);
  is_shown_ = true;
}

}  // namespace cantrip::devtools
