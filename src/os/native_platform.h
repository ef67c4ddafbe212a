#pragma once

#include "os/curl_network.h"
#include "os/native_clock.h"
#include "os/native_file_system.h"
#include "os/native_tasks.h"
#include "os/native_terminal.h"
#include "session/platform/platform.h"

namespace cantrip::os {

// Owns the operating system's implementation of each part of a Platform.
class NativePlatform {
 public:
  NativePlatform();
  NativePlatform(const NativePlatform&) = delete;
  NativePlatform& operator=(const NativePlatform&) = delete;

  const session::Platform& platform() const { return platform_; }
  const NativeTerminal& terminal() const { return terminal_; }

 private:
  NativeTerminal terminal_;
  NativeFileSystem fs_{terminal_};
  NativeClock clock_;
  NativeTasks tasks_;
  CurlNetwork network_;
  session::Platform platform_;
};

}  // namespace cantrip::os
