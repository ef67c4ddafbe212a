#include "os/native_platform.h"

#include "os/native.h"

namespace cantrip::os {

NativePlatform::NativePlatform()
    : platform_{fs_,
                terminal_,
                clock_,
                tasks_,
                native_data_folder(),
                native::program_path(),
                native::home_folder().value_or(""),
                &network_} {}

}  // namespace cantrip::os
