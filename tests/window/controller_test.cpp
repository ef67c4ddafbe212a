// SDL's own events, from its virtual controllers, with no display.
#include <doctest/doctest.h>

#include "frontends/sdl/events.h"
#include "studio/menus/browser_screen.h"
#include "support/disk.h"
#include "support/temporary_folder.h"

using namespace cantrip;
using namespace cantrip::studio;

namespace {

sdl::Sdl sdl_without_devices() {
  SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
  SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  // Real controllers on the machine would become players too.
  SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000");
  const Result<sdl::Sdl> sdl = sdl::Sdl::load();
  REQUIRE(sdl);
  return *sdl;
}

// The library would list the carts in a real home folder.
session::Platform without_home() {
  session::Platform platform = real_platform();
  platform.home_folder.clear();
  return platform;
}

struct Couch {
  SDL_Joystick* plug() {
    SDL_Joystick* pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, first_axis_button, 0));
    REQUIRE(pad != nullptr);
    run();
    return pad;
  }

  void tap(SDL_Joystick* pad, std::initializer_list<SDL_GameControllerButton> buttons) {
    for (const SDL_GameControllerButton button : buttons) {
      for (const Uint8 state : {Uint8{SDL_PRESSED}, Uint8{SDL_RELEASED}}) {
        SDL_JoystickSetVirtualButton(pad, button, state);
        run();
      }
    }
  }

  void open_library() {
    shell.browse();
    while (shell.browser()->library.is_indexing()) run();
  }

  void run() {
    for (int step = 0; step < 4; ++step) {
      sdl::EventPump{sdl, shell, window, speaker, controllers}.run();
      shell.step();
    }
    shell.draw(view);
    window.show(view);
  }

  TemporaryFolder folder;
  session::Platform platform = without_home();
  sdl::Sdl sdl = sdl_without_devices();
  sdl::Window window{sdl};
  Shell shell{platform, window, {.data_dir = folder.path("data")}, {.width = 128}};
  Status opened = window.open(shell.settings());
  sdl::Speaker speaker{sdl};
  sdl::Controllers controllers{disk(), sdl, shell.controls(), ""};
  View view;
};

constexpr auto a = SDL_CONTROLLER_BUTTON_A;
constexpr auto b = SDL_CONTROLLER_BUTTON_B;
constexpr auto start = SDL_CONTROLLER_BUTTON_START;
constexpr auto up = SDL_CONTROLLER_BUTTON_DPAD_UP;
constexpr auto down = SDL_CONTROLLER_BUTTON_DPAD_DOWN;
constexpr auto left = SDL_CONTROLLER_BUTTON_DPAD_LEFT;
constexpr auto right = SDL_CONTROLLER_BUTTON_DPAD_RIGHT;

}  // namespace

TEST_CASE_FIXTURE(Couch, "controllers are plugged in and out during play") {
  REQUIRE(opened);
  REQUIRE(shell.play_file(
      folder.write("cart.lua", "function _draw() extcmd('set_title',''..btn()) end")));
  run();
  SDL_Joystick* first = plug();
  SDL_Joystick* second = plug();
  SDL_JoystickSetVirtualButton(first, a, SDL_PRESSED);
  SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, -30000);
  run();
  CHECK(view.title == std::to_string(0x110));

  SDL_JoystickDetachVirtual(SDL_NumJoysticks() - 2);
  run();
  CHECK(view.title == std::to_string(0x100));
  SDL_JoystickSetVirtualButton(plug(), b, SDL_PRESSED);
  run();
  CHECK(view.title == std::to_string(0x120));
}

TEST_CASE_FIXTURE(Couch, "a pad that SDL has no mapping for plays, and pedals take no player") {
  REQUIRE(shell.play_file(
      folder.write("cart.lua", "function _draw() extcmd('set_title',''..btn()) end")));
  SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 3, 0, 0);
  const int index = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_UNKNOWN, 2, 10, 1);
  REQUIRE(!SDL_IsGameController(index));
  SDL_Joystick* pad = SDL_JoystickOpen(index);
  run();
  SDL_JoystickSetVirtualButton(pad, 1, SDL_PRESSED);
  SDL_JoystickSetVirtualHat(pad, 0, SDL_HAT_UP);
  SDL_JoystickSetVirtualAxis(pad, 0, 30000);
  run();
  CHECK(view.title == std::to_string(0x26));
}

TEST_CASE_FIXTURE(Couch, "the screen saver waits only during play") {
  open_library();
  SDL_Joystick* pad = plug();
  CHECK(SDL_IsScreenSaverEnabled());
  tap(pad, {a});
  CHECK(!SDL_IsScreenSaverEnabled());
  tap(pad, {start});
  CHECK(SDL_IsScreenSaverEnabled());
}

TEST_CASE_FIXTURE(Couch, "text input is on only while a cart or the prompt wants text") {
  for (const auto& [code, wanted] : {std::pair{"function _draw() end", false},
                                     {"poke(0x5f2d,1) function _draw() end", true},
                                     {"function _update() end", false},
                                     {"stop()", true}}) {
    REQUIRE(shell.play_file(folder.write("cart.lua", code)));
    run();
    CHECK((SDL_IsTextInputActive() == SDL_TRUE) == wanted);
  }
}

TEST_CASE_FIXTURE(Couch, "a controller alone picks a cart, sets the volume, goes back and quits") {
  open_library();
  SDL_Joystick* pad = plug();
  tap(pad, {a});
  REQUIRE(view.title != "cantrip");
  tap(pad, {start, down, a, down, left});
  CHECK(shell.settings().volume == 90);
  tap(pad, {down, down, down, down, a});
  REQUIRE(view.title == "cantrip");
  tap(pad, {start, up, a});
  CHECK(shell.over());
}

TEST_CASE_FIXTURE(Couch, "a cart dropped on the window runs") {
  open_library();
  SDL_Event event{
      .drop = {.type = SDL_DROPFILE, .file = SDL_strdup(folder.write("é.lua", "").c_str())}};
  SDL_PushEvent(&event);
  run();
  CHECK(view.title == "é - cantrip");
}
