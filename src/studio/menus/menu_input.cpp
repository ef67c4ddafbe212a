#include "studio/menus/menu_input.h"

#include <algorithm>
#include <array>
#include <utility>

#include "studio/overlay.h"

namespace cantrip::studio {
namespace {

using CommandByName = std::pair<std::string_view, std::string_view>;

// clang-format off
constexpr auto key_commands = std::to_array<CommandByName>({
    {"left", "left"}, {"right", "right"}, {"up", "up"}, {"down", "down"}, {"enter", "choose"},
    {"page_up", "page_up"}, {"page_down", "page_down"}, {"home", "first"}, {"end", "last"},
    {"ctrl+left", "previous_letter"}, {"ctrl+right", "next_letter"}, {"tab", "next_tab"},
    {"backspace", "erase"}, {"ctrl+s", "star"}, {"ctrl+f", "search"}, {"menu", "menu"}});
constexpr auto spare_button_commands = std::to_array<CommandByName>({
    {"y", "star"}, {"x", "search"}, {"back", "next_tab"},
    {"left_shoulder", "page_up"}, {"right_shoulder", "page_down"},
    {"left_trigger", "previous_letter"}, {"right_trigger", "next_letter"}});
// These are in the order of console::Button.
constexpr auto player_button_commands = std::to_array<std::string_view>({
    "left", "right", "up", "down", "choose", "back", "menu"});
// clang-format on

std::string_view command_for_key(const Keystroke& stroke) {
  if (stroke.is("tab") && stroke.shift) return "previous_tab";
  for (const auto& [key, command] : key_commands) {
    if (stroke.is(key)) return command;
  }
  return {};
}

// The first button that is bound to a player's button always works as that. Any other may have a
// use of its own in menus.
std::string_view command_for_button(int button, const Bindings& controller) {
  std::string_view bound;
  for (const Binding& binding : controller) {
    const auto* press = std::get_if<PlayerButton>(&binding.action);
    if (binding.trigger.code != button || press == nullptr) continue;
    bound = player_button_commands[static_cast<size_t>(press->button)];
    const auto does_same = [&](const Binding& other) { return other.action == binding.action; };
    if (*std::find_if(controller.begin(), controller.end(), does_same) == binding) return bound;
  }
  for (const auto& [name, command] : spare_button_commands) {
    if (name == controller_button_names[button]) return command;
  }
  return bound;
}

bool repeats_when_held(std::string_view command) {
  return command == "left" || command == "right" || command.ends_with("up") ||
         command.ends_with("down") || command.ends_with("letter");
}

}  // namespace

void MenuInput::read(const Activity& activity, const Bindings& controller) {
  for (const Keystroke& stroke : activity.keystrokes) {
    if (!stroke.text.empty()) commands_.push_back({"type", displayable(stroke.text)});
    if (const std::string_view command = command_for_key(stroke); !command.empty()) add(command);
  }
  for (const int button : activity.controller_presses) {
    const std::string_view command = command_for_button(button, controller);
    if (!command.empty()) add(command);
    repeating_button_ = repeats_when_held(command) ? button : -1;
    steps_held_ = 0;
  }
  if (repeating_button_ < 0 || !activity.held_controller_buttons[repeating_button_]) {
    repeating_button_ = -1;
    return;
  }
  // A held button repeats after a third of a second, and faster after a second and a half.
  constexpr int first_repeat = 20;
  constexpr int speeds_up = 90;
  ++steps_held_;
  if (steps_held_ >= first_repeat && steps_held_ % (steps_held_ < speeds_up ? 5 : 2) == 0) {
    add(command_for_button(repeating_button_, controller));
  }
}

script::PlainValues MenuInput::take() {
  if (commands_.empty()) return {};
  const Command command = std::move(commands_.front());
  commands_.pop_front();
  return {std::string(command.name), command.text};
}

}  // namespace cantrip::studio
