#pragma once

#include "studio/debug/stop_outline.h"
#include "studio/widgets.h"

namespace cantrip::studio {

// Draws a StopOutline in a panel, and takes the mouse.
class InspectorTree {
 public:
  StopOutline::Requests run(Widgets& widgets, Rect area, DebugSession& session);
  void refresh() { outline_.refresh(); }

 private:
  StopOutline outline_;
  int first_shown_ = 0;
};

}  // namespace cantrip::studio
