#pragma once

#include "os/native_platform.h"

namespace cantrip {

// The operating system's platform, for tests of real files.
inline const Platform& real_platform() {
  static const NativePlatform native;
  return native.platform();
}

inline FileSystem& disk() { return real_platform().fs; }

}  // namespace cantrip
