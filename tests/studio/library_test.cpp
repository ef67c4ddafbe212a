#include <doctest/doctest.h>

#include "cart/cart_file.h"
#include "devtools/export/zip.h"
#include "studio/library/index_file.h"
#include "studio/test_library.h"

namespace cantrip::studio {

TEST_CASE("a title and an author are found in the ways that people write them") {
  const auto credits = [](std::string_view code) {
    CartInfo info = unread_cart("/a/15133.p8.png");
    describe_cart(info, cart::listing_of(code));
    return info.title + '|' + info.author;
  };
  CHECK(credits("-- ~Climb~\n-- ann + bo\nx=1") == "climb|ann + bo");
  CHECK(credits("\n--------\n--== dig ==--\n-- version 2\n-- by cy\n") == "dig|cy");
  CHECK(credits("--[[\n fly\n by di ]]\n-- the ship") == "fly|di");
  CHECK(credits("// hop, by ed\n// the frog") == "hop|ed");
  CHECK(credits("x=1 -- no title") == "15133|");
  CHECK(credits("-->8\n-- the second tab") == "15133|");
}

TEST_CASE_FIXTURE(TestLibrary,
                  "typing searches titles, authors and file names, and starts nothing") {
  add_games({"apple pie", "pear", "zap"});
  add("games/deep/down/77.p8", "-- plum\n-- by zed");
  browse();
  CHECK(titles() == Titles{"apple pie", "pear", "zap"});
  tap("right", "right");
  type("pe");
  CHECK(!is_in_game());
  CHECK(titles().front() == "pear");
  tap("backspace", "backspace");
  CHECK(selection().title == "pear");
  type("zed plu");
  CHECK(titles() == Titles{"plum"});
  tap("escape");
  type("8998");
  tap("enter");
  CHECK(view().title == "8998 - cantrip");
}

TEST_CASE_FIXTURE(TestLibrary, "a controller searches, pages, and jumps by letter") {
  Titles names;
  for (int i = 0; i < 60; ++i) names.push_back(concat(static_cast<char>('a' + i / 10 * 2), i % 10));
  add_games(names);
  browse();
  push("right_shoulder");
  CHECK(selection().title == "c5");
  push("right_trigger");
  CHECK(selection().title == "e0");
  push("left_trigger", "left_trigger");
  CHECK(selection().title == "a0");
  // The menu goes to the letter f, under which there is nothing.
  push("start", "dpad_down", "dpad_down", "dpad_down", "a");
  push("dpad_right", "dpad_right", "dpad_right", "dpad_right", "dpad_right", "a");
  CHECK(selection().title == "g0");
  hold_button("dpad_down");
  run(60);
  hold_button("dpad_down", false);
  CHECK(selection().title[0] == 'k');
  // The keys on the screen type c and 2.
  push("x", "dpad_right", "dpad_right", "a", "dpad_up", "a", "start");
  CHECK(titles() == Titles{"c2"});
  push("b");
  CHECK(titles().size() == 60);
}

TEST_CASE_FIXTURE(TestLibrary, "a random pick is another cart, and never a broken one") {
  add_games({"a", "b"});
  folder.write("games/broken.p8.png", "junk");
  browse();
  for (const char* expected : {"b", "a", "b"}) {
    push("start", "dpad_down", "dpad_down", "dpad_down", "dpad_down", "a");
    CHECK(selection().title == expected);
  }
}

TEST_CASE_FIXTURE(TestLibrary, "stars and times played are kept, and sort the library") {
  add_games({"a", "b", "c"});
  browse();
  push("dpad_right", "y", "a");
  run(125);
  push("start", "dpad_up", "a");
  REQUIRE(!is_in_game());
  CHECK(text_of("data/library.txt") ==
        "cantrip library 1\nview grid\nsort name\nfolder /home/games\nstar /home/games/8999.p8\n"
        "played 2 /home/games/8999.p8\n");
  push("start", "dpad_up", "dpad_up", "dpad_up", "dpad_up", "dpad_up", "a");
  CHECK(titles() == Titles{"c", "b", "a"});
  push("a", "b");
  CHECK(titles() == Titles{"b", "a", "c"});
  push("back", "back", "back");
  CHECK(titles() == Titles{"b"});
  push("y");
  CHECK(titles().empty());
}

TEST_CASE_FIXTURE(TestLibrary, "another window's stars stay, and a file that is not understood") {
  add_games({"a"});
  browse();
  folder.write("data/library.txt",
               "\xef\xbb\xbf"
               "cantrip library 1\r\nstar /x y.p8\r\n");
  push("y");
  CHECK(text_of("data/library.txt").ends_with("star /home/games/9000.p8\nstar /x y.p8\n"));
  for (const auto& [text, error] :
       {std::pair{"cantrip library 2\n", "library.txt:1: the change is not saved: version 2"},
        {"cantrip library 1\nplayed x /a.p8\n", "library.txt:2: the change is not saved"}}) {
    folder.write("data/library.txt", text);
    push("y");
    CHECK(text_of("data/library.txt") == text);
    CHECK(terminal.errors.find(error) != std::string::npos);
  }
}

TEST_CASE_FIXTURE(TestLibrary, "the parts of a game show as one") {
  add("games/quest.p8", "-- quest\nload('quest-main') -- load('other')");
  add("games/quest-main.p8", "for i=1,2 do reload(0,f(0,1),9,'qlevel'..i) end load'#q_end'");
  add("games/qlevel1.p8", "");
  add("games/QLevel2.p8", "");
  add("data/carts/q_end-3.p8", "");
  add("games/ring.p8", "next={'ring_two.p8'} load(next[1])");
  add("games/ring_two.p8", "load('ring')");
  add("games/other.p8", "print('quest')");
  browse();
  CHECK(titles() == Titles{"other", "quest", "ring"});
  CHECK(lists().entries()[2].parts == 4);
  type("qlevel");
  CHECK(titles() == Titles{"qlevel1", "qlevel2"});
  tap("escape");
  push("start", "dpad_up", "dpad_up", "dpad_up", "dpad_up", "a");
  CHECK(titles().size() == 7);
}

TEST_CASE_FIXTURE(TestLibrary, "a web export is listed once and plays, and other pages are not") {
  const std::string rom =
      *cart::encode_cart_file("", cart::listing_of("-- webbed\ncls(3)"), cart::CartFormat::rom);
  std::string script = "var _cartname=[`a.p8`,`b.p8`];var _cartdat=[";
  for (const char byte : rom + rom) script += concat(static_cast<uint8_t>(byte), ',');
  folder.write("games/web.js", script + "];");
  folder.write("games/index.html", "<script src=\"web.js\"></script>");
  folder.write("games/notes.html", "<p>no game");
  folder.write("games/photos.zip", "junk");
  browse();
  REQUIRE(titles() == Titles{"webbed"});
  CHECK(lists().selection()->parts == 1);
  tap("enter");
  CHECK(view().picture[0] == 3);
}

TEST_CASE_FIXTURE(TestLibrary, "a zip or a web export that is cut off is marked, if it is a game") {
  const auto add_cut_zip = [this](const std::string& path, const std::string& member) {
    const std::string zip = devtools::make_zip({{"notes.txt", "a.p8"}, {member, "cls()"}});
    folder.write(path, zip.substr(0, zip.size() - 30));
  };
  add_cut_zip("games/carts.zip", "game/a.p8");
  add_cut_zip("games/photos.zip", "a.png");
  folder.write("games/web.js", "var _cartname=[`a.p8`];var _cartdat=[0,0,");
  folder.write("games/other.js", "var list=[0,0,");
  browse();
  CHECK(titles() == Titles{"carts", "web"});
  for (const ListEntry& entry : lists().entries()) {
    if (entry.kind != ListEntry::Kind::cart) continue;
    CHECK(entry.info->problem.find("cut off") != std::string::npos);
  }
}

TEST_CASE_FIXTURE(TestLibrary, "a cart with no label is run for its picture, and writes nothing") {
  add("games/a.p8",
      "cartdata'a' dset(0,1) cstore() printh('x') printh('x','log')\n"
      "function _draw() cls() if (t()>1) circfill(64,64,20,9)\nend");
  add("games/b.p8", "while true do end");
  folder.write("games/c.p8.png", "junk");
  browse();
  REQUIRE(view().insets.size() == 1);
  CHECK((*view().insets[0].picture)[64 * screen_size + 64] == 9);
  CHECK(!lists().entries().back().info->problem.empty());
  CHECK(fs.list(folder.path("data")) == Titles{"cache", "library.txt", "settings.txt"});
  CHECK(terminal.output + terminal.errors == "");
}

TEST_CASE_FIXTURE(TestLibrary, "the index saves reading carts, and may be damaged or deleted") {
  add_games({"a", "b"});
  browse();
  const std::string index = text_of("data/cache/library.index");
  const auto first_title = [this] {
    Indexer indexer(platform, folder.path("data"));
    indexer.start({.roots = {folder.path("games")}, .folder = "/"});
    return indexer.advance(false)->carts.front().info->title;
  };
  CartInfos carts = decode_index(index);
  CartInfo retitled = *carts.at(0);
  retitled.title = "0 from the index";
  carts[0] = std::make_shared<CartInfo>(retitled);
  folder.write("data/cache/library.index", encode_index(carts));
  CHECK(first_title() == retitled.title);
  add("games/8999.p8", "-- 1 edited");
  CHECK(first_title() == "1 edited");
  fs.remove(folder.path("games/8999.p8"));
  CHECK(first_title() == "a");

  for (size_t size = 0; size < index.size(); ++size) {
    CHECK(decode_index(index.substr(0, size)).empty());
  }
  fs.remove(folder.path("data/cache"));
  CHECK(first_title() == "a");
}

TEST_CASE_FIXTURE(TestLibrary, "the library has downloads, and folders that were opened before") {
  add("data/carts/got-1.p8", "-- got");
  add("old/sub/kept.p8", "");
  folder.write("data/library.txt", "cantrip library 1\nfolder /home/old\nfolder /unplugged\n");
  browse("");
  CHECK(titles() == Titles{"got", "kept"});
}

TEST_CASE_FIXTURE(TestLibrary,
                  "PICO-8's carts, favourites and saves are offered, and not changed") {
  const std::string home = ".lexaloffle/pico-8/";
  const std::string save = "0007" + std::string(508, '0');
  add(home + "bbs/carts/gem-2.p8", "-- gem\ncartdata'gem' pset(0,64,dget(0)) dset(0,1)");
  add(home + "bbs/1/15133.p8", "-- climb");
  add("elsewhere/mine.p8", "");
  folder.write(home + "config.txt", "// root_path no\nroot_path /home/elsewhere/ // a comment\n");
  folder.write(home + "favourites.txt", "|gem-2     |gem     |1794 |ann   |      |gem\n");
  folder.write(home + "cdata/gem.p8d.txt", save);
  folder.write(home + "cdata/other.p8d.txt", save);
  const int64_t last_write = fs.stamp(folder.path(home + "cdata/other.p8d.txt")).time;
  browse("");
  CHECK(titles() == Titles{"climb", "gem", "mine"});
  push("back");
  REQUIRE(titles() == Titles{"gem"});
  push("a");
  REQUIRE(view().title == "a save from pico-8 - cantrip");
  push("a");
  CHECK(shown() == 7);
  push("guide", "y");
  CHECK(titles().empty());
  push("start", "dpad_up", "dpad_up", "dpad_up", "a");
  CHECK(text_of("data/cdata/other.p8d.txt") == save);
  CHECK(text_of("data/cdata/gem.p8d.txt").starts_with("0001"));
  for (const char* name : {"favourites.txt", "cdata/gem.p8d.txt"}) {
    CHECK(fs.stamp(folder.path(home + name)).time < last_write);
  }
}

}  // namespace cantrip::studio
