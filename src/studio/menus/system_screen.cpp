#include "studio/menus/system_screen.h"

#include "studio/built_in.h"
#include "studio/overlay.h"
#include "studio/shell.h"

namespace cantrip::studio {
namespace {

// So that each frame is drawn in its first step, together with its insets.
constexpr int system_cpu_scale = 8;

Input as_one_player(Input input) {
  uint8_t held = any_players_buttons(input);
  if ((held & bit(Button::pause)) != 0) held = (held ^ bit(Button::pause)) | bit(Button::o);
  input.buttons = {held};
  return input;
}

}  // namespace

bool Request::is(std::string_view name) const {
  const auto* first = values.empty() ? nullptr : std::get_if<std::string>(values.data());
  return first != nullptr && *first == name;
}

int Request::number(size_t index) const {
  const auto* value = index + 1 < values.size() ? std::get_if<Fixed>(&values[index + 1]) : nullptr;
  return value != nullptr ? value->to_int() : 0;
}

SystemScreen::SystemScreen(Shell& shell, const std::string& program, Hotkey own_hotkey)
    : shell_(shell), own_hotkey_(own_hotkey) {
  Result<Cart> cart = load_built_in(system_files(), program);
  if (cart) {
    console_.emplace(std::move(*cart), static_cast<Host&>(*this),
                     Settings{.cpu_scale = system_cpu_scale, .system_program = true});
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

PlainValues SystemScreen::serve(const PlainValues& values) {
  const Request request{values};
  if (request.is("can_close")) return {shell_.has_screen_below()};
  if (!request.is("close")) return answer(request);
  close();
  return {};
}

PlainValues SystemScreen::show(std::shared_ptr<const Picture> picture, const Request& request) {
  if (!picture) return {false};
  insets_.push_back({std::move(picture), request.number(1), request.number(2), request.number(3)});
  return {true};
}

}  // namespace cantrip::studio
