#include "studio/menus/slots_screen.h"

#include "session/format_text.h"
#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {

SlotsScreen::SlotsScreen(Shell& shell, GameScreen& game)
    : SystemScreen(shell, "slots.lua", Hotkey::slots), game_(game) {
  look_at_all();
  add_calls();
}

void SlotsScreen::look_at_all() {
  for (int number = 1; number <= StateSlots::count; ++number) slots_[number - 1] = look_at(number);
}

SlotsScreen::Slot SlotsScreen::look_at(int number) const {
  if (!game_.slots().is_used(number)) return {};
  const FileDate date = FileDate::of(shell().platform(), game_.slots().file_time(number));
  const Result<std::string> state = game_.slots().read(number);
  const Result<StateSlots::Preview> preview = state ? game_.slots().preview(*state) : state.error();
  if (!preview) return {true, displayable(preview.error().message), date};
  return {true, session::format_text("played for {}", duration_text(preview->seconds_played)), date,
          std::make_shared<Picture>(preview->picture)};
}

// The program asks only about the slots that "slots" has told it of.
void SlotsScreen::add_calls() {
  calls().add("slots",
              [this] { return script::plain_values(StateSlots::count, game_.current_slot()); });
  calls().add("slot", [this](int number) {
    const Slot& slot = slots_.at(number - 1);
    return script::plain_values(slot.used, slot.note, slot.date.short_day, slot.date.day,
                                slot.date.time);
  });
  calls().add("show_thumbnail", [this](int number, int x, int y, int size) {
    return show(slots_.at(number - 1).thumbnail, x, y, size);
  });
  calls().add("save", [this](int number) {
    if (game_.save(number)) slots_.at(number - 1) = look_at(number);
  });
  calls().add("ways_back",
              [this] { return script::plain_values(game_.next_undo(), game_.can_go_on()); });
  calls().add("undo", [this] {
    if (game_.undo()) return shell().close_top();
    look_at_all();
  });
  calls().add("go_on", [this] {
    if (game_.go_on()) shell().close_top();
  });
  calls().add("load", [this](int number) {
    if (game_.load(number)) shell().close_top();
  });
}

}  // namespace cantrip::studio
