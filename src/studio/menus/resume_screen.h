#pragma once

#include <memory>

#include "studio/game/game_screen.h"
#include "studio/menus/system_screen.h"

namespace cantrip::studio {

// Asks whether the game beneath it is to go on from where it was left. Its program is
// runtime/system/resume.lua.
class ResumeScreen final : public SystemScreen {
 public:
  ResumeScreen(Shell& shell, GameScreen& game, const StateSlots::Preview& place, int64_t file_time);

  bool handle(Hotkey hotkey) override;

 private:
  GameScreen& game_;
};

}  // namespace cantrip::studio
