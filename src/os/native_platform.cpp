#include "os/native_platform.h"

#include "os/native.h"
#include "session/platform/paths.h"

namespace cantrip::os {

std::string native_data_folder() {
  const std::optional<std::string> folder = native::user_data_folder();
  return folder ? session::join_path(*folder, "cantrip") : "";
}

NativePlatform::NativePlatform()
    : platform_{fs_, terminal_, clock_, tasks_, native_data_folder(), native::program_path()} {}

}  // namespace cantrip::os
