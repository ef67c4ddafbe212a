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
}

PlainValues KeysScreen::answer(const Request& request) {
  if (request.is("count")) return {to_lua(std::ssize(rows_))};
  const int row = request.number(0) - 1;
  if (!request.is("row") || row < 0 || row >= std::ssize(rows_)) return {};
  return {spaced(action_name(rows_[row].action)), spaced(rows_[row].keys)};
}

}  // namespace cantrip::studio
