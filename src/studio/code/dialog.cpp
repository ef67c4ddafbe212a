#include "studio/code/dialog.h"

#include "studio/code/characters.h"
#include "studio/layout.h"
#include "studio/overlay.h"

namespace cantrip::studio {

TextField::TextField(Desktop& desktop, const std::string& text) : text_(text), keys_(desktop) {
  text_.select({0, text_.size()});
}

void TextField::handle(const Keystroke& stroke) {
  keys_.handle(stroke, text_, {0, text_.line_count() - 1});
  // Of pasted lines only the first is kept.
  text_.replace(text_.line_end(0), text_.size(), "");
}

bool TextField::run(Widgets& widgets, Rect area, std::string_view label, bool has_focus) const {
  const Rect caption = area.cut_left(Widgets::button_width(label));
  const int y = area.y + paint::margin;
  paint::write(widgets.surface(), displayable(label), caption.x + paint::margin, y, paint::grey);
  area = area.inset(1);
  const paint::Surface surface = widgets.surface().within(area);
  paint::fill_rect(surface, area, paint::black);

  const Selection selection = text_.selection();
  const int cursor = x_of(text_, selection.cursor);
  int x = area.x + paint::margin - std::max(0, cursor + 2 * paint::margin - area.width);
  if (has_focus) {
    const int left = x_of(text_, selection.begin());
    const int width = x_of(text_, selection.end()) - left;
    paint::fill_rect(surface, {x + left - 1, area.y, width, row_height}, paint::cobalt);
    paint::fill_rect(surface, {x + cursor - 1, area.y, 1, row_height}, paint::yellow);
  }
  for (std::string_view rest = text(); !rest.empty();) {
    const Character character = first_character(rest);
    paint::write(surface, {&character.glyph, 1}, x, y, paint::white);
    x += character.width;
    rest.remove_prefix(character.length);
  }
  return widgets.takes_click(area);
}

void QuestionBar::handle(const Keystroke& stroke) {
  if (!stroke.is("enter")) return field_.handle(stroke);
  close();
  answer_(field_.text());
}

void QuestionBar::run(Widgets& widgets, Rect& area) {
  const Rect bar = area.cut_top(Widgets::bar_height);
  paint::fill_rect(widgets.surface(), bar, paint::navy);
  field_.run(widgets, bar, label_, true);
}

}  // namespace cantrip::studio
