#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "studio/menus/menu_input.h"
#include "studio/menus/system_screen.h"

namespace cantrip::studio {

// The settings, each of which takes effect and is written as it is changed. Its program is
// runtime/system/settings.lua.
class SettingsScreen final : public SystemScreen {
 public:
  explicit SettingsScreen(Shell& shell);

  std::span<const int16_t> step(const Activity& activity) override;
  void draw(View& view) const override;
  bool handle(Hotkey hotkey) override;

 private:
  struct Option {
    std::string name;
    std::string value;
    std::string note;
    std::function<void(int direction)> change;
  };

  // The screen is waiting for the key or button to bind.
  struct Capture {
    InputDevice device = InputDevice::keyboard;
    Action action;
    bool adds = false;  // if not, it replaces the action's others
    int steps_left = 0;
  };

  std::vector<Option> options() const;
  void add_calls();
  std::optional<Trigger> captured(const Activity& activity) const;

  MenuInput input_;
  std::optional<Capture> capture_;
};

}  // namespace cantrip::studio
