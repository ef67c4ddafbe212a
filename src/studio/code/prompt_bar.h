#pragma once

#include <algorithm>
#include <utility>

#include "studio/code/dialog.h"
#include "studio/game/prompt_panel.h"
#include "studio/layout.h"

namespace cantrip::studio {

// The game's own prompt, below the code. The editor closes it before the game goes away.
class PromptBar final : public Dialog {
 public:
  explicit PromptBar(PromptPanel& prompt) : prompt_(prompt) {}

  void handle(const Keystroke& stroke) override { prompt_.press(stroke); }
  void run(Widgets& widgets, Rect& area) override {
    Rect strip = area.cut_bottom(std::max(area.height * 2 / 5, 3 * row_height));
    if (strip.contains(widgets.mouse().at)) prompt_.scroll(std::exchange(widgets.mouse().wheel, 0));
    paint::fill_rect(widgets.surface(), strip, paint::black);
    paint::fill_rect(widgets.surface(), strip.cut_top(1), paint::sky);
    prompt_.paint_lines(widgets.surface(), strip);
  }
  bool is_bar() const override { return true; }

 private:
  PromptPanel& prompt_;
};

}  // namespace cantrip::studio
