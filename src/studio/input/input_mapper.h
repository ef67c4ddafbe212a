#pragma once

#include <array>
#include <bitset>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "base/picture.h"
#include "console/input/input.h"
#include "studio/canvas.h"
#include "studio/input/bindings.h"

namespace cantrip::studio {

// A press or a repeat of a key, or else some text. Editors need the two in their order.
struct Keystroke {
  Trigger key;  // with Ctrl or Alt, a letter goes by what is printed on it
  bool shift = false;
  std::string text;  // UTF-8

  // Returns whether this is the key with a name such as "ctrl+z", with or without Shift.
  bool is(std::string_view name) const { return text.empty() && parse_key(name) == key; }
};

// What the user is doing during one step.
struct Activity {
  console::Input input;
  std::vector<Hotkey> hotkeys;  // given since the last step
  std::bitset<hotkey_names.size()> held_hotkeys;
  std::vector<Keystroke> keystrokes;
  // These are the buttons of any controller, whatever they are bound to.
  std::vector<int> controller_presses;
  std::bitset<controller_button_names.size()> held_controller_buttons;
  // In window pixels. It is outside the window until the mouse has moved.
  Point pointer{-screen_size, -screen_size};

  bool holds(Hotkey hotkey) const { return held_hotkeys[static_cast<size_t>(hotkey)]; }
};

bool is_function_key(Trigger key);
bool could_be_typing(Trigger key);
uint8_t any_players_buttons(const console::Input& input);

// Unverified: Ctrl with a letter types a kana, and this is the one for A.
inline constexpr int first_ctrl_letter = 192;

struct KeyPress {
  Trigger key;
  // The scancode that this key's letter has on an American keyboard, or the key's own if it has no
  // letter. Game buttons go by a key's position, but ctrl+q goes by what is printed on it.
  int lettered_code = key.code;
  bool repeat = false;
};

// Turns the events of keyboard, mouse and controllers into each step's Activity. Whatever is
// pressed and released between two steps counts as held during the second. Each press and release
// of a mouse button gets a step of its own, with the pointer where it happened.
class InputMapper {
 public:
  InputMapper(Bindings keys, Bindings controller)
      : keys_(std::move(keys)), controller_(std::move(controller)) {}

  void rebind(Bindings keys, Bindings controller);
  // Returns whether a controller was used more lately than the keyboard, for hints to go by.
  bool was_controller_last() const { return was_controller_last_; }

  // While `typing` is on, keys that type text are not treated as hotkeys.
  void set_typing(bool typing) { typing_ = typing; }

  void press_key(const KeyPress& press);
  void release_key(int code);
  void type(std::string_view utf8);

  // This is for a button on a touch screen.
  void set_action(const Action& action, bool down);

  void set_controller_button(int player, int button, bool down);
  void set_controller_axis(int player, int axis, int position);
  void unplug_controller(int player);

  // The first takes a pixel of the console's screen, and the second one of the window.
  void move_pointer(int x, int y, int host_dx, int host_dy);
  void move_pointer_in_window(Point point) { next_.pointer = point; }
  void set_mouse_button(uint8_t mask, bool down);
  void turn_wheel(int notches) { next_.input.wheel += notches; }

  // Ignores every held key and button until it is pressed again, so that the press that leaves one
  // screen does not reach the next.
  void ignore_held();

  Activity take();

 private:
  static constexpr int keyboard = -1;

  struct Held {
    int device = keyboard;  // or the player whose controller it is
    int code = 0;
    Action action;
  };

  static constexpr size_t max_waiting_clicks = 16;
  struct Click {
    int x = 0;
    int y = 0;
    Point in_window;
    uint8_t buttons = 0;  // held from then on
  };

  std::optional<Hotkey> hotkey_for(const KeyPress& press) const;
  void type_for(const KeyPress& press);
  void note_keystroke(const KeyPress& press);
  void hold(const Held& held);
  void release(int device, int code);

  Bindings keys_;
  Bindings controller_;
  bool typing_ = false;
  bool was_controller_last_ = false;
  bool drops_text_ = false;  // any text of the key last pressed is no keystroke

  std::vector<Held> held_;
  std::bitset<256> held_keys_;
  std::array<std::bitset<controller_button_names.size()>, console::player_count>
      held_controller_buttons_;
  uint8_t held_mouse_buttons_ = 0;
  std::deque<Click> clicks_;
  Activity next_;  // all that has been pressed since the last step
};

}  // namespace cantrip::studio
