#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include "session/platform/platform.h"

namespace cantrip::devtools {

// A line on standard error that is rewritten as work goes on, and wiped at the end. Nothing shows
// unless that is a terminal. Any thread may use it.
class ProgressLine {
 public:
  explicit ProgressLine(const session::Platform& platform);
  ~ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  // Shows `text`, unless the line was changed less than a tenth of a second ago.
  void show(const std::string& text);

 private:
  const session::Platform& platform_;

  std::mutex mutex_;
  int64_t next_time_;
  bool is_shown_ = false;
};

}  // namespace cantrip::devtools
