#pragma once

#include "os/native_platform.h"

namespace cantrip {

// The operating system's platform, for tests of real files.
inline const session::Platform& real_platform() {
  static const os::NativePlatform native;
  return native.platform();
}

inline session::FileSystem& disk() { return real_platform().fs; }

}  // namespace cantrip
