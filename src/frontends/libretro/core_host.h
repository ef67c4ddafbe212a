#pragma once

#include <string>
#include <string_view>

#include "frontends/libretro/frontend.h"
#include "session/file_host.h"
#include "session/platform/platform.h"

namespace cantrip::libretro {

// Keeps a cart's files in the front end's save folder, and sends warnings to its log.
class CoreHost : public session::FileHost {
 public:
  CoreHost(const session::Platform& platform, const Frontend& frontend, bool real_clock);

  // Opens the cart in `content.data`, or the file at `content.path` if there is no data.
  Result<cart::Cart> open_content(const retro_game_info& content);

  void warn(std::string_view message) override;

 private:
  void inform(std::string_view message) override;

  const Frontend& frontend_;
};

}  // namespace cantrip::libretro
