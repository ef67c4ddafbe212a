// The look of the library and of the player's other screens.

#include <doctest/doctest.h>

#include "studio/test_library.h"
#include "support/golden_picture.h"

namespace cantrip::studio {
namespace {

struct MenuViewer : TestLibrary {
  void check(const std::string& name) const {
    View shown = view();
    for (const Inset& inset : shown.insets) {
      for (int y = 0; y < inset.size; ++y) {
        for (int x = 0; x < inset.size; ++x) {
          const int from =
              y * screen_size / inset.size * screen_size + x * screen_size / inset.size;
          shown.picture[(inset.y + y) * screen_size + inset.x + x] = (*inset.picture)[from];
        }
      }
    }
    check_golden_picture(name, shown.picture);
  }
};

}  // namespace

TEST_CASE_FIXTURE(MenuViewer, "the library and the player's screens look as they should") {
  int number = 0;
  for (const char* place : {"amber", "cosmic", "frozen", "hollow", "the long way to the"}) {
    for (const char* thing : {"garden", "racer", "tower", "valley"}) {
      ++number;
      add(concat("games/", number, ".p8"),
          concat("-- ", place, ' ', thing, "\n-- by ann\ncls(", number % 5 + 1, ") circfill(64,64,",
                 20 + number, ',', number % 7 + 8, ") flip()",
                 number == 1 ? "::_::flip()goto _" : ""));
    }
  }
  folder.write("games/bad.p8.png", "junk");
  add("games/jam/a.p8", "");
  browse();
  push("dpad_right", "dpad_right", "y", "dpad_left");
  check("library_grid");
  push("start");
  check("library_menu");
  push("dpad_down", "dpad_down", "dpad_down", "dpad_down", "dpad_down", "a", "b");
  check("library_list");
  push("x", "a", "dpad_left", "a");
  check("library_search");
  push("start", "a", "back", "a", "a");
  run(120);
  push("a", "dpad_right", "a");
  run(120);
  check("slots");
  push("b", "guide", "a");
  check("go_on");
  tap("ctrl+comma");
  check("settings");
  tap("tab", "down");
  check("settings_keys");
}

}  // namespace cantrip::studio
