#include "studio/menus/system_screen.h"

#include "studio/built_in.h"
#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

// System programs get enough CPU to draw each frame in its first step, together with its insets.
constexpr int system_cpu_scale = 8;

console::Input as_one_player(console::Input input) {
  uint8_t held = any_players_buttons(input);
  if ((held & console::bit(console::Button::pause)) != 0) {
    held = (held ^ console::bit(console::Button::pause)) | console::bit(console::Button::o);
  }
  input.buttons = {held};
  return input;
}

}  // namespace

SystemScreen::SystemScreen(Shell& shell, const std::string& program, Hotkey own_hotkey)
    : shell_(shell), own_hotkey_(own_hotkey) {
  calls_.add("can_close", [this] { return shell_.has_screen_below(); });
  calls_.add("close", [this] { close(); });
  Result<cart::Cart> cart = cart::load_built_in(system_files(), program);
  if (cart) {
    console_.emplace(std::move(*cart), static_cast<console::Host&>(*this),
                     console::Settings{.cpu_scale = system_cpu_scale, .system_program = true});
  } else {
    shell_.platform().terminal.report(error_.emplace(cart.error()));
  }
}

std::span<const int16_t> SystemScreen::step(const Activity& activity) {
  if (error_) return {};
  if (console_->between_frames()) insets_.clear();
  console_->step(as_one_player(activity.input));
  if (console_->error()) shell_.platform().terminal.report(error_.emplace(*console_->error()));
  return console_->samples();
}

void SystemScreen::draw(View& view) const {
  if (error_) return draw_error(view.picture, *error_, "this is a fault in cantrip");
  view.picture = console_->picture();
  view.insets = insets_;
}

bool SystemScreen::handle(Hotkey hotkey) {
  if (hotkey != own_hotkey_ && hotkey != Hotkey::escape) return false;
  close();
  return true;
}

void SystemScreen::close() {
  if (shell_.has_screen_below()) shell_.close_top();
}

bool SystemScreen::show(std::shared_ptr<const Picture> picture, int x, int y, int size) {
  if (!picture) return false;
  insets_.push_back({std::move(picture), x, y, size});
  return true;
}

}  // namespace cantrip::studio
