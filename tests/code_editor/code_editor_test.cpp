#include "code_editor/coder.h"

using namespace cantrip;
using namespace cantrip::studio;

namespace {

constexpr std::string_view small_game = R"(-- hero
x,y=60,60

-- keeps a number on the screen
function wrap(n)
 return n%128
end

function _update()
 if (btn(➡️)) x=wrap(x+1)
end
-->8
-- drawing
function _draw()
 cls(1)
 print("hello",x,y,7)
end
)";

std::string counter(int step) {
  return concat(Coder::show, "n=0\nfunction _update()\n if (btnp(5)) n+=", step,
                "\nend\nfunction _draw() show(n) end\n");
}

// Returns where a column of a row of the code is drawn, in a cart of under 100 lines.
Point cell(int column, int row) { return {13 + 4 * column, 22 + 7 * row}; }

}  // namespace

TEST_CASE("typed code is indented, and Shift types glyphs except within a name") {
  Coder coder;
  coder.open("");
  coder.type("function f()");
  coder.press("enter");
  coder.type("if btn(L) then");
  coder.press("shift+enter");
  coder.type("a=_ENV");
  coder.press("ctrl+end", "enter");
  coder.type("end");
  CHECK(coder.saved_code() == "function f()\n if btn(⬅️) then\n  a=_ENV\n end\nend");
}

TEST_CASE("lines are commented, indented and duplicated, and each is one step of undo") {
  Coder coder;
  coder.open("a=1\nb=2\nc=3\n");
  coder.press("shift+down", "shift+down", "tab");
  CHECK(coder.saved_code() == " a=1\n b=2\nc=3");
  coder.press("ctrl+b");
  CHECK(coder.saved_code() == " -- a=1\n -- b=2\nc=3");
  coder.press("ctrl+z", "ctrl+z", "ctrl+end", "ctrl+d");
  CHECK(coder.saved_code() == "a=1\nb=2\nc=3\nc=3");
}

TEST_CASE("the mouse selects, and the clipboard is the desktop's") {
  Coder coder;
  coder.open("first=1\nsecond=2\n");
  coder.point_at(cell(2, 0));
  coder.set_button(true);
  coder.point_at(cell(3, 1));
  coder.run(1);
  coder.set_button(false);
  CHECK(coder.copied() == "rst=1\nsec");
  coder.pause();
  coder.pause();
  coder.click(cell(2, 1));
  coder.click(cell(2, 1));
  CHECK(coder.copied() == "second");
  coder.desktop.text = "a=0\r\nb";
  coder.press("ctrl+v");
  CHECK(coder.saved_code() == "first=1\na=0\nb=2");
}

TEST_CASE("finding, replacing and going to a definition cross tabs and included files") {
  Coder coder;
  coder.folder.write("lib.lua", "function hurt() hp-=1 end\r\n");
  coder.open("#include lib.lua\nhp=3\n-->8\nhurt()\nprint(hp)\n");
  coder.press("ctrl+l");
  coder.type("7");
  coder.press("enter");
  CHECK(coder.copied() == "hurt()\n");
  coder.press("f12", "end");
  CHECK(coder.copied() == "function hurt() hp-=1 end\n");
  coder.press("shift+f12");
  CHECK(coder.copied() == "hurt()\n");

  coder.press("ctrl+h");
  coder.type("hp");
  coder.press("tab");
  coder.type("life");
  coder.press("ctrl+enter", "escape");
  CHECK(coder.saved_code() == "#include lib.lua\nlife=3\n-->8\nhurt()\nprint(life)");
  CHECK(coder.file("lib.lua") == "function hurt() life-=1 end\r\n");
}

TEST_CASE("the next warning is the one after the cursor") {
  Coder coder;
  coder.open("print(one)\n\nprint(two)\n");
  coder.press("down", "f4");
  CHECK(coder.copied() == "print(two)\n");
  coder.press("f4");
  CHECK(coder.copied() == "print(one)\n");
}

TEST_CASE("the code is understood straight after it is saved under another name") {
  Coder coder;
  coder.open("a=1\nfunction hurt() end\n");
  REQUIRE(coder.shell.save_edited_as(coder.folder.path("copy.p8")));
  coder.press("ctrl+o", "enter");
  CHECK(coder.copied() == "function hurt() end\n");
}

TEST_CASE("a cart that only includes its code opens on that code") {
  Coder coder;
  coder.folder.write("main.lua", "a=1\n");
  coder.open("-- title\n#include main.lua\n");
  CHECK(coder.copied() == "a=1\n");
}

TEST_CASE("a name is completed, and a function is picked from the list") {
  Coder coder;
  coder.open(small_game);
  coder.press("ctrl+o");
  coder.type("dra");
  coder.press("enter", "end", "enter");
  coder.type("rectf");
  coder.pause();
  coder.press("tab");
  CHECK(coder.copied() == " rectfill\n");
}

TEST_CASE("another program's change is merged with what has been typed") {
  Coder coder;
  coder.open("a=1\nb=2\nc=3\n");
  coder.type("z");
  coder.folder.write("game.p8", concat(Coder::header, "a=1\nb=2\nc=30\n"));
  coder.run(30);
  CHECK(coder.saved_code() == "za=1\nb=2\nc=30");
}

TEST_CASE("closing from the code editor asks first") {
  Coder coder;
  coder.open("a=1\n");
  coder.type("z");
  coder.press("ctrl+q", "escape");
  REQUIRE(!coder.shell.over());
  coder.press("ctrl+q", "enter");
  CHECK(coder.shell.over());
  CHECK(coder.file("game.p8").ends_with("za=1\n"));
}

TEST_CASE("the game goes on where it was with unsaved code, and Ctrl-R restarts it") {
  Coder coder;
  coder.open(counter(1));
  coder.tap("ctrl+e", "x", "x");
  REQUIRE(coder.shown() == 2);
  coder.tap("ctrl+e");
  coder.press("down", "down", "down", "end");
  coder.type("0");
  coder.tap("ctrl+e", "x");
  CHECK(coder.shown() == 12);
  coder.tap("ctrl+e", "ctrl+r", "x");
  CHECK(coder.shown() == 10);
  CHECK(coder.file("game.p8") == concat(Coder::header, counter(1)));
}

TEST_CASE("the game beside the code shows a change, and the real one keeps its place") {
  Coder coder;
  coder.desktop.window = {1280, 720};
  coder.open(counter(1));
  coder.tap("ctrl+e", "x", "ctrl+e");
  REQUIRE(coder.view().panel.value().screen);
  CHECK(coder.shown() == 1);
  coder.press("down", "down", "end");
  coder.type(" n=77");
  coder.pause();
  CHECK(coder.shown() == 77);
  coder.press("ctrl+z");
  coder.tap("ctrl+e");
  CHECK(coder.shown() == 1);
}

TEST_CASE("an error opens the code at its line, and the fix lets the game go on") {
  Coder coder;
  coder.open(
      concat(counter(1), "-->8\nfunction _update()\n if (btnp(5)) n+=1\n if (n==2) nope()\nend\n"));
  coder.tap("ctrl+e", "x", "x");
  REQUIRE(coder.is_in_editors());
  coder.run(30);
  CHECK(coder.copied() == " if (n==2) nope()\n");
  coder.press("ctrl+x");
  coder.tap("ctrl+e", "x");
  CHECK(coder.shown() == 3);
}

TEST_CASE("code that does not compile keeps its writer at the line") {
  Coder coder;
  coder.open("a=1\nb==2\n");
  coder.tap("ctrl+1", "ctrl+e");
  CHECK(coder.is_in_editors());
  CHECK(coder.copied() == "b==2\n");
}

TEST_CASE("the code editor's golden pictures") {
  Coder coder;
  coder.desktop.window = {1280, 720};
  coder.open(small_game);
  coder.pause();
  coder.check_panel("code");
  coder.press("ctrl+end", "up", "end", "enter");
  coder.type("spr(1,wr");
  coder.pause();
  coder.check_panel("code_completion");
  coder.press("tab");
  coder.type("(x),");
  coder.pause();
  coder.check_panel("code_signature");
  coder.press("home", "ctrl+u");
  coder.check_panel("code_help");
  coder.desktop.window = {256, 256};
  coder.press("escape", "ctrl+f");
  coder.type("wrap");
  coder.check_panel("code_small");
}

TEST_CASE("the manual's picture of the code editor") {
  Coder coder;
  coder.desktop.window = {1280, 720};
  coder.cart = coder.folder.write("wizard.p8", Coder::demo());
  coder.open_cart();
  coder.press("ctrl+o");
  coder.type("_upd");
  coder.press("enter");
  coder.run(60);
  coder.check_manual_window("code-editor");
}
