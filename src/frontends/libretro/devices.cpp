#include "frontends/libretro/devices.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "base/picture.h"

namespace cantrip::libretro {
namespace {

struct PadButton {
  unsigned id;
  console::Button button;
};

// O is at the bottom and the top of the diamond, as in the desktop player.
constexpr std::array<PadButton, 9> pad_buttons = {{
    {RETRO_DEVICE_ID_JOYPAD_LEFT, console::Button::left},
    {RETRO_DEVICE_ID_JOYPAD_RIGHT, console::Button::right},
    {RETRO_DEVICE_ID_JOYPAD_UP, console::Button::up},
    {RETRO_DEVICE_ID_JOYPAD_DOWN, console::Button::down},
    {RETRO_DEVICE_ID_JOYPAD_B, console::Button::o},
    {RETRO_DEVICE_ID_JOYPAD_X, console::Button::o},
    {RETRO_DEVICE_ID_JOYPAD_A, console::Button::x},
    {RETRO_DEVICE_ID_JOYPAD_Y, console::Button::x},
    {RETRO_DEVICE_ID_JOYPAD_START, console::Button::pause},
}};
constexpr std::array button_names = {"Left", "Right", "Up", "Down", "O", "X", "Pause menu"};

// The left stick counts as the D-pad from half of its travel.
constexpr int stick_threshold = 0x4000;

// The first pad can stand in for a mouse.
constexpr std::array<retro_input_descriptor, 4> mouse_descriptors = {{
    {0, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_L, "Left mouse button"},
    {0, RETRO_DEVICE_JOYPAD, 0, RETRO_DEVICE_ID_JOYPAD_R, "Right mouse button"},
    {0, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_RIGHT, RETRO_DEVICE_ID_ANALOG_X, "Mouse X"},
    {0, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_RIGHT, RETRO_DEVICE_ID_ANALOG_Y, "Mouse Y"},
}};
// Tilting the stick this far moves the pointer by one unit a step. A smaller tilt is the dead zone.
constexpr int stick_notch = 4096;

// Keys that follow one another in both libretro's numbering and that of USB HID scancodes.
struct KeyRun {
  int first_key;
  int first_scancode;
  int count = 1;
};

constexpr auto key_runs = std::to_array<KeyRun>({
    {RETROK_a, 4, 26},        {RETROK_1, 30, 9},         {RETROK_0, 39},
    {RETROK_RETURN, 40},      {RETROK_ESCAPE, 41},       {RETROK_BACKSPACE, 42, 2},
    {RETROK_SPACE, 44},       {RETROK_MINUS, 45},        {RETROK_EQUALS, 46},
    {RETROK_LEFTBRACKET, 47}, {RETROK_RIGHTBRACKET, 48}, {RETROK_BACKSLASH, 49},
    {RETROK_SEMICOLON, 51},   {RETROK_QUOTE, 52},        {RETROK_BACKQUOTE, 53},
    {RETROK_COMMA, 54},       {RETROK_PERIOD, 55, 2},    {RETROK_CAPSLOCK, 57},
    {RETROK_F1, 58, 12},      {RETROK_PRINT, 70},        {RETROK_SCROLLOCK, 71},
    {RETROK_PAUSE, 72},       {RETROK_INSERT, 73, 2},    {RETROK_PAGEUP, 75},
    {RETROK_DELETE, 76},      {RETROK_END, 77},          {RETROK_PAGEDOWN, 78},
    {RETROK_RIGHT, 79, 2},    {RETROK_DOWN, 81},         {RETROK_UP, 82},
    {RETROK_NUMLOCK, 83},     {RETROK_KP_DIVIDE, 84, 5}, {RETROK_KP1, 89, 9},
    {RETROK_KP0, 98},         {RETROK_KP_PERIOD, 99},    {RETROK_OEM_102, 100},
    {RETROK_LCTRL, 224},      {RETROK_LSHIFT, 225},      {RETROK_LALT, 226},
    {RETROK_LSUPER, 227},     {RETROK_RCTRL, 228},       {RETROK_RSHIFT, 229},
    {RETROK_RALT, 230},       {RETROK_RSUPER, 231},
});

console::Button arranged(console::Button button, bool swap_o_and_x) {
  if (swap_o_and_x && button == console::Button::o) return console::Button::x;
  return swap_o_and_x && button == console::Button::x ? console::Button::o : button;
}

bool holds(unsigned pad, unsigned id) { return (pad >> id & 1) != 0; }

int16_t on_screen(int position) {
  return static_cast<int16_t>(std::clamp(position, 0, screen_size * Pointer::units_per_pixel - 1));
}

}  // namespace

Devices::Devices(const Frontend& frontend)
    : frontend_(frontend),
      has_bitmasks_(frontend.environment(RETRO_ENVIRONMENT_GET_INPUT_BITMASKS, nullptr)) {}

void Devices::arrange_buttons(bool swap_o_and_x) {
  swap_o_and_x_ = swap_o_and_x;
  descriptors_.assign(mouse_descriptors.begin(), mouse_descriptors.end());
  for (unsigned port = 0; port < console::player_count; ++port) {
    for (const auto [id, button] : pad_buttons) {
      const char* name = button_names[static_cast<size_t>(arranged(button, swap_o_and_x))];
      descriptors_.push_back({port, RETRO_DEVICE_JOYPAD, 0, id, name});
    }
    descriptors_.push_back({port, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT,
                            RETRO_DEVICE_ID_ANALOG_X, "Left and right"});
    descriptors_.push_back({port, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT,
                            RETRO_DEVICE_ID_ANALOG_Y, "Up and down"});
  }
  descriptors_.push_back({});
  frontend_.tell(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, descriptors_.data());
}

void Devices::press_key(unsigned key, uint32_t character) {
  // Front ends differ in whether they send a character with these.
  if (key == RETROK_KP_ENTER) key = RETROK_RETURN;
  if (key == RETROK_RETURN || key == RETROK_BACKSPACE || key == RETROK_TAB) {
    next_.typed += static_cast<char>(key);
  } else if (character >= ' ' && character <= '~') {
    next_.type(std::string(1, static_cast<char>(character)));
  }
}

console::Input Devices::read(bool wants_mouse) {
  frontend_.poll_input();
  console::Input input = std::exchange(next_, {});
  for (unsigned port = 0; port < console::player_count; ++port) {
    const unsigned pad = read_pad(port);
    input.buttons[port] = buttons_for(pad) | read_left_stick(port);
    if (port == 0) read_mouse(pad, wants_mouse, input);
  }
  read_keys(input);
  return input;
}

int Devices::state(unsigned device, unsigned id, unsigned index) const {
  return frontend_.input_state(0, device, index, id);
}

unsigned Devices::read_pad(unsigned port) const {
  const auto read = [&](unsigned id) {
    return static_cast<uint16_t>(frontend_.input_state(port, RETRO_DEVICE_JOYPAD, 0, id));
  };
  if (has_bitmasks_) return read(RETRO_DEVICE_ID_JOYPAD_MASK);
  unsigned pad = 0;
  for (unsigned id = 0; id <= RETRO_DEVICE_ID_JOYPAD_R; ++id) pad |= read(id) != 0 ? 1U << id : 0;
  return pad;
}

uint8_t Devices::read_left_stick(unsigned port) const {
  const auto direction = [&](unsigned axis, console::Button less, console::Button more) -> uint8_t {
    const int position =
        frontend_.input_state(port, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT, axis);
    if (std::abs(position) < stick_threshold) return 0;
    return bit(position < 0 ? less : more);
  };
  return direction(RETRO_DEVICE_ID_ANALOG_X, console::Button::left, console::Button::right) |
         direction(RETRO_DEVICE_ID_ANALOG_Y, console::Button::up, console::Button::down);
}

uint8_t Devices::buttons_for(unsigned pad) const {
  uint8_t buttons = 0;
  for (const auto [id, button] : pad_buttons) {
    if (holds(pad, id)) buttons |= console::bit(arranged(button, swap_o_and_x_));
  }
  return buttons;
}

void Devices::read_mouse(unsigned first_pad, bool with_stick, console::Input& input) {
  const auto mouse = [&](unsigned id) { return state(RETRO_DEVICE_MOUSE, id); };
  const auto stick = [&](unsigned axis) {
    if (!with_stick) return 0;
    return state(RETRO_DEVICE_ANALOG, axis, RETRO_DEVICE_INDEX_ANALOG_RIGHT) / stick_notch;
  };
  input.mouse_dx = mouse(RETRO_DEVICE_ID_MOUSE_X) + stick(RETRO_DEVICE_ID_ANALOG_X);
  input.mouse_dy = mouse(RETRO_DEVICE_ID_MOUSE_Y) + stick(RETRO_DEVICE_ID_ANALOG_Y);
  input.wheel = mouse(RETRO_DEVICE_ID_MOUSE_WHEELUP) - mouse(RETRO_DEVICE_ID_MOUSE_WHEELDOWN);

  const auto x = static_cast<int16_t>(state(RETRO_DEVICE_POINTER, RETRO_DEVICE_ID_POINTER_X));
  const auto y = static_cast<int16_t>(state(RETRO_DEVICE_POINTER, RETRO_DEVICE_ID_POINTER_Y));
  // These are what front ends give for a pointer that is absent, or outside the picture.
  const bool is_pointing = !(x == 0 && y == 0) && x != INT16_MIN && y != INT16_MIN;
  if (is_pointing && (x != pointer.absolute_x || y != pointer.absolute_y)) {
    constexpr int scale = 0x10000 / (screen_size * Pointer::units_per_pixel);
    pointer = {on_screen((x + 0x8000) / scale), on_screen((y + 0x8000) / scale), x, y};
  } else {
    pointer.x = on_screen(pointer.x + input.mouse_dx);
    pointer.y = on_screen(pointer.y + input.mouse_dy);
  }
  input.mouse_x = pointer.x / Pointer::units_per_pixel;
  input.mouse_y = pointer.y / Pointer::units_per_pixel;

  const bool right =
      mouse(RETRO_DEVICE_ID_MOUSE_RIGHT) != 0 || holds(first_pad, RETRO_DEVICE_ID_JOYPAD_R);
  const bool middle = mouse(RETRO_DEVICE_ID_MOUSE_MIDDLE) != 0;
  // Some front ends count the other buttons of a mouse as touches.
  const bool touch =
      state(RETRO_DEVICE_POINTER, RETRO_DEVICE_ID_POINTER_PRESSED) != 0 && !right && !middle;
  const bool left =
      touch || mouse(RETRO_DEVICE_ID_MOUSE_LEFT) != 0 || holds(first_pad, RETRO_DEVICE_ID_JOYPAD_L);
  input.mouse_buttons = static_cast<uint8_t>((left ? 1 : 0) | (right ? 2 : 0) | (middle ? 4 : 0));
}

void Devices::read_keys(console::Input& input) const {
  for (const KeyRun& run : key_runs) {
    for (int i = 0; i < run.count; ++i) {
      const bool is_down = state(RETRO_DEVICE_KEYBOARD, run.first_key + i) != 0;
      if (is_down) input.keys[run.first_scancode + i] = true;
    }
  }
}

}  // namespace cantrip::libretro
