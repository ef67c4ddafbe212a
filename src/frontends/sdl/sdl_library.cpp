#include "frontends/sdl/sdl_library.h"

#include <array>

#include "base/concat.h"
#include "os/shared_library.h"
#include "session/format_text.h"

namespace cantrip::sdl {
namespace {

#if defined(_WIN32)
constexpr std::array library_names = {"SDL2.dll"};
constexpr const char* remedy = "put SDL2.dll beside the program";
#elif defined(__APPLE__)
constexpr std::array library_names = {
    "@executable_path/libSDL2-2.0.0.dylib", "libSDL2-2.0.0.dylib", "SDL2.framework/SDL2",
    "/opt/homebrew/lib/libSDL2-2.0.0.dylib", "/usr/local/lib/libSDL2-2.0.0.dylib"};
constexpr const char* remedy = "put it beside the program, or install it with 'brew install sdl2'";
#else
constexpr std::array library_names = {"libSDL2-2.0.so.0"};
constexpr const char* remedy = "install it (libsdl2-2.0-0 on Debian and Ubuntu)";
#endif

Error unusable(std::string_view cause) {
  return {
      .message = session::format_text(
          "a window needs SDL 2.0.14 or later, but {}; {}, or run with --headless", cause, remedy)};
}

}  // namespace

Result<Sdl> Sdl::load() {
  std::optional<os::SharedLibrary> library = os::SharedLibrary::open(library_names);
  if (!library) return unusable(session::format_text("{} cannot be loaded", library_names[0]));

  Sdl sdl;
#define X(name) library->find(sdl.name, "SDL_" #name);
  CANTRIP_SDL_FUNCTIONS(X)
#undef X
  if (library->missing() != nullptr) {
    return unusable(session::format_text("this one has no {}", library->missing()));
  }
  return sdl;
}

Error Sdl::failure(std::string_view what) const {
  return {.message = concat(what, ": ", GetError())};
}

}  // namespace cantrip::sdl
