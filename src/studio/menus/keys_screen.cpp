#include "studio/menus/keys_screen.h"

#include <algorithm>

#include "base/concat.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

std::string spaced(std::string name) {
  std::replace(name.begin(), name.end(), '_', ' ');
  return name;
}

}  // namespace

KeysScreen::KeysScreen(Shell& shell) : SystemScreen(shell, "keys.lua", Hotkey::help) {
  for (const auto& [trigger, action] : shell.settings().keys) {
    if (!rows_.empty() && rows_.back().action == action) {
      rows_.back().keys += concat(", ", key_name(trigger));
    } else {
      rows_.push_back({action, key_name(trigger)});
    }
  }
  // The buttons of the other players go last, since they matter least.
  std::stable_partition(rows_.begin(), rows_.end(), [](const Row& row) {
    const auto* button = std::get_if<PlayerButton>(&row.action);
    return button == nullptr || button->player == 0;
  });
  add_calls();
}

void KeysScreen::add_calls() {
  calls().add("count", [this] { return rows_.size(); });
  calls().add("row", [this](int number) -> script::PlainValues {
    if (number < 1 || number > std::ssize(rows_)) return {};
    const Row& row = rows_[number - 1];
    return {spaced(action_name(row.action)), spaced(row.keys)};
  });
}

}  // namespace cantrip::studio
