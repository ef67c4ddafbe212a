#include "studio/menus/settings_screen.h"

#include <algorithm>

#include "base/concat.h"
#include "base/text.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

// A capture ends by itself, since any button that could cancel it may be the one to bind.
constexpr int capture_steps = 5 * console::steps_per_second;

// A controller always works its own player's buttons, but the keyboard is shared by two.
std::vector<Action> actions_for(InputDevice device) {
  std::vector<Action> actions;
  const auto add_buttons = [&actions](int player, console::Button last) {
    for (int button = 0; button <= static_cast<int>(last); ++button) {
      actions.emplace_back(PlayerButton{player, static_cast<console::Button>(button)});
    }
  };
  add_buttons(0, console::Button::pause);
  if (device == InputDevice::keyboard) add_buttons(1, console::Button::x);
  for (size_t hotkey = 0; hotkey < hotkey_names.size(); ++hotkey) {
    actions.emplace_back(static_cast<Hotkey>(hotkey));
  }
  return actions;
}

// The program's second page has the keys, and its third the controller.
InputDevice device_on_page(int page) {
  return page == 2 ? InputDevice::keyboard : InputDevice::controller;
}

int cycled(int index, int direction, size_t count) {
  return (index + direction + static_cast<int>(count)) % static_cast<int>(count);
}

}  // namespace

SettingsScreen::SettingsScreen(Shell& shell)
    : SystemScreen(shell, "settings.lua", Hotkey::settings) {
  add_calls();
}

std::vector<SettingsScreen::Option> SettingsScreen::options() const {
  constexpr int volume_step = 10;
  constexpr std::array filter_notes = {"crisp pixels at any size", "a grid between the pixels",
                                       "scanlines and a soft glow"};
  Shell& shell = this->shell();
  const PlayerSettings& now = shell.settings();
  const auto filter = static_cast<int>(now.filter);
  return {
      {"sound", on_or_off(!now.mute), "", [&](int /*direction*/) { shell.toggle_mute(); }},
      {"volume", concat(now.volume, '%'), "",
       [&](int direction) { shell.set_volume(now.volume + direction * volume_step); }},
      {"full screen", on_or_off(shell.desktop().full_screen()), "",
       [&](int /*direction*/) { shell.toggle_full_screen(); }},
      {"scaling", now.whole_pixels ? "whole pixels" : "fill",
       now.whole_pixels ? "every pixel is one size" : "as large as the window allows",
       [&](int /*direction*/) { shell.set_whole_pixels(!now.whole_pixels); }},
      {"filter", std::string(filter_names[filter]), filter_notes[filter],
       [&shell, filter](int direction) {
         shell.set_filter(static_cast<Filter>(cycled(filter, direction, filter_names.size())));
       }},
      {"fast-forward", concat('x', now.fast_forward_speed),
       concat("while ", shell.key_for(Hotkey::fast_forward), " is held"),
       [&](int direction) { shell.set_fast_forward_speed(now.fast_forward_speed + direction); }},
  };
}

// Pages and rows are numbered from 1, and the program asks only about those that exist.
void SettingsScreen::add_calls() {
  calls().add("command", [this] { return input_.take(); });
  calls().add("uses_controller", [this] { return shell().controls().was_controller_last(); });
  calls().add("count", [this](int page) {
    return page == 1 ? options().size() : actions_for(device_on_page(page)).size();
  });
  calls().add("option", [this](int row) {
    const Option option = options().at(row - 1);
    return script::plain_values(option.name, option.value, option.note);
  });
  calls().add("change",
              [this](int row, int direction) { options().at(row - 1).change(direction); });
  calls().add("binding", [this](int page, int row) {
    const InputDevice device = device_on_page(page);
    const Action action = actions_for(device).at(row - 1);
    return script::plain_values(
        replace_all(action_name(action), "_", " "),
        replace_all(triggers_text(device, shell().settings().bindings(device), action), "_", " "));
  });
  calls().add("capture", [this](int page, int row, bool adds) {
    const InputDevice device = device_on_page(page);
    capture_ = {device, actions_for(device).at(row - 1), adds, capture_steps};
  });
  calls().add("seconds_to_press", [this] {
    return capture_ ? capture_->steps_left / console::steps_per_second + 1 : 0;
  });
  calls().add("clear", [this](int page, int row) {
    const InputDevice device = device_on_page(page);
    const Action action = actions_for(device).at(row - 1);
    if (device == InputDevice::controller && std::holds_alternative<PlayerButton>(action)) {
      return shell().notify("the menus need this button");
    }
    Bindings bindings = shell().settings().bindings(device);
    std::erase_if(bindings, [&](const Binding& binding) { return binding.action == action; });
    shell().set_bindings(device, bindings);
  });
  calls().add("reset", [this](int page) {
    const InputDevice device = device_on_page(page);
    shell().set_bindings(device, parse_settings("", "").settings.bindings(device));
  });
}

// A player's button may be Ctrl or Shift itself, while a hotkey waits for the key that goes with
// it.
std::optional<Trigger> SettingsScreen::captured(const Activity& activity) const {
  if (capture_->device == InputDevice::controller) {
    for (const int button : activity.controller_presses) {
      if (!controller_button_names[button].empty()) return Trigger{button};
    }
    return std::nullopt;
  }
  const bool is_button = std::holds_alternative<PlayerButton>(capture_->action);
  for (const Keystroke& stroke : activity.keystrokes) {
    if (!has_name(stroke.key)) continue;
    if (is_button) return Trigger{stroke.key.code};
    if (stroke.key.code < scancode::left_ctrl) return stroke.key;
  }
  return std::nullopt;
}

std::span<const int16_t> SettingsScreen::step(const Activity& activity) {
  if (!capture_) {
    input_.read(activity, shell().settings().controller);
  } else if (const std::optional<Trigger> trigger = captured(activity)) {
    const Capture capture = *std::exchange(capture_, std::nullopt);
    const Bindings& old = shell().settings().bindings(capture.device);
    const Result<Bindings> bindings = rebound(old, {*trigger, capture.action}, capture.adds);
    if (bindings) {
      shell().set_bindings(capture.device, *bindings);
    } else {
      shell().notify(bindings.error().message);
    }
  } else if (--capture_->steps_left == 0) {
    capture_.reset();
  }
  return SystemScreen::step(activity);
}

void SettingsScreen::draw(View& view) const {
  SystemScreen::draw(view);
  view.filter = shell().settings().filter;
}

bool SettingsScreen::handle(Hotkey hotkey) {
  if (capture_) {
    if (hotkey == Hotkey::escape) capture_.reset();
    return true;
  }
  if (hotkey != Hotkey::escape) return SystemScreen::handle(hotkey);
  input_.add("escape");
  return true;
}

}  // namespace cantrip::studio
