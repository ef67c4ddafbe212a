#include "frontends/libretro/frontend.h"

#include "console/console.h"
#include "os/native_terminal.h"
#include "session/platform/paths.h"
#include "session/platform/terminal.h"

namespace cantrip::libretro {

void Frontend::log(retro_log_level level, const std::string& text) const {
  const retro_log_printf_t print =
      ask(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, retro_log_callback{}).log;
  if (print == nullptr) return os::NativeTerminal().report(text);
  print(level, "[cantrip] %s\n", session::printable(text).c_str());
}

void Frontend::alert(const Error& error) const {
  log(RETRO_LOG_ERROR, error.describe());
  const Error summary{{session::file_name_of(error.place.file), error.place.line}, error.message};
  const std::string line = session::printable(summary.describe());
  const retro_message message{line.c_str(), 8 * console::steps_per_second};
  tell(RETRO_ENVIRONMENT_SET_MESSAGE, &message);
}

}  // namespace cantrip::libretro
