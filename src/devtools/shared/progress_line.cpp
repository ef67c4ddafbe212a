#include "devtools/shared/progress_line.h"

#include <cstdio>

#include "base/concat.h"
#include "os/clock.h"
#include "os/platform.h"

namespace cantrip {
namespace {

constexpr int interval = 100;  // milliseconds

}  // namespace

ProgressLine::ProgressLine()
    : on_terminal_(platform::is_terminal(stderr)), next_time_(milliseconds_now() + interval) {}

ProgressLine::~ProgressLine() {
  if (width_ > 0) overwrite("");
}

void ProgressLine::show(const std::string& text) {
  if (!on_terminal_) return;
  const std::lock_guard lock(mutex_);
  if (milliseconds_now() < next_time_) return;
  next_time_ = milliseconds_now() + interval;
  overwrite(text);
}

void ProgressLine::overwrite(const std::string& text) {
  std::fputs(concat('\r', std::string(width_, ' '), '\r', text).c_str(), stderr);
  width_ = text.size();
}

}  // namespace cantrip
