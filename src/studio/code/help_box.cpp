#include "studio/code/help_box.h"

#include <vector>

#include "base/font.h"
#include "studio/layout.h"
#include "studio/overlay.h"

namespace cantrip::studio {

void HelpBox::run(Widgets& widgets, Rect& area) {
  constexpr int widest = 66 * glyph_width;
  constexpr int padding = 3;
  constexpr int gap = 2;
  constexpr int picture_side = 32;
  const int width = std::min(area.width - 2, widest);
  const int text_width = width - 2 * padding - (help_.picture ? picture_side + padding : 0);

  struct Row {
    std::string glyphs;
    int y;
    paint::Color color;
  };
  std::vector<Row> rows;
  int height = padding;
  const auto add = [&](const std::string& text, paint::Color color) {
    for (std::string& glyphs : wrap(text, area.height / row_height, text_width)) {
      rows.push_back({std::move(glyphs), height, color});
      height += row_height;
    }
    if (!text.empty()) height += gap;
  };
  add(help_.code, paint::lime);
  for (const std::string& paragraph : help_.paragraphs) add(paragraph, paint::white);
  add(help_.example, paint::peach);
  height = std::max(height - 1, help_.picture ? picture_side + 2 * padding : 0);

  const int below = word_y_ + row_height;
  const int y = below + height <= area.bottom() ? below : std::max(word_y_ - 2 - height, area.y);
  const Rect frame{area.x + (area.width - width) / 2, y, width, height};
  const paint::Surface surface = widgets.surface().within(widgets.box(frame, paint::yellow));
  for (const Row& row : rows) {
    paint::write(surface, row.glyphs, frame.x + padding, y + row.y, row.color);
  }
  if (help_.picture) {
    const auto& [columns, lines, pixels] = *help_.picture;
    const int zoom = std::max(picture_side / std::max({columns, lines, 1}), 1);
    const Rect place{frame.right() - padding - picture_side, y + padding, picture_side,
                     picture_side};
    for (int i = 0; i < columns * lines; ++i) {
      paint::fill_rect(surface.within(place),
                       {place.x + i % columns * zoom, place.y + i / columns * zoom, zoom, zoom},
                       static_cast<paint::Color>(pixels[i]));
    }
  }
  if (widgets.mouse().clicks > 0) close();
}

}  // namespace cantrip::studio
