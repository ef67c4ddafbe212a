#include "studio/menus/slots_screen.h"

#include "session/format_text.h"
#include "studio/shell.h"

namespace cantrip::studio {

SlotsScreen::SlotsScreen(Shell& shell, GameScreen& game)
    : SystemScreen(shell, "slots.lua", Hotkey::slots), game_(game) {
  for (int number = 1; number <= StateSlots::count; ++number) slots_[number - 1] = look_at(number);
}

SlotsScreen::Slot SlotsScreen::look_at(int number) const {
  if (!game_.slots().is_used(number)) return {};
  const Result<StateSlots::Preview> preview = game_.slots().preview(number);
  if (!preview) return {true, displayable(preview.error().message)};
  const int64_t seconds = preview->seconds_played;
  return {true, format_text("played for {}:{:02}", seconds / 60, seconds % 60),
          std::make_shared<Picture>(preview->picture)};
}

PlainValues SlotsScreen::answer(const Request& request) {
  if (request.is("slots")) return {to_lua(StateSlots::count), to_lua(game_.current_slot())};
  const int number = request.number(0);
  if (number < 1 || number > StateSlots::count) return {};
  Slot& slot = slots_[number - 1];
  if (request.is("slot")) return {slot.used, slot.note};
  if (request.is("show_thumbnail")) return show(slot.thumbnail, request);
  if (request.is("save") && game_.save(number)) slot = look_at(number);
  if (request.is("load") && game_.load(number)) shell().close_top();
  return {};
}

}  // namespace cantrip::studio
