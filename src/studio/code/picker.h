#pragma once

#include <functional>
#include <string>
#include <vector>

#include "studio/code/dialog.h"

namespace cantrip::studio {

// A list to choose from, which typing narrows down. Text is UTF-8.
class Picker final : public Dialog {
 public:
  struct Item {
    std::string label;
    std::string note;  // at the right of the row
    std::function<void()> action;
  };

  Picker(Desktop& desktop, std::string title, std::vector<Item> items, int chosen = 0);

  void handle(const Keystroke& stroke) override;
  void run(Widgets& widgets, Rect& area) override;

 private:
  void filter();
  void choose();

  std::string title_;
  std::vector<Item> items_;
  TextField field_;
  std::vector<const Item*> matches_;
  int chosen_ = 0;
  int first_shown_ = 0;
  int rows_ = 1;
};

}  // namespace cantrip::studio
