#pragma once

#include <deque>
#include <string>
#include <string_view>

#include "script/plain_value.h"
#include "studio/input/input_mapper.h"

namespace cantrip::studio {

// Turns keys and controllers' buttons into the commands of a menu, such as "up" and "page_down".
// The keyboard's letters type, and so cannot be a player's buttons here.
class MenuInput {
 public:
  void read(const Activity& activity, const Bindings& controller);
  void add(std::string_view command) { commands_.push_back({command}); }
  // Returns the next command's name, and for "type" its text, or nothing if there is none.
  script::PlainValues take();

 private:
  struct Command {
    std::string_view name;
    std::string text;
  };

  std::deque<Command> commands_;
  int repeating_button_ = -1;
  int steps_held_ = 0;
};

}  // namespace cantrip::studio
