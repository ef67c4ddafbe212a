#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/result.h"
#include "console/input/input.h"

namespace cantrip::studio {

// The hotkeys, each by its name in the settings file.
#define CANTRIP_HOTKEYS(X) \
  X(help)                  \
  X(save_state)            \
  X(slots)                 \
  X(load_state)            \
  X(undo)                  \
  X(go_on)                 \
  X(rewind)                \
  X(freeze)                \
  X(step)                  \
  X(fast_forward)          \
  X(screenshot)            \
  X(label)                 \
  X(start_gif)             \
  X(save_gif)              \
  X(browser)               \
  X(settings)              \
  X(edit)                  \
  X(escape)                \
  X(prompt)                \
  X(restart)               \
  X(replay)                \
  X(reload_mode)           \
  X(paste)                 \
  X(mute)                  \
  X(meter)                 \
  X(full_screen)           \
  X(quit)

enum class Hotkey {
#define X(name) name,
  CANTRIP_HOTKEYS(X)
#undef X
};

inline constexpr std::array hotkey_names = {
#define X(name) std::string_view{#name},
    CANTRIP_HOTKEYS(X)
#undef X
};

struct PlayerButton {
  int player = 0;
  console::Button button = console::Button::left;

  bool operator==(const PlayerButton&) const = default;
};

// An action is what a key or a controller's button does.
using Action = std::variant<PlayerButton, Hotkey>;

// Keys are numbered by their position on the keyboard, as USB HID and SDL number them.
namespace scancode {
inline constexpr int a = 4, z = 29, enter = 40, escape = 41, backspace = 42, tab = 43, f1 = 58,
                     f12 = 69, home = 74, page_up = 75, forward_delete = 76, end = 77,
                     page_down = 78, right = 79, left = 80, down = 81, up = 82, keypad_enter = 88,
                     left_ctrl = 224, left_shift = 225, left_gui = 227, right_ctrl = 228,
                     right_shift = 229;
}

// A key with its modifiers, or one of `controller_button_names`. Shift is no modifier, because it
// is one of the second player's buttons.
struct Trigger {
  int code = 0;
  bool ctrl = false;
  bool alt = false;

  bool operator==(const Trigger&) const = default;
};

struct Binding {
  Trigger trigger;
  Action action;

  bool operator==(const Binding&) const = default;
};
using Bindings = std::vector<Binding>;

// These are SDL's controller buttons in its order, followed by a button for each direction of each
// axis.
// clang-format off
inline constexpr auto controller_button_names = std::to_array<std::string_view>({
    "a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick",
    "left_shoulder", "right_shoulder", "dpad_up", "dpad_down", "dpad_left", "dpad_right",
    "stick_left", "stick_right", "stick_up", "stick_down",
    "stick2_left", "stick2_right", "stick2_up", "stick2_down",
    "", "left_trigger", "", "right_trigger"});
// clang-format on
inline constexpr int first_axis_button = 15;

// Names are in lower case, as in "p1.left", "ctrl+r" and "dpad_up".
std::optional<Action> parse_action(std::string_view name);
std::optional<Trigger> parse_key(std::string_view name);
std::optional<Trigger> parse_controller_button(std::string_view name);
std::string action_name(const Action& action);
bool has_name(Trigger key);
// The key must have a name.
std::string key_name(Trigger key);

enum class InputDevice { keyboard, controller };

// Returns an action's keys or buttons as the settings file lists them: "z, c", or "none".
std::string triggers_text(InputDevice device, const Bindings& bindings, const Action& action);
// Returns the bindings with a new one, which `adds` to its action's others or replaces them. The
// trigger is taken from any other action. A player's button that is left with none gets the
// replaced ones, and if there are none the change is refused.
Result<Bindings> rebound(Bindings bindings, const Binding& added, bool adds);

}  // namespace cantrip::studio
