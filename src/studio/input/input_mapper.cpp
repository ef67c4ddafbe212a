#include "studio/input/input_mapper.h"

#include <algorithm>
#include <utility>

namespace cantrip::studio {
namespace {

// An axis counts as pressed beyond the first of these, out of 32767, and as released below the
// second. The gap keeps a stick that rests near the threshold from chattering.
constexpr int axis_press = 14000;
constexpr int axis_release = 11000;

void add(Activity& activity, const Action& action) {
  if (const auto* press = std::get_if<PlayerButton>(&action)) {
    activity.input.buttons[press->player] |= console::bit(press->button);
  } else {
    activity.held_hotkeys.set(static_cast<size_t>(std::get<Hotkey>(action)));
  }
}

}  // namespace

bool is_function_key(Trigger key) { return key.code >= scancode::f1 && key.code <= scancode::f12; }

bool could_be_typing(Trigger key) {
  return !key.ctrl && !key.alt && !is_function_key(key) && key.code != scancode::escape;
}

uint8_t any_players_buttons(const console::Input& input) {
  uint8_t held = 0;
  for (const uint8_t buttons : input.buttons) held |= buttons;
  return held;
}

void InputMapper::rebind(Bindings keys, Bindings controller) {
  keys_ = std::move(keys);
  controller_ = std::move(controller);
  ignore_held();
}

void InputMapper::press_key(const KeyPress& press) {
  was_controller_last_ = false;
  const int code = press.key.code;
  if (code >= static_cast<int>(held_keys_.size())) return;
  note_keystroke(press);
  const std::optional<Hotkey> hotkey = hotkey_for(press);
  if (!hotkey || hotkey == Hotkey::paste) type_for(press);
  if (press.repeat) {
    if (hotkey == Hotkey::step) next_.hotkeys.push_back(*hotkey);
    return;
  }
  held_keys_.set(code);
  next_.input.keys |= held_keys_;  // a modifier may be let go before the step
  if (hotkey) return hold({keyboard, code, *hotkey});
  for (const auto& [trigger, action] : keys_) {
    const bool matches = trigger == Trigger{code} || trigger == press.key;
    if (matches && std::holds_alternative<PlayerButton>(action)) hold({keyboard, code, action});
  }
}

void InputMapper::note_keystroke(const KeyPress& press) {
  // A key that has been held since an earlier screen must not type into this one.
  drops_text_ = press.repeat && !held_keys_[press.key.code];
  if (drops_text_) return;
  Trigger key = press.key;
  if (key.ctrl || key.alt) key.code = press.lettered_code;
  if (key.code == scancode::keypad_enter) key.code = scancode::enter;
  next_.keystrokes.push_back(
      {key, held_keys_[scancode::left_shift] || held_keys_[scancode::right_shift]});
  // Some systems send a digit's text even with Ctrl. Windows sends Ctrl and Alt for AltGr.
  drops_text_ = key.ctrl && !key.alt;
}

void InputMapper::release_key(int code) {
  drops_text_ = false;
  if (code >= static_cast<int>(held_keys_.size())) return;
  held_keys_.reset(code);
  release(keyboard, code);
}

// Returns the hotkey that a key press stands for. A key that is also bound to a game button is no
// hotkey.
std::optional<Hotkey> InputMapper::hotkey_for(const KeyPress& press) const {
  if (typing_ && could_be_typing(press.key)) return std::nullopt;
  Trigger pressed = press.key;
  if (pressed.ctrl || pressed.alt) pressed.code = press.lettered_code;
  std::optional<Hotkey> hotkey;
  for (const auto& [trigger, action] : keys_) {
    if (trigger != pressed) continue;
    if (std::holds_alternative<PlayerButton>(action)) return std::nullopt;
    hotkey = std::get<Hotkey>(action);
  }
  return hotkey;
}

// Types the character of a key for which the system sends no text, such as Enter or Ctrl with a
// letter.
void InputMapper::type_for(const KeyPress& press) {
  const int code = press.lettered_code;
  std::string& typed = next_.input.typed;
  if (code == scancode::enter || code == scancode::keypad_enter) typed += '\r';
  if (code == scancode::backspace) typed += '\b';
  if (code == scancode::tab && !press.key.alt) typed += '\t';
  if (press.key.ctrl && !press.key.alt && code >= scancode::a && code <= scancode::z) {
    typed += static_cast<char>(first_ctrl_letter + code - scancode::a);
  }
}

void InputMapper::type(std::string_view utf8) {
  next_.input.type(utf8);
  if (!drops_text_) next_.keystrokes.push_back({.text = std::string(utf8)});
}

void InputMapper::set_action(const Action& action, bool down) {
  constexpr int touch_screen = keyboard - 1;
  std::erase_if(held_, [&](const Held& held) {
    return held.device == touch_screen && held.action == action;
  });
  if (down) hold({touch_screen, 0, action});
}

void InputMapper::set_controller_button(int player, int button, bool down) {
  if (held_controller_buttons_[player][button] == down) return;
  held_controller_buttons_[player][button] = down;
  if (!down) return release(player, button);
  was_controller_last_ = true;
  next_.controller_presses.push_back(button);
  for (auto [trigger, action] : controller_) {
    if (trigger.code != button) continue;
    if (auto* press = std::get_if<PlayerButton>(&action)) {
      press->player = (press->player + player) % console::player_count;
    }
    hold({player, button, action});
  }
}

void InputMapper::set_controller_axis(int player, int axis, int position) {
  int button = first_axis_button + 2 * axis;
  for (const int reach : {-position, position}) {
    const int threshold = held_controller_buttons_[player][button] ? axis_release : axis_press;
    set_controller_button(player, button++, reach > threshold);
  }
}

void InputMapper::unplug_controller(int player) {
  held_controller_buttons_[player].reset();
  std::erase_if(held_, [&](const Held& held) { return held.device == player; });
}

void InputMapper::move_pointer(int x, int y, int host_dx, int host_dy) {
  next_.input.mouse_x = x;
  next_.input.mouse_y = y;
  next_.input.mouse_dx += host_dx;
  next_.input.mouse_dy += host_dy;
}

void InputMapper::set_mouse_button(uint8_t mask, bool down) {
  held_mouse_buttons_ =
      static_cast<uint8_t>(down ? held_mouse_buttons_ | mask : held_mouse_buttons_ & ~mask);
  if (clicks_.size() == max_waiting_clicks) clicks_.pop_front();
  clicks_.push_back({next_.input.mouse_x, next_.input.mouse_y, next_.pointer, held_mouse_buttons_});
}

void InputMapper::ignore_held() {
  held_.clear();
  held_keys_.reset();
  held_mouse_buttons_ = 0;
  clicks_.clear();
}

Activity InputMapper::take() {
  Activity activity = std::exchange(next_, {});
  next_.input.mouse_x = activity.input.mouse_x;
  next_.input.mouse_y = activity.input.mouse_y;
  next_.pointer = activity.pointer;
  for (const Held& held : held_) add(activity, held.action);
  for (const auto& buttons : held_controller_buttons_) activity.held_controller_buttons |= buttons;
  activity.input.keys |= held_keys_;
  activity.input.mouse_buttons = held_mouse_buttons_;
  if (!clicks_.empty()) {
    activity.input.mouse_x = clicks_.front().x;
    activity.input.mouse_y = clicks_.front().y;
    activity.pointer = clicks_.front().in_window;
    activity.input.mouse_buttons = clicks_.front().buttons;
    clicks_.pop_front();
  }
  return activity;
}

void InputMapper::hold(const Held& held) {
  held_.push_back(held);
  add(next_, held.action);
  if (const auto* hotkey = std::get_if<Hotkey>(&held.action)) next_.hotkeys.push_back(*hotkey);
}

void InputMapper::release(int device, int code) {
  std::erase_if(held_,
                [&](const Held& held) { return held.device == device && held.code == code; });
}

}  // namespace cantrip::studio
