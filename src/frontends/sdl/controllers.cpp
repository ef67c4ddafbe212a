#include "frontends/sdl/controllers.h"

#include <algorithm>
#include <memory>

#include "session/format_text.h"

namespace cantrip::sdl {

static_assert(studio::controller_button_names[SDL_CONTROLLER_BUTTON_DPAD_RIGHT] == "dpad_right");
static_assert(studio::controller_button_names.size() ==
              studio::first_axis_button + 2 * SDL_CONTROLLER_AXIS_MAX);

namespace {

// Returns a mapping for a joystick that SDL does not know, or nothing if it cannot be a pad, as
// pedals and motion sensors cannot. Most pads put their four face buttons first, and Start tenth if
// they have that many buttons, or else last.
std::optional<std::string> guess_mapping(const Sdl& sdl, SDL_Joystick* joystick) {
  const int buttons = sdl.JoystickNumButtons(joystick);
  const bool has_stick = sdl.JoystickNumAxes(joystick) >= 2;
  const bool has_hat = sdl.JoystickNumHats(joystick) >= 1;
  if (buttons < 2 || !(has_stick || has_hat)) return std::nullopt;

  // These two bytes are a checksum of the name, which SDL leaves out when it looks for a mapping.
  SDL_JoystickGUID id = sdl.JoystickGetGUID(joystick);
  id.data[2] = id.data[3] = 0;
  std::array<char, 33> guid{};
  sdl.JoystickGetGUIDString(id, guid.data(), static_cast<int>(guid.size()));
  std::string mapping = session::format_text("{},Unknown pad,a:b0,b:b1,", guid.data());
  if (buttons >= 4) mapping += "x:b2,y:b3,";
  if (buttons >= 5) mapping += session::format_text("start:b{},", std::min(buttons - 1, 9));
  if (has_stick) mapping += "leftx:a0,lefty:a1,";
  if (has_hat) mapping += "dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,";
  return mapping;
}

}  // namespace

Controllers::Controllers(session::FileSystem& fs, const Sdl& sdl, studio::InputMapper& controls,
                         const std::string& mappings_file)
    : sdl_(sdl), controls_(controls) {
  if (sdl_.InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) return;
  if (fs.kind(mappings_file) != session::FileKind::file) return;
  if (SDL_RWops* mappings = sdl_.RWFromFile(mappings_file.c_str(), "rb")) {
    sdl_.GameControllerAddMappingsFromRW(mappings, 1);
  }
}

std::optional<std::string> Controllers::handle(const SDL_Event& event) {
  switch (event.type) {
    case SDL_JOYDEVICEADDED:
      return plug_unknown(event.jdevice.which);
    case SDL_CONTROLLERDEVICEADDED:
      return plug(event.cdevice.which);
    case SDL_CONTROLLERDEVICEREMOVED:
      return unplug(event.cdevice.which);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (const auto player = player_of(event.cbutton.which);
          player && event.cbutton.button < studio::first_axis_button) {
        controls_.set_controller_button(*player, event.cbutton.button,
                                        event.cbutton.state == SDL_PRESSED);
      }
      break;
    case SDL_CONTROLLERAXISMOTION:
      if (const auto player = player_of(event.caxis.which);
          player && event.caxis.axis < SDL_CONTROLLER_AXIS_MAX) {
        controls_.set_controller_axis(*player, event.caxis.axis, event.caxis.value);
      }
      break;
    default:
      break;
  }
  return std::nullopt;
}

std::optional<int> Controllers::player_with(const SDL_GameController* controller) const {
  const auto* found = std::find(controllers_.begin(), controllers_.end(), controller);
  if (found == controllers_.end()) return std::nullopt;
  return static_cast<int>(found - controllers_.begin());
}

std::optional<int> Controllers::player_of(SDL_JoystickID id) const {
  const SDL_GameController* controller = sdl_.GameControllerFromInstanceID(id);
  return controller != nullptr ? player_with(controller) : std::nullopt;
}

std::optional<std::string> Controllers::plug(int device_index) {
  const std::optional<int> player = player_with(nullptr);
  if (!player || player_of(sdl_.JoystickGetDeviceInstanceID(device_index))) return std::nullopt;
  controllers_[*player] = sdl_.GameControllerOpen(device_index);
  if (controllers_[*player] == nullptr) return sdl_.failure("cannot open a controller").message;
  return session::format_text("controller {} plugged in", *player + 1);
}

std::optional<std::string> Controllers::plug_unknown(int device_index) {
  if (sdl_.IsGameController(device_index) == SDL_TRUE) return std::nullopt;
  const std::unique_ptr<SDL_Joystick, decltype(sdl_.JoystickClose)> joystick(
      sdl_.JoystickOpen(device_index), sdl_.JoystickClose);
  const auto mapping = joystick ? guess_mapping(sdl_, joystick.get()) : std::nullopt;
  if (!mapping || sdl_.GameControllerAddMapping(mapping->c_str()) < 0) return std::nullopt;
  const std::optional<std::string> news = plug(device_index);
  return news ? std::optional(*news + "; its layout is a guess") : news;
}

std::optional<std::string> Controllers::unplug(SDL_JoystickID id) {
  const std::optional<int> player = player_of(id);
  if (!player) return std::nullopt;
  sdl_.GameControllerClose(controllers_[*player]);
  controllers_[*player] = nullptr;
  controls_.unplug_controller(*player);
  return session::format_text("controller {} unplugged", *player + 1);
}

}  // namespace cantrip::sdl
