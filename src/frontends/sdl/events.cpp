#include "frontends/sdl/events.h"

namespace cantrip::sdl {
namespace {

static_assert(studio::scancode::a == SDL_SCANCODE_A &&
              studio::scancode::enter == SDL_SCANCODE_RETURN &&
              studio::scancode::f1 == SDL_SCANCODE_F1 &&
              studio::scancode::keypad_enter == SDL_SCANCODE_KP_ENTER);

studio::KeyPress key_press(const SDL_KeyboardEvent& event) {
  const SDL_Keysym& key = event.keysym;
#ifdef __APPLE__
  constexpr int ctrl_keys = KMOD_CTRL | KMOD_GUI;
#else
  constexpr int ctrl_keys = KMOD_CTRL;
#endif
  studio::KeyPress press{
      .key = {key.scancode, (key.mod & ctrl_keys) != 0, (key.mod & KMOD_ALT) != 0},
      .repeat = event.repeat != 0};
  if (key.sym >= SDLK_a && key.sym <= SDLK_z) {
    press.lettered_code = studio::scancode::a + key.sym - SDLK_a;
  }
  return press;
}

uint8_t mouse_mask(int button) {
  return button == SDL_BUTTON_LEFT     ? 1
         : button == SDL_BUTTON_RIGHT  ? 2
         : button == SDL_BUTTON_MIDDLE ? 4
                                       : 0;
}

}  // namespace

void EventPump::run() const {
  for (SDL_Event event; sdl.PollEvent(&event) != 0;) handle(event);
}

void EventPump::handle(const SDL_Event& event) const {
  studio::InputMapper& controls = shell.controls();
  switch (event.type) {
    case SDL_QUIT:
      return shell.quit();
    case SDL_WINDOWEVENT:
    case SDL_RENDER_TARGETS_RESET:
      return window.invalidate();
    case SDL_KEYDOWN:
      return controls.press_key(key_press(event.key));
    case SDL_KEYUP:
      return controls.release_key(event.key.keysym.scancode);
    case SDL_TEXTINPUT:
      return controls.type(event.text.text);
    case SDL_MOUSEMOTION: {
      const studio::Point pixel = window.pixel_at(event.motion.x, event.motion.y);
      const auto [x, y] = window.screen_point(pixel);
      controls.move_pointer_in_window(pixel);
      return controls.move_pointer(x, y, event.motion.xrel, event.motion.yrel);
    }
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      return controls.set_mouse_button(mouse_mask(event.button.button),
                                       event.button.state == SDL_PRESSED);
    case SDL_MOUSEWHEEL:
      return controls.turn_wheel(event.wheel.y);
    case SDL_DROPFILE:
      shell.drop(event.drop.file);
      [[fallthrough]];
    case SDL_DROPTEXT:
      return sdl.free(event.drop.file);
    case SDL_AUDIODEVICEADDED:
    case SDL_AUDIODEVICEREMOVED:
      return speaker.handle(event.adevice);
    default:
      if (const auto news = controllers.handle(event)) shell.notify(*news);
  }
}

}  // namespace cantrip::sdl
