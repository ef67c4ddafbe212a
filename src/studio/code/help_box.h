#pragma once

#include <utility>

#include "devtools/language/answers.h"
#include "studio/code/dialog.h"

namespace cantrip::studio {

// The help for a word, with the picture of a sprite or a colour if it is one. Any key closes it.
class HelpBox final : public Dialog {
 public:
  // The box keeps clear of the row at `word_y`.
  HelpBox(devtools::language::Hover help, int word_y) : help_(std::move(help)), word_y_(word_y) {}

  void handle(const Keystroke& /*stroke*/) override { close(); }
  void run(Widgets& widgets, Rect& area) override;

 private:
  devtools::language::Hover help_;
  int word_y_;
};

}  // namespace cantrip::studio
