#pragma once

#include <string>
#include <vector>

#include "studio/menus/system_screen.h"

namespace cantrip::studio {

// The list of keys. Its program is runtime/system/keys.lua.
class KeysScreen final : public SystemScreen {
 public:
  explicit KeysScreen(Shell& shell);

 private:
  struct Row {
    Action action;
    std::string keys;
  };

  void add_calls();

  std::vector<Row> rows_;
};

}  // namespace cantrip::studio
