#include <random>

#include "base/p8scii.h"
#include "base/text.h"
#include "editor/desk.h"
#include "studio/editor/line_diff.h"
#include "support/refusal.h"

namespace cantrip::studio {
namespace {

// The editors on a cart whose code is edited as the code editor would.
struct CodeDesk : Desk {
  void open_on(const std::string& name, const std::string& bytes) {
    cart = folder.write(name, bytes);
    open();
  }
  Document& document() { return editor->document(); }
  TextDocument& code(size_t file = 0) { return document().code_files().at(file)->text(); }
  void edit(std::string_view old, std::string_view with, size_t file = 0) {
    code(file).assign(replace_all(code(file).text(), old, with));
    document().update_includes();
  }
  void wait_unseen() {
    for (int step = 0; step < 60; ++step) editor->step_unseen();
  }
  std::string bytes_of(const std::string& name) { return *disk().read(folder.path(name), 1 << 20); }
  cart::Cart edited_cart() {
    Result<cart::Cart> loaded =
        session::read_cart(document().edited_files(), document().cart_path());
    REQUIRE_MESSAGE(loaded, loaded.error().describe());
    return *loaded;
  }
  doctest::String told() const { return notice.c_str(); }
};

std::string as_utf16(std::u16string_view text, bool is_big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\ufeff" + std::u16string(text)) {
    bytes += static_cast<char>(is_big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(is_big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST_CASE("the hunks of a diff lead from one text to the other, and merge with no change") {
  std::mt19937 random(21);
  const auto random_text = [&random] {
    std::string text;
    for (size_t n = random() % 12; n > 0; --n) text += concat(random() % 4, '\n');
    return text;
  };
  for (int round = 0; round < 500; ++round) {
    const std::string before = random_text();
    const std::string after = random_text();
    CHECK(merge_lines(before, after, before).text == after);
    CHECK(merge_lines(before, before, after).text == after);
    CHECK(merge_lines(before, after, after).text == after);
  }
  CHECK(diff_lines(split_lines("a\nb\nc\nd"), split_lines("x\nb\nc\ny")).size() == 2);
}

TEST_CASE("changes to neighbouring lines merge, and those to one line conflict") {
  CHECK(merge_lines("a\nb\nc", "A\nb\nc", "a\nB\nc\nd").text == "A\nB\nc\nd");
  const MergedText both = merge_lines("a\nb\nc", "a\nx\nc", "a\ny\nc");
  CHECK(both.has_conflict);
  CHECK(both.text == "a\n<<<<<<< yours\nx\n=======\ny\n>>>>>>> the file's\nc");
  CHECK(merge_lines("a\nb", "a\nx\nb", "a\nx\nB").has_conflict);
}

TEST_CASE_FIXTURE(CodeDesk, "saving code changes only the lines that were edited") {
  const std::string p8 = cart_header + "__lua__\na=1 --ü➡️\nb=2\n__gfx__\n0 7\n__meta:x__\nhi";
  const std::string windows = replace_all(p8, "\n", "\r\n");
  struct Case {
    std::string name;
    std::string bytes;
    std::string line_end;
  };
  for (const auto& [name, bytes, line_end] :
       std::vector<Case>{{"a.p8", p8, "\n"},
                         {"b.p8", concat(utf8_mark, windows), "\r\n"},
                         {"c.p8", replace_all(p8, "\n", "\r"), "\r"},
                         {"d.p8", "__lua__\na=1\r\nb=2", "\n"},
                         {"e.lua", "--caf\xe9 \xf0\x9d\x98\xa2\r\n?'\r'\nb=2\r\nc=3 \n", "\r\n"},
                         {"f.lua", concat(utf8_mark, "b=2"), "\n"}}) {
    const std::string& file = name;
    CAPTURE(file);
    open_on(name, bytes);
    edit("b=2", "b=3\nz=4");
    CHECK(editor->save());
    CHECK(saved_text() == replace_all(bytes, "b=2", "b=3" + line_end + "z=4"));
    CHECK(!document().unsaved());
  }
  for (const bool is_big_endian : {false, true}) {
    open_on("wide.lua", as_utf16(u"--ü\U0001d622\r\nb=2\n", is_big_endian));
    edit("b=2", "b=★");
    CHECK(editor->save());
    CHECK(saved_text() == as_utf16(u"--ü\U0001d622\r\nb=★\r\n", is_big_endian));
  }
}

TEST_CASE_FIXTURE(CodeDesk,
                  "code is saved in a cart whose code section is empty, absent or split") {
  for (const char* sections : {"", "__lua__", "__lua__\n__gff__\n01\n", "__gff__\n01\n",
                               "__lua__\na=1\n__gff__\n01\n__lua__\nb=2\n"}) {
    open_on("odd.p8", cart_header + sections);
    const std::string wanted = code().text() + "z=1\n";
    const cart::Rom data = rom();
    code().assign(wanted);
    CHECK(editor->save());
    CHECK(session::read_cart_file(disk(), cart)->code == wanted);
    CHECK(session::read_cart_file(disk(), cart)->rom == data);
  }
}

TEST_CASE_FIXTURE(CodeDesk, "the cart reads as it is in the editors, saved or not") {
  folder.write("lib.p8", "\n" + cart_header + "__lua__\na=1\n-->8\nb=2\n");
  const session::FileStamp stamp = document().edited_files().stamp(cart);
  edit("x=1", "#include LIB.p8:1\n#include cantrip/no.lua\n--[[\n#include no.lua\n]]");
  REQUIRE(document().code_files().size() == 2);
  edit("#include cantrip/no.lua", "#include new/part.lua");
  CHECK(document().edited_files().kind(folder.path("new/part.lua")) == session::FileKind::missing);
  code(2).assign("c=3");
  edit("b=2", "b=5", 1);
  const int64_t version = document().version();
  document().set_label(Picture{9});
  CHECK(document().version() > version);
  click(sprite_pixel(0, 0));
  CHECK(document().edited_files().stamp(cart) != stamp);

  const cart::Cart edited = edited_cart();
  CHECK(edited.source.text.starts_with("b=5\nc=3\n--[["));
  CHECK(edited.source.place(1).line == document().code_files()[1]->first_line() + 2);
  CHECK(edited.source.place(3).line == 6);
  CHECK(edited.rom == rom());
  CHECK(edited.label == Picture{9});

  CHECK(editor->save());
  const cart::Cart saved = *session::read_cart(disk(), cart);
  CHECK(saved.source == edited.source);
  CHECK(saved.rom == edited.rom);
  CHECK(saved.label == edited.label);
}

TEST_CASE_FIXTURE(CodeDesk, "an included file stays while it has unsaved edits") {
  folder.write("a.lua", "a=1");
  edit("x=1", "#include a.lua\n#include b.lua\n#include ../outside.lua");
  REQUIRE(document().code_files().size() == 3);
  const CodeFile* included = document().code_files()[1];
  edit("a=1", "a=2", 1);
  code().assign("");
  document().update_includes();
  CHECK(document().code_files().size() == 2);
  CHECK(document().code_files().back() == included);
  CHECK(editor->save());
  CHECK(document().code_files().size() == 1);
  CHECK(bytes_of("a.lua") == "a=2");
  CHECK(disk().kind(folder.path("b.lua")) == session::FileKind::missing);
}

TEST_CASE_FIXTURE(CodeDesk, "with --assets, the code and the data go to their own files") {
  const CartPaths paths{folder.write("main.lua", "x=1\n"), cart};
  editor.reset();
  editor.emplace(std::move(*Document::open(real_platform(), paths, "")), *this);
  wait();
  edit("x=1", "x=2");
  click(sprite_pixel(0, 0));
  CHECK(edited_cart().source.text == "x=2\n");
  CHECK(session::read_cart(document().edited_files(), document().assets_path())->rom == rom());
  CHECK(editor->save());
  CHECK(bytes_of("main.lua") == "x=2\n");
  CHECK(session::read_cart_file(disk(), cart)->code == "x=1");
  CHECK(session::read_cart_file(disk(), cart)->rom == rom());
}

TEST_CASE_FIXTURE(CodeDesk, "another program's changes to the code are merged in") {
  open_on("main.lua", "a=1\nb=1\n");
  edit("a=1", "a=2");
  SUBCASE("to other lines") {
    folder.write("main.lua", "a=1\nb=22\n");
    wait_unseen();
    CHECK(code().text() == "a=2\nb=22\n");
    CHECK(told() == Contains("changed main.lua"));
  }
  SUBCASE("to the same line") {
    folder.write("main.lua", "a=33\nb=1\n");
    CHECK(!editor->save());
    CHECK(told() == Contains("both versions"));
    CHECK(saved_text() == "a=33\nb=1\n");
    CHECK(code().text() == "<<<<<<< yours\na=2\n=======\na=33\n>>>>>>> the file's\nb=1\n");
  }
  SUBCASE("from a copy that is older than the last save") {
    CHECK(editor->save());
    folder.write("main.lua", "a=1\nb=22\n");
    wait_unseen();
    CHECK(told() == Contains("wrote over your saved work"));
  }
  code().undo();
  CHECK(code().text() == "a=2\nb=1\n");
}

TEST_CASE_FIXTURE(CodeDesk, "code, included files and the label survive a crash") {
  folder.write("lib/a.lua", "a=1\nb=1\n");
  const std::string typed = "#include lib/a.lua\n\n__gfx__\n?'\r\n=+-";
  edit("x=1", typed);
  edit("a=1", "a=2", 1);
  document().set_label(Picture{9});
  wait_unseen();
  folder.write("lib/a.lua", "a=1\nb=22\n");
  open();
  CHECK(code().text() == typed);
  CHECK(code(1).text() == "a=2\nb=22\n");
  CHECK(document().label() == Picture{9});
  document().discard();
  wait_unseen();
  CHECK(disk().kind(document().draft()) == session::FileKind::missing);
}

TEST_CASE_FIXTURE(CodeDesk, "code that a file cannot hold is refused, and kept") {
  std::string wanted = "x=1\n__gfx__";
  std::string cause = "game.p8:5: a line of code cannot be '__gfx__'";
  SUBCASE("in a .p8") {}
  SUBCASE("in a .p8.png") {
    open_on("game.p8.png", *cart::encode_cart_file("", {.code = "x=1"}, cart::CartFormat::png));
    edit("x=1", "x='★'");
    CHECK(editor->save());
    CHECK(session::read_cart_file(disk(), cart)->code == utf8_to_p8scii("x='★'"));
    wanted = std::string(70'000, 'x');
    cause = "game.p8.png: the code does not fit";
  }
  const std::string old_bytes = saved_text();
  code().assign(wanted);
  CHECK(!editor->save());
  CHECK(told() == Contains(cause.c_str()));
  CHECK(saved_text() == old_bytes);
  CHECK(code().text() == wanted);
}

}  // namespace
}  // namespace cantrip::studio
