#include "studio/menus/resume_screen.h"

#include "studio/menus/time_text.h"
#include "studio/shell.h"

namespace cantrip::studio {

ResumeScreen::ResumeScreen(Shell& shell, GameScreen& game, const StateSlots::Preview& place,
                           int64_t file_time)
    : SystemScreen(shell, "resume.lua", Hotkey::go_on), game_(game) {
  calls().add("place",
              [seconds = place.seconds_played, date = FileDate::of(shell.platform(), file_time)] {
                return script::plain_values(duration_text(seconds), date.day, date.time);
              });
  calls().add("show_picture", [this, picture = std::make_shared<Picture>(place.picture)](
                                  int x, int y, int size) { show(picture, x, y, size); });
  calls().add("go_on", [this] { handle(Hotkey::go_on); });
  calls().add("leave", [this] { handle(Hotkey::escape); });
}

bool ResumeScreen::handle(Hotkey hotkey) {
  if (hotkey == Hotkey::go_on) {
    game_.go_on();
    shell().close_top();
  } else if (hotkey == Hotkey::escape || hotkey == Hotkey::browser) {
    shell().close_all();
  } else {
    return false;
  }
  return true;
}

}  // namespace cantrip::studio
