#include "studio/menus/keys_screen.h"

#include <algorithm>
#include <climits>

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
  // The buttons of the other players go last, since they matter least. Hotkeys keep their usual
  // order, even if the settings file lists only some.
  const auto rank = [](const Row& row) {
    if (const auto* hotkey = std::get_if<Hotkey>(&row.action)) return static_cast<int>(*hotkey);
    return std::get<PlayerButton>(row.action).player == 0 ? -1 : INT_MAX;
  };
  std::stable_sort(rows_.begin(), rows_.end(),
                   [&rank](const Row& a, const Row& b) { return rank(a) < rank(b); });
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
