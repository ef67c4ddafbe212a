#include "studio/menus/slots_screen.h"

#include "session/format_text.h"
#include "studio/shell.h"

namespace cantrip::studio {

SlotsScreen::SlotsScreen(Shell& shell, GameScreen& game)
    : SystemScreen(shell, "slots.lua", Hotkey::slots), game_(game) {
  for (int number = 1; number <= StateSlots::count; ++number) slots_[number - 1] = look_at(number);
  add_calls();
}

SlotsScreen::Slot SlotsScreen::look_at(int number) const {
  if (!game_.slots().is_used(number)) return {};
  const Result<StateSlots::Preview> preview = game_.slots().preview(number);
  if (!preview) return {true, displayable(preview.error().message)};
  const int64_t seconds = preview->seconds_played;
  return {true, session::format_text("played for {}:{:02}", seconds / 60, seconds % 60),
          std::make_shared<Picture>(preview->picture)};
}

// The program asks only about the slots that "slots" has told it of.
void SlotsScreen::add_calls() {
  calls().add("slots",
              [this] { return script::plain_values(StateSlots::count, game_.current_slot()); });
  calls().add("slot", [this](int number) {
    const Slot& slot = slots_.at(number - 1);
    return script::plain_values(slot.used, slot.note);
  });
  calls().add("show_thumbnail", [this](int number, int x, int y, int size) {
    return show(slots_.at(number - 1).thumbnail, x, y, size);
  });
  calls().add("save", [this](int number) {
    if (game_.save(number)) slots_.at(number - 1) = look_at(number);
  });
  calls().add("load", [this](int number) {
    if (game_.load(number)) shell().close_top();
  });
}

}  // namespace cantrip::studio
