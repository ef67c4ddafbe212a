#include "studio/dap/adapter_screen.h"

#include <utility>

#include "console/input/input_script.h"
#include "session/format_text.h"
#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {

AdapterScreen::AdapterScreen(Shell& shell, devtools::dap::Server& server)
    : shell_(shell), server_(server), host_(shell, server.launch().run.cart, [&shell] {
        shell.notify("not while an editor debugs the cart");
      }) {}

std::span<const int16_t> AdapterScreen::step(const Activity& activity) {
  constexpr int steps_when_fast = 8;
  // By the first step the window is open, so the editor can be told that the launch has worked.
  if (!std::exchange(has_launched_, true)) server_.use_window(host_);
  const console::Input& input = activity.input;
  const bool is_held = (input.mouse_buttons & 1) != 0;
  const bool is_click = !std::exchange(is_mouse_held_, is_held) && is_held;
  if (is_click && server_.debuggee() != nullptr) {
    server_.debuggee()->find_pixel(input.mouse_x, input.mouse_y);
  }
  if (server_.debuggee() != nullptr) server_.step(input);
  const bool is_fast = activity.holds(Hotkey::fast_forward);
  for (int i = 1; is_fast && i < steps_when_fast && is_playing(); ++i) {
    server_.step(console::held_part(input));
  }
  if (server_.debuggee() == nullptr) shell_.quit();
  return server_.debuggee() == nullptr || is_fast ? std::span<const int16_t>()
                                                  : server_.debuggee()->samples();
}

bool AdapterScreen::is_playing() const {
  devtools::dap::Debuggee* debuggee = server_.debuggee();
  return debuggee != nullptr &&
         debuggee->debugger().activity() == devtools::debug::Activity::playing;
}

// Nothing is drawn over a stopped screen, since any pixel of it may be the one in question.
void AdapterScreen::draw(View& view) const {
  devtools::dap::Debuggee* debuggee = server_.debuggee();
  if (debuggee == nullptr) return;
  const console::Console& console = debuggee->session().console();
  view.picture = debuggee->debugger().picture();
  view.is_playing = is_playing();
  view.title = debuggee->debugger().stop() ? session::format_text("{} (stopped in frame {})",
                                                                  host_.title(), console.frame())
                                           : host_.title();
  if (reads_keyboard()) view.pointer = console.locks_pointer() ? Pointer::locked : Pointer::hidden;
  if (const std::optional<Error> error = debuggee->watch_error()) {
    draw_error(view.picture, *error, "save again to go on");
  } else if (console.error() && !debuggee->launch().is_debugged) {
    draw_error(view.picture, *console.error(), "save a fix to go on");
  }
}

bool AdapterScreen::handle(Hotkey hotkey) {
  using devtools::debug::Direction;
  using devtools::debug::Move;
  if (hotkey == Hotkey::quit || hotkey == Hotkey::mute || hotkey == Hotkey::full_screen) {
    return false;
  }
  if (hotkey == Hotkey::paste) host_.paste();
  devtools::dap::Debuggee* debuggee = server_.debuggee();
  if (debuggee == nullptr || !debuggee->launch().is_debugged) return true;
  if (!debuggee->debugger().stop()) {
    if (hotkey == Hotkey::freeze || hotkey == Hotkey::escape) debuggee->pause();
    return true;
  }
  if (hotkey == Hotkey::rewind) debuggee->go(Move::frame, Direction::backwards);
  // Going on from an error would close the window, which is too much for a stray key.
  if (debuggee->session().console().error()) return true;
  if (hotkey == Hotkey::freeze) debuggee->go(Move::run, Direction::forwards);
  if (hotkey == Hotkey::step) debuggee->go(Move::frame, Direction::forwards);
  return true;
}

bool AdapterScreen::reads_keyboard() const {
  return is_playing() && server_.debuggee()->session().console().reads_devices();
}

Status AdapterScreen::finish() {
  if (has_launched_) server_.end_window({});
  return {};
}

}  // namespace cantrip::studio
