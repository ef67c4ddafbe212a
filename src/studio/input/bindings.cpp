#include "studio/input/bindings.h"

#include <algorithm>
#include <span>

#include "base/concat.h"

namespace cantrip::studio {
namespace {

constexpr auto button_names =
    std::to_array<std::string_view>({"left", "right", "up", "down", "o", "x", "pause"});

// clang-format off
constexpr auto main_key_names = std::to_array<std::string_view>({
    "", "", "", "", "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n", "o", "p",
    "q", "r", "s", "t", "u", "v", "w", "x", "y", "z", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "0", "enter", "escape", "backspace", "tab", "space", "minus", "equals", "left_bracket",
    "right_bracket", "backslash", "hash", "semicolon", "apostrophe", "backquote", "comma", "period",
    "slash", "caps_lock", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "print_screen", "scroll_lock", "pause", "insert", "home", "page_up", "delete", "end",
    "page_down", "right", "left", "down", "up", "num_lock", "keypad_divide", "keypad_multiply",
    "keypad_minus", "keypad_plus", "keypad_enter", "keypad_1", "keypad_2", "keypad_3", "keypad_4",
    "keypad_5", "keypad_6", "keypad_7", "keypad_8", "keypad_9", "keypad_0", "keypad_period",
    "less_than", "menu"});
// clang-format on
static_assert(main_key_names[scancode::f12] == "f12" && main_key_names[scancode::up] == "up" &&
              main_key_names[scancode::keypad_enter] == "keypad_enter");

constexpr int first_modifier_key = 224;
constexpr auto modifier_key_names =
    std::to_array<std::string_view>({"left_ctrl", "left_shift", "left_alt", "left_gui",
                                     "right_ctrl", "right_shift", "right_alt", "right_gui"});

std::optional<int> index_of(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (name.empty() || found == names.end()) return std::nullopt;
  return static_cast<int>(found - names.begin());
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

}  // namespace

std::optional<Action> parse_action(std::string_view name) {
  if (const auto hotkey = index_of(hotkey_names, name)) return static_cast<Hotkey>(*hotkey);
  int player = console::player_count - 1;
  while (!take_prefix(name, concat("p", player, ".")) && player > 0) --player;
  const auto button = index_of(button_names, name);
  if (!button) return std::nullopt;
  return PlayerButton{player, static_cast<console::Button>(*button)};
}

std::optional<Trigger> parse_key(std::string_view name) {
  bool alt = take_prefix(name, "alt+");
  const bool ctrl = take_prefix(name, "ctrl+");
  alt = alt || take_prefix(name, "alt+");
  if (const auto code = index_of(main_key_names, name)) return Trigger{*code, ctrl, alt};
  if (const auto index = index_of(modifier_key_names, name)) {
    return Trigger{first_modifier_key + *index, ctrl, alt};
  }
  return std::nullopt;
}

std::optional<Trigger> parse_controller_button(std::string_view name) {
  const auto code = index_of(controller_button_names, name);
  if (!code) return std::nullopt;
  return Trigger{*code};
}

std::string action_name(const Action& action) {
  const auto* press = std::get_if<PlayerButton>(&action);
  if (press == nullptr) return concat(hotkey_names[static_cast<size_t>(std::get<Hotkey>(action))]);
  return concat(press->player == 0 ? "" : concat('p', press->player, '.'),
                button_names[static_cast<size_t>(press->button)]);
}

bool has_name(Trigger key) {
  if (key.code >= first_modifier_key) {
    return key.code - first_modifier_key < std::ssize(modifier_key_names);
  }
  return key.code < std::ssize(main_key_names) && !main_key_names[key.code].empty();
}

std::string key_name(Trigger key) {
  return concat(key.ctrl ? "ctrl+" : "", key.alt ? "alt+" : "",
                key.code < first_modifier_key
                    ? main_key_names.at(key.code)
                    : modifier_key_names.at(key.code - first_modifier_key));
}

std::string triggers_text(InputDevice device, const Bindings& bindings, const Action& action) {
  std::string text;
  for (const auto& [trigger, bound] : bindings) {
    if (bound != action) continue;
    if (!text.empty()) text += ", ";
    text += device == InputDevice::keyboard ? key_name(trigger)
                                            : std::string(controller_button_names[trigger.code]);
  }
  return text.empty() ? "none" : text;
}

Result<Bindings> rebound(Bindings bindings, const Binding& added, bool adds) {
  std::vector<Action> robbed;
  std::vector<Trigger> freed;
  std::erase_if(bindings, [&](const Binding& old) {
    const bool is_taken = old.trigger == added.trigger;
    const bool is_replaced = old.action == added.action && !adds;
    if (is_taken && std::holds_alternative<PlayerButton>(old.action)) robbed.push_back(old.action);
    if (is_replaced && !is_taken) freed.push_back(old.trigger);
    return is_taken || is_replaced;
  });
  bindings.push_back(added);
  for (const Action& action : robbed) {
    const auto is_its = [&](const Binding& binding) { return binding.action == action; };
    if (std::any_of(bindings.begin(), bindings.end(), is_its)) continue;
    if (freed.empty()) {
      return Error{.message = concat("nothing would be left for ", action_name(action))};
    }
    for (const Trigger trigger : freed) bindings.push_back({trigger, action});
  }
  return bindings;
}

}  // namespace cantrip::studio
