#include "lang/index.h"

#include <doctest/doctest.h>

#include "base/concat.h"
#include "base/p8scii.h"
#include "lang/fingerprint.h"
#include "lang/parser.h"
#include "lang/source_map.h"

using namespace cantrip;
using namespace cantrip::lang;

namespace {

// Code in which a `|` marks the cursor.
struct Indexed {
  explicit Indexed(std::string code)
      : cursor(static_cast<int>(code.find('|'))),
        tree(parse_with_recovery(Source::from_file("", cursor < 0 ? code : code.erase(cursor, 1)))),
        index(tree) {}

  int cursor;
  Tree tree;
  SymbolIndex index;
};

// Lists each reference as its symbol's kind (Local, Global, Field), its name and its access.
std::string references(const std::string& code) {
  const Indexed indexed(code);
  std::string text;
  for (const Reference& each : indexed.index.references()) {
    text += concat(text.empty() ? "" : " ", "LGF"[static_cast<int>(each.symbol->kind)],
                   each.symbol->name, ':', "dwurc"[static_cast<int>(each.access)]);
  }
  return text;
}

std::string signature(const std::string& code) {
  const Indexed indexed(code);
  const auto site = indexed.index.call_at(indexed.cursor);
  return site ? concat(dotted_name(*site->call->callee), ' ', site->argument) : "";
}

std::string visible_locals(const std::string& code) {
  const Indexed indexed(code);
  std::string names;
  for (const Local* local : indexed.index.locals_at(indexed.cursor)) names += local->name;
  return names;
}

std::string fingerprint_of(const std::string& code) {
  return fingerprint(*Indexed(code).tree.main);
}

}  // namespace

TEST_CASE("the index knows how each name is used") {
  CHECK(references("local a=b a+=1 c=a c()") == "La:d Gb:r La:u Gc:w La:r Gc:c");
  CHECK(references("t={x=1,[k]=2} t.x=t['y'] t:m()") ==
        "Gt:w Fx:w Gk:r Gt:r Fx:w Gt:r Fy:r Gt:r Fm:c");
  CHECK(references("function t:m(a) ?self\nend") == "Gt:r Fm:w Lself:d La:d Gprint:c Lself:r");
  CHECK(references("_ENV.a=1") == "G_ENV:r Ga:w");
}

TEST_CASE("a name leads to its definition, and to the function that it is in") {
  const Indexed code("f=nil local a function f(a) return a|,f end");
  const Reference& use = *code.index.reference_at(code.cursor);
  CHECK(use.symbol->definition()->span.begin == 25);
  CHECK(use.symbol->references.size() == 2);
  const Reference& definition = *code.index.find_global("f")->definition();
  CHECK(definition.value == use.function);
  CHECK(definition.function == code.tree.main);
}

TEST_CASE("a field that is being typed knows its table") {
  for (const char* text : {"p.|", "function f()\n p.|\nend", "if p:| then end", "spr(p.|"}) {
    CAPTURE(text);
    const Indexed code(text);
    const Reference* field = code.index.reference_at(code.cursor);
    REQUIRE(field != nullptr);
    CHECK(dotted_name(*field->object) == "p");
  }
}

TEST_CASE("the cursor is in an argument of the innermost call") {
  CHECK(signature("spr(|") == "spr 0");
  CHECK(signature("spr(1, |") == "spr 1");
  CHECK(signature("do\n spr(1,f(2),|\n x=1\nend") == "spr 2");
  CHECK(signature("spr(1,f(2|),3)") == "f 0");
  CHECK(signature("print(1,'ab|\nx=1") == "print 1");
  CHECK(signature("?1,|") == "print 1");
  CHECK(signature("spr(1)|").empty());
  CHECK(signature("|a:b").empty());
}

TEST_CASE("locals are visible to the end of their block") {
  CHECK(visible_locals("local a do local b | end local c") == "ab");
  CHECK(visible_locals("function f(a) end | ").empty());
  CHECK(visible_locals("function f(a)\n for i=1,2 do\n  |") == "ai");
  CHECK(visible_locals("function f(a)\n x=1\nfunction g(b)\n |\nend") == "b");
}

TEST_CASE("a fingerprint has the code's meaning, and not its layout") {
  CHECK(fingerprint_of("if (a) t.b=16 --c") == fingerprint_of("if (a) then t['b']=0x10 end"));
  CHECK(fingerprint_of("if (a) b() c()") != fingerprint_of("if (a) b()\nc()"));
  CHECK(fingerprint_of("t={a,b}") != fingerprint_of("t={[a]=b}"));
  CHECK(fingerprint_of("t:m()") != fingerprint_of("t('m')"));
  CHECK(fingerprint_of("if a then b() else end") != fingerprint_of("if a then else b() end"));
}

TEST_CASE("columns are those of the text as it was typed") {
  const std::vector<std::pair<std::string, int>> widths = {{"a", 1},      {"♥", 1},       {"🐱", 2},
                                                           {"⬅️", 2}, {"🅾️", 3}, {"ü", 1},
                                                           {"漢", 1},     {"🙂", 2},    {"𝘢", 2}};
  for (const auto& [character, width] : widths) {
    const std::string typed = "\n'" + character + "'x";
    CAPTURE(typed);
    Source source = Source::from_file("a.lua", utf8_to_p8scii(typed));
    source.typed = TypedText(typed);
    const bool needs_file = character == "𝘢";
    const SourceMap map(
        source, needs_file ? SourceMap::FileTexts{{"a.lua", typed}} : SourceMap::FileTexts{});
    const int x = static_cast<int>(source.text.size()) - 1;
    CHECK(map.position_of(x) == FilePosition{{"a.lua", 2}, width + 2});
    CHECK(map.offset_of({{"a.lua", 2}, width + 2}) == x);
    CHECK(map.offset_of({{"a.lua", 2}, width}) == 2);
  }
}

TEST_CASE("positions lead through included files") {
  const Source source{"a=1\nb=2\nc=3\n", {{1, {"g.p8", 4}}, {2, {"m.lua", 1}}, {3, {"g.p8", 6}}}};
  const SourceMap map(source);
  for (int offset = 0; offset <= std::ssize(source.text); ++offset) {
    CHECK(map.offset_of(map.position_of(offset)) == offset);
  }
  CHECK(map.position_of(6) == FilePosition{{"m.lua", 1}, 2});
  CHECK(map.offset_of({{"m.lua", 1}, 99}) == 7);
  for (const int line : {3, 5, 8}) CHECK_FALSE(map.offset_of({{"g.p8", line}, 0}));
}
