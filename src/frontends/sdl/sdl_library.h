#pragma once

#include <SDL.h>

#include "base/result.h"

namespace cantrip::sdl {

// Every SDL function that the player calls. The newest is from SDL 2.0.14.
#define CANTRIP_SDL_FUNCTIONS(X)     \
  X(CloseAudioDevice)                \
  X(CreateRenderer)                  \
  X(CreateTexture)                   \
  X(CreateWindow)                    \
  X(Delay)                           \
  X(DestroyRenderer)                 \
  X(DestroyTexture)                  \
  X(DestroyWindow)                   \
  X(DisableScreenSaver)              \
  X(EnableScreenSaver)               \
  X(GameControllerAddMapping)        \
  X(GameControllerAddMappingsFromRW) \
  X(GameControllerClose)             \
  X(GameControllerFromInstanceID)    \
  X(GameControllerOpen)              \
  X(GetClipboardText)                \
  X(GetCurrentVideoDriver)           \
  X(GetDisplayUsableBounds)          \
  X(GetError)                        \
  X(GetRendererOutputSize)           \
  X(GetWindowDisplayIndex)           \
  X(GetWindowFlags)                  \
  X(GetWindowSize)                   \
  X(Init)                            \
  X(InitSubSystem)                   \
  X(IsGameController)                \
  X(JoystickClose)                   \
  X(JoystickGetDeviceInstanceID)     \
  X(JoystickGetGUID)                 \
  X(JoystickGetGUIDString)           \
  X(JoystickNumAxes)                 \
  X(JoystickNumButtons)              \
  X(JoystickNumHats)                 \
  X(JoystickOpen)                    \
  X(LockAudioDevice)                 \
  X(OpenAudioDevice)                 \
  X(OpenURL)                         \
  X(PauseAudioDevice)                \
  X(PollEvent)                       \
  X(Quit)                            \
  X(RWFromFile)                      \
  X(RenderClear)                     \
  X(RenderCopy)                      \
  X(RenderPresent)                   \
  X(RenderSetClipRect)               \
  X(SetClipboardText)                \
  X(SetHint)                         \
  X(SetMainReady)                    \
  X(SetRelativeMouseMode)            \
  X(SetRenderTarget)                 \
  X(SetTextureBlendMode)             \
  X(SetTextureColorMod)              \
  X(SetTextureScaleMode)             \
  X(SetWindowFullscreen)             \
  X(SetWindowMinimumSize)            \
  X(SetWindowPosition)               \
  X(SetWindowSize)                   \
  X(SetWindowTitle)                  \
  X(ShowCursor)                      \
  X(StartTextInput)                  \
  X(StopTextInput)                   \
  X(UnlockAudioDevice)               \
  X(UpdateTexture)                   \
  X(free)                            \
  X(getenv)

// SDL2, loaded when a window is first wanted. Linking it would cost every headless run the time and
// memory of loading some fifty libraries.
struct Sdl {
#define X(name) decltype(&SDL_##name) name = nullptr;
  CANTRIP_SDL_FUNCTIONS(X)
#undef X

  // The library stays loaded until the program ends.
  static Result<Sdl> load();

  // Returns an error that says `what` went wrong, followed by SDL's reason.
  Error failure(std::string_view what) const;
};

}  // namespace cantrip::sdl
