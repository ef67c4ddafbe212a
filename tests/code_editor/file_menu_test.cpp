// Making, copying and exporting carts in the window, as a user does it.

#include <doctest/doctest.h>

#include "base/text.h"
#include "code_editor/coder.h"
#include "devtools/export/executable.h"
#include "devtools/export/player.h"
#include "devtools/export/web_page.h"
#include "studio/files/demos.h"
#include "studio/library/library.h"
#include "support/golden_picture.h"

namespace cantrip::studio {
namespace {

// The rows of the file menu.
enum MenuRow {
  save_as_row = 1,
  picture_row,
  page_row,
  program_row = 5,
  new_cart_row = 7,
  discard_row = 9
};

struct Author : Coder {
  void choose(int row) {
    for (; row > 0; --row) press("down");
    press("enter");
    run(2);
  }
  void from_menu(int row) {
    press("shift+ctrl+s");
    choose(row);
  }
  void give_name(std::string_view name) {
    type(name);
    choose(0);
  }
  void open_browser() {
    shell.browse();
    run(4);
  }
  void add_line(std::string_view line) {
    press("ctrl+end", "enter");
    type(line);
  }

  bool is_asking(std::string_view title) const {
    return view().title == concat(title, " - cantrip");
  }
  bool has(const std::string& name) {
    return fs.kind(folder.path(name)) != session::FileKind::missing;
  }
  cart::CartFile read(const std::string& name) {
    Result<cart::CartFile> found = session::read_cart_file(fs, folder.path(name));
    REQUIRE(found);
    return *found;
  }
  void check_panel(const std::string& name) const {
    const Canvas canvas = view().panel.value().canvas;
    check_golden_picture(name, canvas.pixels, canvas.width);
  }
  void check_manual(const std::string& name) const {
    const Canvas canvas = view().panel.value().canvas;
    check_manual_picture(name, canvas.pixels, canvas.width);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Author, "the browser makes a cart from a template, and opens its code") {
  open_browser();
  tap("tab", "tab");
  check_golden_picture("new_shelf", view().picture);
  CHECK(view().insets.size() == 3);
  tap("enter");
  REQUIRE(is_asking("new cart"));
  check_panel("new_cart");
  give_name("My game");
  REQUIRE(view().title == "My game.p8 - editors");
  CHECK(shell.notice() == "made /home/cantrip-carts/My game/My game.p8");
  CHECK(copied() == "-- My game\n");
  CHECK(fs.list("/home/cantrip-carts/My game") == std::vector<std::string>{"My game.p8"});
  tap("ctrl+e");
  CHECK(view().is_playing);

  // A name in use is refused, and the one that is suggested is free.
  tap("ctrl+e");
  from_menu(new_cart_row);
  choose(2);
  give_name("My game");
  CHECK(is_asking("new cart"));
  check_panel("name_in_use");
  press("ctrl+a");
  give_name("jump.p8");
  CHECK(has("cantrip-carts/jump/main.lua"));
  CHECK(RecentCarts(fs, shell.data_folder()).list()->size() == 2);
}

TEST_CASE_FIXTURE(Author, "new carts go in the folder that the browser was opened on") {
  folder.write("jam/game/notes.txt", "");
  shell.browse(folder.path("jam"));
  run(4);
  tap("tab", "enter");
  choose(0);
  CHECK(has("jam/game-2/game-2.p8"));
}

TEST_CASE_FIXTURE(Author,
                  "the files start at the user's carts, unless the working directory has any") {
  const RecentCarts recent(fs, shell.data_folder());
  const auto first_folder = [&] {
    LibraryFile records(fs, "");
    return Library(platform, "", shell.carts_folder(), records, recent).folder();
  };
  CHECK(first_folder() == "/");
  folder.write("cantrip-carts/mine.p8", "");
  CHECK(first_folder() == "/home/cantrip-carts");
  folder.write("/here.p8", "");
  CHECK(first_folder() == "/");
}

TEST_CASE_FIXTURE(Author, "a demo is edited as it plays, and saved as a copy") {
  REQUIRE(shell.play_shipped("slopes.p8"));
  run(30);
  tap("ctrl+e");
  REQUIRE(view().title == "slopes.p8 - editors");
  add_line("printh'mine'");
  tap("ctrl+e");
  CHECK(terminal.output == "mine\n");
  CHECK(!has("cantrip-carts"));

  tap("ctrl+e");
  press("ctrl+s");
  REQUIRE(is_asking("save as"));
  choose(0);
  CHECK(shell.notice() == "saved as /home/cantrip-carts/slopes.p8");
  CHECK(view().title == "slopes.p8 - editors");
  const cart::CartFile copy = read("cantrip-carts/slopes.p8");
  CHECK(copy.code.find("#include cantrip/platformer.lua") != std::string::npos);
  CHECK(copy.code.find("printh'mine'") != std::string::npos);
  CHECK(copy.label);
  CHECK(fs.list(folder.path("data/drafts")).empty());

  // The game has kept its place, so its top level does not run again. Ctrl-S now needs no name.
  add_line("x=1");
  tap("ctrl+s", "ctrl+e");
  CHECK(terminal.output == "mine\n");
  CHECK(read("cantrip-carts/slopes.p8").code.find("'mine'\nx=1") != std::string::npos);
  CHECK(terminal.errors.find("cannot") == std::string::npos);
}

TEST_CASE_FIXTURE(Author, "closing on a changed demo asks for a name, and then closes") {
  REQUIRE(shell.edit_file(demo_path("wizard.p8")));
  run(2);
  add_line("x=1");
  tap("ctrl+q", "ctrl+q", "escape");
  REQUIRE(is_in_editors());
  tap("ctrl+q");
  choose(0);
  REQUIRE(is_asking("save as"));
  choose(0);
  CHECK(shell.over());
  CHECK(has("cantrip-carts/wizard.p8"));
}

TEST_CASE_FIXTURE(Author, "the file menu discards changes, once asked twice") {
  open("a=1\n");
  add_line("b=2");
  from_menu(discard_row);
  choose(0);
  CHECK(view().title == "*game.p8 - editors");
  from_menu(discard_row);
  choose(1);
  CHECK(view().title == "game.p8 - editors");
  CHECK(saved_code() == "a=1");
}

TEST_CASE_FIXTURE(Author, "a .p8.png from the browser stays as it is") {
  folder.write("downloads/.keep", "");
  REQUIRE(
      session::write_cart_file(fs, folder.path("downloads/gem.p8.png"), cart::listing_of("a=1")));
  const std::string original = file("downloads/gem.p8.png");
  shell.browse(folder.path("downloads"));
  run(4);
  check_golden_picture("pencil", view().picture);
  SUBCASE("by its key") { tap("ctrl+e"); }
  SUBCASE("by its pencil") {
    shell.controls().move_pointer(78, 62, 0, 0);
    set_button(true);
    run(3);
    set_button(false);
    run(3);
  }
  add_line("b=2");
  press("ctrl+s");
  choose(0);
  CHECK(read("downloads/gem.p8").code == "a=1\nb=2");
  CHECK(file("downloads/gem.p8.png") == original);
}

TEST_CASE_FIXTURE(Author, "saving under a name replaces nothing unasked") {
  open("a=1\n");
  folder.write("other.p8", "theirs");
  from_menu(save_as_row);
  give_name("other");
  REQUIRE(is_asking("this name is in use"));
  choose(0);
  CHECK(file("other.p8") == "theirs");
  REQUIRE(is_asking("save as"));
  choose(0);
  choose(1);
  CHECK(read("other.p8").code == "a=1");
  CHECK(view().title == "other.p8 - editors");
  CHECK(fs.list(folder.path("data/backups")).size() == 2);
}

TEST_CASE_FIXTURE(Author, "a name that cannot be used keeps the question open") {
  open("a=1\n");
  folder.write("taken.p8/notes", "");
  const std::vector<std::string> before = fs.list(folder.root);
  from_menu(save_as_row);
  for (const char* name :
       {" ", ".p8", ".hidden", "what?", "nowhere/game", "taken", "game.p8.png"}) {
    press("ctrl+a");
    give_name(name);
    CHECK_MESSAGE(is_asking("save as"), std::string(name));
  }
  CHECK(fs.list(folder.root) == before);
  press("ctrl+a");
  give_name(" ~/taken.p8/Café.P8 ");
  CHECK(has("taken.p8/Café.P8"));
}

TEST_CASE_FIXTURE(Author, "a copy has the included code in it, and leaves the old files alone") {
  folder.write("main.lua", "b=2 -- é\n");
  open("a=1\n#include main.lua\n");
  press("ctrl+tab");
  add_line("c=3");
  from_menu(save_as_row);
  give_name("copy");
  CHECK(file("copy.p8").ends_with("__lua__\na=1\nb=2 -- é\n\nc=3\n"));
  CHECK(file("main.lua") == "b=2 -- é\n");
  tap("ctrl+q");
  CHECK(shell.over());
}

TEST_CASE_FIXTURE(Author, "exports hold the cart as it is in the editors, saved or not") {
  folder.write("main.lua", "b=2\n");
  open("#include main.lua\n");
  add_line("c=3");
  SUBCASE("from the art editors") { tap("ctrl+1"); }
  SUBCASE("from the code editor") {}
  press("shift+ctrl+s");
  run(2);
  check_manual("file-menu");
  choose(picture_row);
  choose(0);
  REQUIRE(is_asking("exported"));
  check_panel("exported");
  CHECK(read("game.p8.png").code == "b=2\n\nc=3");
  choose(0);

  const std::string player = concat("\177ELF", devtools::game_summary);
  folder.write("/bin/cantrip", player);
  from_menu(program_row);
  choose(0);
  REQUIRE(is_asking("exported"));
  CHECK(file("game").starts_with(player));
  CHECK(devtools::has_game(file("game")));
  CHECK(file("game").find("c=3") != std::string::npos);
  CHECK(file("main.lua") == "b=2\n");
}

TEST_CASE_FIXTURE(Author, "a page is exported, if this build has the web player") {
  open("a=1\n");
  add_line("typed_just_now=2");
  from_menu(page_row);
  choose(0);
  if (devtools::web_player_files().find("cantrip.wasm.gz")) {
    CHECK(is_asking("exported"));
    CHECK(fs.read("/home/game.html", 1 << 26)->find("typed_just_now") != std::string::npos);
  } else {
    CHECK(is_asking("export a web page"));
    CHECK(terminal.errors.find("no web player") != std::string::npos);
  }
}

TEST_CASE_FIXTURE(Author, "an export is of the kind that was chosen, whatever its name") {
  open("a=1\n");
  for (const char* name : {"one.png", "two.p8", "v1.2"}) {
    from_menu(picture_row);
    give_name(name);
    choose(0);
  }
  for (const char* name : {"one.p8.png", "two.p8.png", "v1.2.p8.png"}) CHECK(has(name));
  from_menu(program_row);
  give_name("three.p8");
  CHECK(is_asking("export a program"));
  CHECK(!has("three.p8"));
}

TEST_CASE_FIXTURE(Author, "broken code is not exported") {
  folder.write("main.lua", "b=2\nif b then\n");
  open("#include main.lua\n");
  from_menu(picture_row);
  choose(0);
  CHECK(is_asking("export a picture"));
  CHECK(terminal.errors.find("main.lua:") != std::string::npos);
  CHECK(!has("game.p8.png"));
}

TEST_CASE_FIXTURE(Author, "code that is too large for a picture is minified") {
  std::string code = "a=1\n";
  uint32_t noise = 1;
  for (int line = 0; line < 500; ++line) {
    code += "--";
    for (int i = 0; i < 60; ++i) {
      noise = noise * 1664525 + 1013904223;
      code += digit_character(static_cast<int>(noise >> 27));
    }
    code += '\n';
  }
  open(code);
  from_menu(picture_row);
  choose(0);
  CHECK(trim(read("game.p8.png").code) == "a=1");
}

TEST_CASE_FIXTURE(Author, "the game's picture becomes the label") {
  folder.write("game.p8", concat(header, "function _draw() cls(9) pal(9,130,1) end\n"));
  REQUIRE(shell.play_file(cart));
  run(4);
  const Picture picture = view().picture;
  tap("ctrl+7");
  CHECK(view().is_playing);
  CHECK(!read("game.p8").label);
  tap("ctrl+e");
  CHECK(view().title == "*game.p8 - editors");
  tap("ctrl+s");
  CHECK(read("game.p8").label == picture);

  desktop.window = {1280, 720};
  press("ctrl+5", "ctrl+a");
  type("function _draw() cls(3) end");
  pause();
  tap("ctrl+7", "ctrl+s");
  CHECK(read("game.p8").label.value()[0] == 3);
}

TEST_CASE_FIXTURE(Author, "unsaved work is asked about before another cart is edited") {
  open("a=1\n");
  add_line("b=2");
  REQUIRE(shell.edit_file(folder.write("other.p8", concat(header, "c=3\n"))));
  run(2);
  REQUIRE(is_asking("save first?"));
  std::string expected = "a=1";
  SUBCASE("save") {
    choose(0);
    expected += "\nb=2";
  }
  SUBCASE("discard") { choose(1); }
  CHECK(view().title == "other.p8 - editors");
  CHECK(read("game.p8").code == expected);
  CHECK(fs.list(folder.path("data/drafts")).empty());
}

TEST_CASE_FIXTURE(Author, "a question is answered by the mouse or a controller, in any window") {
  open("a=1\n");
  desktop.window = {128, 128};
  press("shift+ctrl+s");
  check_panel("small_file_menu");
  click({40, 57});
  CHECK(is_asking("save as"));
  shell.controls().set_controller_button(0, parse_controller_button("b")->code, true);
  run(3);
  CHECK(is_in_editors());
}

}  // namespace cantrip::studio
