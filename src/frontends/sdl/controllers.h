#pragma once

#include <array>
#include <optional>
#include <string>

#include "frontends/sdl/sdl_library.h"
#include "session/platform/file_system.h"
#include "studio/input/input_mapper.h"

namespace cantrip::sdl {

// SDL's game controllers. Each one that is plugged in goes to the first player who has none, and
// stays with that player until it is unplugged.
class Controllers {
 public:
  // `mappings_file`, if it exists, describes controllers that SDL does not know.
  Controllers(session::FileSystem& fs, const Sdl& sdl, studio::InputMapper& controls,
              const std::string& mappings_file);

  // Takes any event. Returns what to tell the user if a controller came or went.
  std::optional<std::string> handle(const SDL_Event& event);

 private:
  std::optional<int> player_with(const SDL_GameController* controller) const;
  std::optional<int> player_of(SDL_JoystickID id) const;
  std::optional<std::string> plug(int device_index);
  // Gives a joystick a mapping if SDL has none for it.
  std::optional<std::string> plug_unknown(int device_index);
  std::optional<std::string> unplug(SDL_JoystickID id);

  const Sdl& sdl_;
  studio::InputMapper& controls_;
  std::array<SDL_GameController*, console::player_count> controllers_{};  // closed when SDL ends
};

}  // namespace cantrip::sdl
