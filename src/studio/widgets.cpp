#include "studio/widgets.h"

#include <cstdlib>
#include <utility>

#include "studio/layout.h"
#include "studio/overlay.h"

namespace cantrip::studio {

Rect Widgets::begin(const Activity& activity, Size window, int text_size) {
  constexpr int steps_for_double_click = 24;
  const int scale = panel_scale(window, text_size);
  panel_.scale = scale;
  panel_.screen.reset();
  // The canvas reaches over the window's edge, and the area stays inside it.
  panel_.canvas.reset({window.width / scale + 1, window.height / scale + 1}, paint::black);
  hint_.clear();

  const console::Input& input = activity.input;
  const bool is_down = (input.mouse_buttons & 1) != 0;
  mouse_.at = {activity.pointer.x / scale, activity.pointer.y / scale};
  mouse_.in_window = activity.pointer;
  mouse_.wheel = input.wheel;
  mouse_.shift = input.keys[scancode::left_shift] || input.keys[scancode::right_shift];
  mouse_.ctrl = input.keys[scancode::left_ctrl] || input.keys[scancode::right_ctrl] ||
                input.keys[scancode::left_gui];
  mouse_.clicks = 0;
  steps_since_click_ = std::min(steps_since_click_ + 1, steps_for_double_click);
  if (is_down && !mouse_.is_down) {
    const int distance =
        std::abs(mouse_.at.x - mouse_.pressed_at.x) + std::abs(mouse_.at.y - mouse_.pressed_at.y);
    const bool repeats = steps_since_click_ < steps_for_double_click && distance <= 2;
    mouse_.clicks = click_run_ = repeats ? click_run_ % 3 + 1 : 1;
    mouse_.pressed_at = mouse_.at;
    steps_since_click_ = 0;
  }
  mouse_.is_down = is_down;
  return {0, 0, window.width / scale, window.height / scale};
}

bool Widgets::hovers(const Rect& area, std::string_view about) {
  if (!area.contains(mouse_.at)) return false;
  hint_ = about;
  return true;
}

bool Widgets::takes_click(const Rect& area, std::string_view about) {
  return hovers(area, about) && std::exchange(mouse_.clicks, 0) > 0;
}

std::optional<Point> Widgets::pixel_of_game() const {
  if (!panel_.screen) return std::nullopt;
  const Viewport& game = *panel_.screen;
  const Point pixel{game.to_screen(mouse_.in_window.x - game.x),
                    game.to_screen(mouse_.in_window.y - game.y)};
  return Rect{0, 0, screen_size, screen_size}.contains(pixel) ? std::optional(pixel) : std::nullopt;
}

int Widgets::button_width(std::string_view label) {
  return paint::width_of(displayable(label)) + 2 * paint::margin + 1;
}

bool Widgets::button(Rect& bar, const Button& button) {
  const int width = button_width(button.label);
  const Rect area = button.is_at_right ? bar.cut_right(width) : bar.cut_left(width);
  const bool is_hovered = hovers(area, button.about);
  if (button.is_lit || is_hovered) {
    paint::fill_pill(surface(), area, button.is_lit ? paint::yellow : paint::slate);
  }
  const paint::Color ink = button.is_lit ? paint::black : is_hovered ? paint::white : button.color;
  paint::write(surface().within(area), displayable(button.label), area.x + paint::margin + 1,
               area.y + paint::margin, ink);
  return takes_click(area, button.about);
}

void Widgets::message(Rect& area, std::string_view text, paint::Color ink, paint::Color paper,
                      int max_rows) {
  const std::vector<std::string> rows = wrap(text, max_rows, area.width - 2 * paint::margin);
  if (rows.empty()) return;
  const Rect strip = area.cut_bottom(static_cast<int>(rows.size()) * row_height + paint::margin);
  paint::fill_rect(surface(), strip, paper);
  int y = strip.y + paint::margin;
  for (const std::string& row : rows) {
    paint::write(surface().within(strip), row, strip.x + paint::margin, y, ink);
    y += row_height;
  }
}

Rect Widgets::box(const Rect& area, paint::Color frame) {
  paint::fill_pill(surface(), area, frame);
  paint::fill_rect(surface(), area.inset(1), paint::navy);
  return area.inset(1);
}

}  // namespace cantrip::studio
