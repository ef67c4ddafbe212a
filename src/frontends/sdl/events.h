#pragma once

#include "frontends/sdl/controllers.h"
#include "frontends/sdl/speaker.h"
#include "frontends/sdl/window.h"
#include "studio/shell.h"

namespace cantrip::sdl {

// Passes each of SDL's events to the part that it concerns.
struct EventPump {
  // Handles all the events that are waiting.
  void run() const;

  const Sdl& sdl;
  studio::Shell& shell;
  Window& window;
  Speaker& speaker;
  Controllers& controllers;

 private:
  void handle(const SDL_Event& event) const;
};

}  // namespace cantrip::sdl
