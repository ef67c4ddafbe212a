#pragma once

#include <array>
#include <memory>
#include <string>

#include "studio/game/game_screen.h"
#include "studio/menus/system_screen.h"
#include "studio/menus/time_text.h"

namespace cantrip::studio {

// The state slots of the game beneath it. Its program is runtime/system/slots.lua.
class SlotsScreen final : public SystemScreen {
 public:
  SlotsScreen(Shell& shell, GameScreen& game);

 private:
  struct Slot {
    bool used = false;
    std::string note = "empty";
    FileDate date;
    std::shared_ptr<const Picture> thumbnail;
  };

  void add_calls();
  void look_at_all();
  Slot look_at(int number) const;

  GameScreen& game_;
  std::array<Slot, StateSlots::count> slots_;
};

}  // namespace cantrip::studio
