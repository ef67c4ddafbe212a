#include "os/system_failure.h"

#include "base/text.h"
#include "session/format_text.h"

namespace cantrip::os {

Error system_failure(const std::string& path, std::string_view action, std::error_code cause) {
  const std::string message = cause.message();
  return {{path},
          session::format_text("cannot {}: {}{}", action, to_lower(message.substr(0, 1)),
                               message.substr(1))};
}

Error system_failure(const std::string& path, std::string_view action, int error_number) {
  return system_failure(path, action, {error_number, std::generic_category()});
}

}  // namespace cantrip::os
