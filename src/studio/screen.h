#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "base/result.h"
#include "studio/input/input_mapper.h"
#include "studio/view.h"

namespace cantrip::studio {

// Something that fills the window: a game, the browser, the state slots. Screens lie in a stack,
// and only the top one is called; the others stand still.
class Screen {
 public:
  virtual ~Screen() = default;

  // Advances a sixtieth of a second. Returns its sound, which lasts until the next call, or none.
  virtual std::span<const int16_t> step(const Activity& activity) = 0;
  virtual void draw(View& view) const = 0;

  // Each returns whether the screen has handled the event. If it has not, the shell handles it.
  virtual bool handle(Hotkey /*hotkey*/) { return false; }
  virtual bool take_dropped_file(const std::string& /*path*/) { return false; }

  // Returns whether keys such as Backspace are wanted as typing rather than as hotkeys.
  virtual bool reads_keyboard() const { return false; }

  // This is called when another screen is about to cover this one.
  virtual void suspend() {}
  // This is the last call that a screen gets. It reports any failure, and also returns it for the
  // exit status.
  virtual Status finish() { return {}; }
};

}  // namespace cantrip::studio
