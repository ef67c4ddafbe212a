#pragma once

#include <cerrno>
#include <string>
#include <string_view>
#include <system_error>

#include "base/result.h"

namespace cantrip::os {

// Each returns the error "PATH: cannot ACTION: CAUSE", with the cause in the operating system's
// words.
Error system_failure(const std::string& path, std::string_view action, std::error_code cause);
Error system_failure(const std::string& path, std::string_view action, int error_number = errno);

}  // namespace cantrip::os
