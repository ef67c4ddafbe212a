// The pictures in docs/editors.md, which tools/update-pictures rewrites.

#include "editor/desk.h"

namespace cantrip::studio {

TEST_CASE_FIXTURE(Desk, "the manual shows the editors as they are") {
  const auto check_manual = [this](const std::string& name) {
    point({-1, -1});
    check_manual_picture("editor-" + name, editor->picture());
  };
  open_with(session::read_cart_file(disk(), concat(CANTRIP_SOURCE_DIR, "/carts/slopes.p8"))->rom);
  check_manual("sprites");
  drag(sheet_sprite(1), sheet_sprite(2));
  check_manual("sheet");
  ctrl('2');
  for (int i = 0; i < 5; ++i) press(down);
  check_manual("map");
  ctrl('3');
  type("========");
  press(tab);
  check_manual("sound");
  type("f");
  check_manual("filters");
  press(left_shift, tab);
  check_manual("overview");
  ctrl('4');
  check_manual("music");
}

}  // namespace cantrip::studio
