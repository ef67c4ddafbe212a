// Buttons and the pause menu.

#include "console/system.h"

namespace cantrip::natives {
namespace {

constexpr int button_cycles = 8;  // Unverified: from the PICO-8 wiki.

// btn() and btnp() differ only in which of a player's buttons count.
template <typename ButtonsOf>
Outcome read_buttons(Call& call, ButtonsOf buttons_of) {
  if (call.count() == 0) return call.results((buttons_of(0) & 0x7f) | (buttons_of(1) & 0x3f) << 8);
  call.charge(button_cycles);
  const int button = call.integer(0);
  const int player = call.integer(1);
  return call.results(button >= 0 && button < Controls::button_count && player >= 0 &&
                      player < player_count && (buttons_of(player) >> button & 1) != 0);
}

}  // namespace

Outcome api_btn(Call& call) {
  return read_buttons(call, [&](int player) { return call.machine.ram[addr::buttons + player]; });
}

Outcome api_btnp(Call& call) {
  const System& system = system_of(call);
  return read_buttons(call, [&](int player) {
    return system.controls.repeating(call.machine.ram, player, system.clock.target_rate());
  });
}

Outcome api_menuitem(Call& call) {
  PauseMenu& menu = system_of(call).menu;
  if (call.has(0) && !call.vm.number_in(call[0])) call.warn_of_type(0, "number");
  const int slot = call.has(0) ? call.integer(0) & 0xff : menu.running_item;
  if (slot < 1 || slot > PauseMenu::item_count) return call.results();

  PauseMenu::Item& item = menu.items[slot - 1];
  Value& callback = call.vm.roots[root::menu_callbacks + slot - 1];
  item.is_shown = call.has(1);
  item.label = item.is_shown ? call.text(1).substr(0, PauseMenu::longest_label) : "";
  if (call.has(0)) item.ignored_buttons = static_cast<uint8_t>(call.integer(0) >> 8);
  // An item that is only relabelled keeps its callback.
  if (call[2].is_function()) {
    callback = call[2];
  } else if (!item.is_shown) {
    callback = {};
  }
  return call.results();
}

Outcome api__menuitem(Call& call) { return api_menuitem(call); }

}  // namespace cantrip::natives
