#include <doctest/doctest.h>

#include "session/cart_files.h"
#include "studio/editor/document.h"
#include "studio/test_player.h"

namespace cantrip::studio {

namespace {

std::string counting_by(int amount) {
  return concat("n=0 function _update() n+=", amount, " end function _draw() show(n) end");
}

struct Writer : TestPlayer {
  void enter(std::string_view line) {
    shell.controls().type(line);
    tap("enter");
  }
  void save(std::string_view code) {
    folder.write("code.lua", code);
    run(4);
  }
  void watch(std::string_view code) {
    folder.write("code.lua", code);
    play("\n#include code.lua");
    REQUIRE(shell.play({.cart = folder.path("cart.lua"), .watch = session::CodeChange::swap}));
    run(120);
  }
  // In ten frames.
  int growth() {
    const int before = shown();
    run(20);
    return shown() - before;
  }
};

}  // namespace

TEST_CASE("the prompt holds the game, steps it and lets it go on") {
  Writer writer;
  writer.play(counting_by(1));
  writer.run(1);
  writer.tap("ctrl+backquote");
  CHECK(writer.growth() == 0);
  writer.enter("n=900");
  writer.enter("step 2");
  CHECK(writer.shown() == 902);
  writer.tap("up", "enter");
  CHECK(writer.shown() == 904);
  writer.tap("escape");
  CHECK(writer.growth() == 10);
}

TEST_CASE("closing asks about saved art that a text editor overwrote during play") {
  TestPlayer player;
  const std::string old_text = "__lua__\nfunction _update() end\n";
  const std::string cart = player.folder.write("game.p8", old_text);
  {
    Result<Document> document = Document::open(player.platform, cart, player.folder.path("data"));
    cart::Rom drawn = document->rom();
    drawn[0] = 7;
    document->commit(drawn, {});
    REQUIRE(document->update_draft());
  }
  REQUIRE(player.shell.edit({.cart = cart, .data_dir = player.folder.path("data")}));
  player.run(4);
  player.tap("ctrl+s", "ctrl+e");
  REQUIRE(session::read_cart_file(player.fs, cart)->rom[0] == 7);
  player.folder.write("game.p8", old_text + "y=2\n");
  player.shell.quit();
  player.run(4);
  player.tap("enter");
  CHECK(session::read_cart_file(player.fs, cart)->rom[0] == 7);
  CHECK(session::read_cart_file(player.fs, cart)->code.ends_with("y=2"));
}

TEST_CASE("stop() and an error open the prompt, where Esc interrupts a loop") {
  for (const std::string halt : {"stop()", "nope()"}) {
    CAPTURE(halt);
    Writer writer;
    writer.play(counting_by(1) + " function _update() n+=1 if (n==3) " + halt + "\nend");
    writer.enter("while true do n=50 end");
    writer.tap("escape");
    writer.enter("resume");
    CHECK(writer.shown() > 50);
    CHECK(writer.growth() == 10);
  }
}

TEST_CASE("rewinding past a swap keeps the new code") {
  Writer writer;
  writer.watch(counting_by(1));
  writer.save(counting_by(20));
  writer.hold("f5");
  writer.run(30);
  writer.release("f5");
  writer.run(2);
  CHECK(writer.shown() < 100);
  CHECK(writer.growth() == 200);
}

TEST_CASE("what a watched cart stores in itself is not undone") {
  Writer writer;
  writer.watch("function _update() poke(0,t()) cstore(0,0,1) end function _draw() show(@0) end");
  writer.save("function _update() end function _draw() show(@0) end");
  CHECK(writer.shown() == 2);
}

TEST_CASE("keys replay, restart, and choose what a save does") {
  Writer writer;
  writer.watch("n=0 function _update() if (btnp(4)) n+=1\nend function _draw() show(n) end");
  writer.tap("z", "z");
  writer.save("n=0 function _update() if (btnp(4)) n+=10\nend function _draw() show(n) end");
  CHECK(writer.shown() == 2);
  writer.tap("ctrl+t");
  for (int tries = 0; tries < 200 && writer.shown() != 20; ++tries) writer.run(1);
  CHECK(writer.shown() == 20);
  writer.tap("ctrl+r", "z");
  CHECK(writer.shown() == 10);
  writer.tap("ctrl+w");
  writer.save("n=0 function _draw() show(n) end");
  CHECK(writer.shown() == 0);
}

}  // namespace cantrip::studio
