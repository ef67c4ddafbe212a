#include "studio/layout.h"

#include <algorithm>

#include "base/font.h"

namespace cantrip::studio {
namespace {

int divide_up(int number, int by) { return (number + by - 1) / by; }

}  // namespace

// A window of 720 rows gets 3, and one of 1080 gets 4. A panel is never smaller than the console's
// screen.
int panel_scale(Size window, int text_size) {
  const int side = std::min(window.width, window.height);
  const int wanted = text_size > 0 ? text_size : std::max(2, (side + 200) / 300);
  return std::clamp(wanted, 1, std::max(1, side / screen_size));
}

std::optional<Viewport> cut_game_beside(Rect& area, int scale, Rect& column) {
  constexpr int least_text_width = 52 * glyph_width;
  const int room =
      std::min({area.width - least_text_width - 1, area.width * 9 / 20, area.height}) * scale;
  const int size = room - room % screen_size;
  // A game with pixels of under half the text's is too small to be of use.
  if (size < screen_size * divide_up(scale, 2) || (size == screen_size && scale > 1)) {
    return std::nullopt;
  }
  column = area.cut_right(divide_up(size, scale));
  area.cut_right(1);
  return Viewport{column.x * scale, column.y * scale, size};
}

Viewport cut_game_above(Rect& area, int scale) {
  const Viewport fitted = Viewport::fit(area.width * scale, area.height * scale * 3 / 5, true);
  const Rect strip = area.cut_top(divide_up(fitted.size, scale));
  return {strip.x * scale + fitted.x, strip.y * scale, fitted.size};
}

Viewport cut_game_and_list(Rect& area, int scale, Rect& list) {
  const bool is_beside = cut_game_beside(area, scale, list).has_value();
  if (!is_beside) {
    // The code keeps most of the height, unless the game would then be under its own size.
    list = area.cut_bottom(std::max(area.height * 2 / 5, divide_up(screen_size, scale) + 1));
    list.cut_top(1);
  }
  const int width = is_beside ? list.width : list.width / 2;
  const int height = is_beside ? list.height * 3 / 5 : list.height;
  const Viewport fitted = Viewport::fit(width * scale, height * scale, true);
  const int size = divide_up(fitted.size, scale);
  const Rect strip = is_beside ? list.cut_top(size + 1) : list.cut_left(size + 1);
  return {strip.x * scale + (is_beside ? fitted.x : 0), strip.y * scale, fitted.size};
}

Rect panel_area_of(const Viewport& game, int scale) {
  const int size = divide_up(game.size, scale);
  return {game.x / scale, game.y / scale, size, size};
}

}  // namespace cantrip::studio
