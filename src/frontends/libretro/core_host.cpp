#include "frontends/libretro/core_host.h"

#include "session/cart_files.h"
#include "session/platform/paths.h"

namespace cantrip::libretro {
namespace {

std::string data_folder_for(const session::Platform& platform, const Frontend& frontend) {
  const char* saves = frontend.ask<const char*>(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY, nullptr);
  return saves != nullptr && *saves != '\0' ? session::join_path(saves, "cantrip")
                                            : platform.default_data_folder;
}

}  // namespace

CoreHost::CoreHost(const session::Platform& platform, const Frontend& frontend, bool real_clock)
    : session::FileHost(
          platform, {.data_folder = data_folder_for(platform, frontend), .real_clock = real_clock}),
      frontend_(frontend) {}

Result<cart::Cart> CoreHost::open_content(const retro_game_info& content) {
  const std::string path = content.path != nullptr ? content.path : "cart";
  if (content.data == nullptr) return open_cart(path);

  // The data is used in place of the file, which the front end may have unpacked or patched.
  Result<cart::Cart> cart = cart::load_cart(
      path, {static_cast<const char*>(content.data), content.size},
      session::include_resolver(platform().fs, path, session::Sandbox(platform().fs, path, "")));
  return cart ? start_with(std::move(*cart)) : cart;
}

void CoreHost::inform(std::string_view message) {
  frontend_.log(RETRO_LOG_INFO, std::string(message));
}

void CoreHost::warn(std::string_view message) {
  frontend_.log(RETRO_LOG_WARN, std::string(message));
}

}  // namespace cantrip::libretro
