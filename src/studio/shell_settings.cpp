// The parts of the shell that read the settings, change them and write them.

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "studio/menus/settings_screen.h"
#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {

PlayerSettings Shell::load_settings(const WindowOptions& window) {
  auto [settings, mistakes] = settings_file_.load();
  // Only the first errors are reported, because in a file that is not settings at all every line is
  // one.
  constexpr size_t max_errors_shown = 10;
  mistakes.resize(std::min(mistakes.size(), max_errors_shown));
  for (const Error& mistake : mistakes) platform_.terminal.report(mistake);
  if (!mistakes.empty()) notify(short_description(mistakes.front()));
  settings.volume = window.volume.value_or(settings.volume);
  settings.full_screen = window.full_screen.value_or(settings.full_screen);
  if (window.width || window.height) {
    settings.width = window.width.value_or(0);
    settings.height = window.height.value_or(0);
  }
  return settings;
}

void Shell::open_settings() { open(std::make_unique<SettingsScreen>(*this)); }

void Shell::set_volume(int percent) {
  settings_.volume = std::clamp(percent, 0, 100);
  keep_setting("volume", concat(settings_.volume));
}

void Shell::set_text_size(int size) {
  settings_.text_size = std::clamp(size, 1, max_text_size);
  keep_setting("text_size", concat(settings_.text_size));
}

void Shell::toggle_mute() {
  settings_.mute = !settings_.mute;
  keep_setting("mute", on_or_off(settings_.mute));
}

void Shell::toggle_full_screen() {
  const bool on = !desktop_.full_screen();
  desktop_.set_full_screen(on);
  keep_setting("full_screen", on_or_off(on));
}

void Shell::set_whole_pixels(bool on) {
  settings_.whole_pixels = on;
  keep_setting("whole_pixels", on_or_off(on));
}

void Shell::set_filter(Filter filter) {
  settings_.filter = filter;
  keep_setting("filter", filter_names[static_cast<size_t>(filter)]);
}

void Shell::set_fast_forward_speed(int speed) {
  settings_.fast_forward_speed = std::clamp(speed, min_fast_forward_speed, max_fast_forward_speed);
  keep_setting("fast_forward_speed", concat(settings_.fast_forward_speed));
}

void Shell::set_bindings(InputDevice device, const Bindings& bindings) {
  const bool is_keyboard = device == InputDevice::keyboard;
  const Bindings old = std::exchange(is_keyboard ? settings_.keys : settings_.controller, bindings);
  controls_.rebind(settings_.keys, settings_.controller);
  for (const Bindings* each : {&old, &bindings}) {
    for (const Binding& binding : *each) {
      const std::string text = triggers_text(device, bindings, binding.action);
      if (text == triggers_text(device, old, binding.action)) continue;
      unwritten_settings_[{is_keyboard ? "keys" : "controller", action_name(binding.action)}] =
          text;
    }
  }
  check(write_changed_settings());
}

void Shell::keep_setting(const std::string& setting, std::string_view value) {
  unwritten_settings_[{"", setting}] = value;
  check(write_changed_settings());
}

Status Shell::write_changed_settings() {
  while (!unwritten_settings_.empty()) {
    const auto& [setting, value] = *unwritten_settings_.begin();
    Status status = settings_file_.change(setting.second, value, setting.first);
    if (!status) return status;
    unwritten_settings_.erase(unwritten_settings_.begin());
  }
  return {};
}

}  // namespace cantrip::studio
