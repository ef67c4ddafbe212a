#include "base/text.h"
#include "editor/desk.h"
#include "session/platform/paths.h"
#include "studio/editor/draft.h"
#include "support/disk.h"
#include "support/refusal.h"

namespace cantrip::studio {
namespace {

const std::string white_dot = "__gfx__\n000000007" + std::string(119, '0') + "\n";
const std::string sample = CANTRIP_SOURCE_DIR "/tests/editor/samples/version1.p8";

TEST_CASE_FIXTURE(Desk, "saving keeps what a text editor has saved meanwhile") {
  click(sprite_pixel(0, 0));
  const std::string code = "__lua__\nx=2 -- edited\n";
  folder.write("game.p8", cart_header + code + "__gff__\n01\n");
  ctrl('s');
  CHECK(saved_text() == cart_header + code + white_dot + "__gff__\n01\n");
  CHECK(!editor->document().unsaved());
}

TEST_CASE_FIXTURE(Desk, "art that a text editor overwrites from an old buffer can be had back") {
  const std::string old_text = saved_text();
  click(sprite_pixel(0, 0));
  ctrl('s');
  folder.write("game.p8", old_text + "y=2\n");
  wait(30);
  CHECK(pixel(8, 0) == 0);
  ctrl('z');
  ctrl('s');
  CHECK(saved_text() == old_text + "y=2\n" + white_dot);
}

TEST_CASE_FIXTURE(Desk, "another program's change to the same pixel is not saved over in silence") {
  const std::string old_text = saved_text();
  const std::string theirs = old_text + replace_all(white_dot, "7", "8");
  click(sprite_pixel(0, 0));
  folder.write("game.p8", theirs);
  SUBCASE("found while editing") { wait(30); }
  SUBCASE("found on saving") { ctrl('s'); }
  CHECK(doctest::String(notice.c_str()) == Contains("changed what you edited"));
  CHECK(saved_text() == theirs);
  ctrl('s');
  CHECK(saved_text() == old_text + white_dot);
}

TEST_CASE_FIXTURE(Desk, "a save that fails is reported, and can be tried again") {
  cart = folder.path("away/game.p8");
  REQUIRE(disk().make_folders(session::folder_of(cart)));
  open();
  click(sprite_pixel(0, 0));
  disk().remove(session::folder_of(cart));
  ctrl('s');
  CHECK(doctest::String(notice.c_str()) == Contains("away/game.p8: "));
  CHECK(editor->document().unsaved());
  REQUIRE(disk().make_folders(session::folder_of(cart)));
  ctrl('s');
  CHECK(session::read_cart_file(disk(), cart)->rom[4] == 7);
}

TEST_CASE_FIXTURE(Desk, "a file that has become unreadable is not saved over") {
  click(sprite_pixel(0, 0));
  folder.write("game.p8", std::string("\x89PNG\r\n\x1a\n"));
  editor->ask_to_close();
  wait();
  type("s");
  CHECK(!closed);
  CHECK(saved_text() == "\x89PNG\r\n\x1a\n");
  CHECK(editor->document().unsaved());
}

TEST_CASE_FIXTURE(Desk, "a cart that was deleted is saved with its code") {
  const std::string old_text = saved_text();
  click(sprite_pixel(0, 0));
  disk().remove(cart);
  wait(30);
  ctrl('s');
  CHECK(saved_text() == old_text + white_dot);
}

TEST_CASE_FIXTURE(Desk, "closing asks") {
  click(sprite_pixel(0, 0));
  wait(60);
  const std::string old_text = saved_text();
  editor->ask_to_close();
  wait();
  SUBCASE("cancel") {
    press(escape);
    CHECK(!closed);
    CHECK(editor->document().unsaved());
  }
  SUBCASE("save") {
    press(enter);
    CHECK(closed);
    CHECK(saved_text() == old_text + white_dot);
  }
  SUBCASE("discard") {
    type("d");
    CHECK(closed);
    CHECK(saved_text() == old_text);
  }
  CHECK((disk().kind(editor->document().draft()) == session::FileKind::missing) == closed);
}

TEST_CASE_FIXTURE(Desk, "work survives a crash, as do later changes to the cart") {
  click(sprite_pixel(0, 0));
  wait(60);
  editor.reset();
  folder.write("game.p8", cart_header + "__gff__\n01\n");
  open();
  CHECK(pixel(8, 0) == 7);
  CHECK(rom()[0x3000] == 1);
  CHECK(editor->document().unsaved());
  ctrl('z');
  wait(60);
  CHECK(disk().kind(editor->document().draft()) == session::FileKind::missing);
}

TEST_CASE_FIXTURE(Desk, "saved art that is overwritten has a backup, and the editors say where") {
  const std::string old_text = saved_text();
  click(sprite_pixel(0, 0));
  ctrl('s');
  folder.write("game.p8", old_text + "y=2\n");
  wait(30);
  CHECK(doctest::String(notice.c_str()) == Contains("wrote over your saved work"));
  const std::string copy = notice.substr(notice.find('\n') + 1);
  CHECK(*disk().read(copy, cart::max_cart_file_size) == old_text + white_dot);
}

TEST_CASE_FIXTURE(Desk, "a recovered draft does not cover later changes in silence") {
  const std::string old_text = saved_text();
  click(sprite_pixel(0, 0));
  wait(60);
  editor.reset();
  folder.write("game.p8", old_text + replace_all(white_dot, "7", "8"));
  open();
  CHECK(doctest::String(notice.c_str()) == Contains("over later changes"));
  CHECK(pixel(8, 0) == 7);
  ctrl('z');
  CHECK(pixel(8, 0) == 8);
}

TEST_CASE_FIXTURE(Desk, "a draft follows its cart when that moves, and goes to no other") {
  const std::string text = saved_text();
  click(sprite_pixel(0, 0));
  wait(60);
  const auto open_in = [this](const std::string& name, const std::string& content) {
    REQUIRE(disk().make_folders(folder.path(name)));
    cart = folder.write(name + "/game.p8", content);
    open();
  };
  open_in("copy", text);
  CHECK(!editor->document().unsaved());
  disk().remove(folder.path("game.p8"));
  open_in("other", text + "y=2\n");
  CHECK(!editor->document().unsaved());
  CHECK(doctest::String(notice.c_str()) == Contains("unsaved work from another cart"));
  open_in("moved", text);
  CHECK(pixel(8, 0) == 7);
  CHECK(disk().list(folder.path("data/drafts")).size() == 1);
}

TEST_CASE("two editors on one cart keep a draft each") {
  const TemporaryFolder folder;
  const auto open = [&] {
    return Document::open(real_platform(), folder.path("game.p8"), folder.path("data"));
  };
  const auto paint = [](Document& document, uint8_t color) {
    cart::Rom rom = document.rom();
    rom[0] = color;
    document.commit(rom, {});
    REQUIRE(document.update_draft());
  };
  {
    Result<Document> first = open();
    paint(*first, 1);
    Result<Document> second = open();
    CHECK(!second->unsaved());
    paint(*second, 2);
  }
  for (const int color : {1, 2}) {
    Result<Document> recovered = open();
    CHECK(recovered->rom()[0] == color);
    recovered->discard();
    REQUIRE(recovered->update_draft());
  }
  CHECK(!open()->unsaved());
}

TEST_CASE("a draft of each version is read") {
  cart::Rom expected = cart::blank_rom();
  expected[0x0004] = 0x87;
  expected[0x0005] = 0x09;
  expected[0x3001] = 1;
  for (const std::string& path : {sample, replace_all(sample, "version1", "version2")}) {
    const Result<Draft> draft = read_draft(disk(), path);
    REQUIRE(draft);
    CHECK(draft->applied_to(cart::blank_rom()) == expected);
    cart::Rom base = cart::blank_rom();
    base[0x0005] = 0x11;
    CHECK(draft->may_conflict_with(base) == (path == sample));
  }
}

TEST_CASE("a draft that is damaged or of a later version is refused, and kept") {
  const TemporaryFolder folder;
  const std::string cart = folder.path("game.p8");
  const std::string draft = claim_draft(disk(), folder.path("data"), cart)->path;
  const std::string text = *disk().read(sample, cart::max_cart_file_size);
  REQUIRE(disk().make_folders(session::folder_of(draft)));
  for (const std::string& bad :
       {replace_all(text, "version 1\n", "version 3\n"), text + "0000 4300\n", text + "0005 0004\n",
        text + "nonsense\n", cart_header, std::string()}) {
    REQUIRE(disk().replace(draft, bad));
    CHECK(refusal(Document::open(real_platform(), cart, folder.path("data"))) ==
          Contains("move the file away"));
    CHECK(disk().kind(draft) == session::FileKind::file);
  }
}

TEST_CASE_FIXTURE(Desk, "a cart that does not exist is made by saving, in any format with data") {
  for (const char* name : {"new.p8", "new.p8.png", "new.p8.rom"}) {
    cart = folder.path(name);
    open();
    CHECK(notice == concat(name, " is a new cart; ctrl+s creates it"));
    for (const int x : {0, 1}) {
      click(sprite_pixel(x, 0));
      ctrl('s');
    }
    CHECK(session::read_cart_file(disk(), cart)->rom[4] == 0x77);
  }
}

TEST_CASE("what cannot be edited is refused with the way forward") {
  const TemporaryFolder folder;
  const CartPaths lua_assets{folder.path("game.p8"), folder.write("main.lua", "x=1")};
  CHECK(refusal(Document::open(real_platform(), lua_assets, "")) == Contains("can hold sprites"));
  CHECK(refusal(Document::open(real_platform(), folder.path("game"), "")) ==
        Contains("must end in .p8"));
  CHECK(refusal(Document::open(real_platform(), folder.path("no/game.p8"), "")) ==
        Contains("no/game.p8"));
}

TEST_CASE("only the latest steps can be undone") {
  const TemporaryFolder folder;
  Result<Document> document = Document::open(real_platform(), folder.path("game.p8"), "");
  cart::Rom rom = cart::blank_rom();
  for (size_t step = 0; step <= Document::max_undo_steps; ++step) {
    rom[step] = 1;
    document->commit(rom, {});
  }
  while (document->can_undo()) document->undo();
  CHECK(document->rom()[0] == 1);
  CHECK(document->rom()[1] == 0);
}

}  // namespace
}  // namespace cantrip::studio
