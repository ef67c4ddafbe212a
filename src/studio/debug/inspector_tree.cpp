#include "studio/debug/inspector_tree.h"

#include <algorithm>
#include <utility>

#include "base/font.h"
#include "session/format_text.h"
#include "studio/layout.h"
#include "studio/overlay.h"

namespace cantrip::studio {
namespace {

void run_write_buttons(Widgets& widgets, Rect& area, const StopOutline::Row& row,
                       DebugSession& session) {
  for (const debug::Direction direction :
       {debug::Direction::forwards, debug::Direction::backwards}) {
    const bool is_forwards = direction == debug::Direction::forwards;
    const Rect button = area.cut_right(row_height);
    paint::write(widgets.surface(), displayable(is_forwards ? "▶" : "◀"), button.x + 2,
                 button.y + 1, paint::yellow);
    const std::string about =
        is_forwards ? session::format_text("go on until {} is changed", row.label)
                    : session::format_text("who changed {}? go back there", row.label);
    if (widgets.takes_click(button, about)) StopOutline::find_write(row, session, direction);
  }
}

// Returns whether the row has been clicked.
bool run_row(Widgets& widgets, Rect area, const StopOutline::Row& row, DebugSession& session) {
  const bool is_hovered = area.contains(widgets.mouse().at);
  if (is_hovered || row.depth == 0) {
    paint::fill_rect(widgets.surface(), area, is_hovered ? paint::slate : paint::navy);
  }
  if (is_hovered && row.is_variable()) run_write_buttons(widgets, area, row, session);
  const paint::Surface surface = widgets.surface().within(area);
  const int y = area.y + 1;
  int x = area.x + 1 + row.depth * glyph_width;
  if (!row.path.empty()) paint::write(surface, row.is_open ? "-" : "+", x, y, paint::tan);
  x = paint::write(surface, displayable(row.label), x + glyph_width + 1, y, row.color);
  paint::write(surface, displayable(row.value), x + glyph_width, y, paint::sky);
  return widgets.takes_click(area, row.about);
}

}  // namespace

StopOutline::Requests InspectorTree::run(Widgets& widgets, Rect area, DebugSession& session) {
  outline_.update(session);
  paint::fill_rect(widgets.surface(), area, paint::black);
  const int room = area.height / row_height;
  const auto count = static_cast<int>(outline_.rows().size());
  if (area.contains(widgets.mouse().at)) {
    first_shown_ -= 3 * std::exchange(widgets.mouse().wheel, 0);
    if (session.stop() == nullptr) widgets.mouse().clicks = 0;
  }
  first_shown_ = std::clamp(first_shown_, 0, std::max(count - room, 0));
  if (count > room) {
    const Rect bar = area.cut_right(1);
    paint::fill_rect(
        widgets.surface(),
        {bar.x, bar.y + first_shown_ * bar.height / count, 1, room * bar.height / count + 1},
        paint::tan);
  }
  StopOutline::Requests requests;
  for (int index = first_shown_; index < std::min(first_shown_ + room, count); ++index) {
    const StopOutline::Row& row = outline_.rows()[index];
    if (run_row(widgets, area.cut_top(row_height), row, session)) {
      requests = outline_.choose(row, session);
    }
  }
  return requests;
}

}  // namespace cantrip::studio
