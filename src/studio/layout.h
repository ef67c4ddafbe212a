#pragma once

#include <optional>

#include "studio/canvas.h"
#include "studio/view.h"

namespace cantrip::studio {

// The rows of a panel are a pixel further apart than a cart's, which makes code easier to read.
inline constexpr int row_height = 7;

// Returns how many window pixels go to one of a panel. `text_size` is the user's choice, or 0.
int panel_scale(Size window, int text_size);

// Each takes a place for the game from `area`, which is in pixels of a panel, and returns it in
// those of the window. The first does so only if that leaves the text enough columns, and then sets
// `column` to the strip that it took, at whose top the game is.
std::optional<Viewport> cut_game_beside(Rect& area, int scale, Rect& column);
Viewport cut_game_above(Rect& area, int scale);
// Does likewise for the game and a list, whose area it sets `list` to.
Viewport cut_game_and_list(Rect& area, int scale, Rect& list);

// Returns the pixels of a panel that the game covers.
Rect panel_area_of(const Viewport& game, int scale);

}  // namespace cantrip::studio
