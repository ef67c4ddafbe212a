#include "lang/parser.h"

#include <doctest/doctest.h>

#include "outline.h"
#include "support/repeated.h"

using namespace cantrip;
using namespace cantrip::lang;
using namespace std::string_literals;
using cantrip::testing::repeated;

namespace {

Tree tree_of(const std::string& code) {
  Result<Tree> tree = parse(Source::from_file("", code));
  REQUIRE(tree);
  return std::move(*tree);
}

bool parses(const std::string& code) { return bool(parse(Source::from_file("", code))); }

}  // namespace

TEST_CASE("a numeral ends where its digits do") {
  CHECK(outline("a=1b=2") == "a=1; b=2");
  CHECK(outline("x=1e2=3") == "x=1; e2=3");
  CHECK(outline("a=0x=0b=0") == "a=0; x=0; b=0");
  CHECK(outline("a=.5,5.,0x.8,0B10.01,0x1and=1") == "a=0.5,5,0.5,2.25,26; nd=1");
  CHECK(outline("if a>10then b=-1or 2end") == "if (a > 10)[b=((-1) or 2)]");
}

TEST_CASE("strings resolve their escapes") {
  CHECK(outline(R"(a="\*\#\-\|\+\^\a\b\t\n\v\f\r")") == "a='\1\2\3\4\5\6\a\b\t\n\v\f\r'");
  CHECK(outline(R"(a='\014\0001\x41\'\"\\')") == "a='\016\0001A'\"\\'"s);
  CHECK(outline("a='x\\z \n y\\\nz'") == "a='xy\nz'");
  CHECK(outline("a=[==[\n]]\r\n\\n]==]") == "a=']]\n\\n'");
}

TEST_CASE("comments come in three kinds and do not nest") {
  CHECK(outline("a=1--x\nb=2//[[\nc=3--[[ --[[\n]]d=4--[=") == "a=1; b=2; c=3; d=4");
  CHECK(outline("--").empty());
}

TEST_CASE("an old cart may be played with its long brackets nested") {
  const Source old = Source::from_file("", "--[[ a --[[ b ]] c ]] s=[[x[[y]]]]");
  CHECK_FALSE(parse(old));
  const Result<Tree> tree = parse_to_play(old);
  REQUIRE(tree);
  CHECK(tree->every<String>().front()->value == "x[[y]]");

  const Result<Tree> either = parse_to_play(Source::from_file("", "--[[ [[ ]] a=1 --]]"));
  CHECK(either->main->body.size() == 1);
  CHECK(parse_to_play(Source::from_file("", "--[[ [[ ]]\n)\n]]\n)")).error().place.line == 2);
}

TEST_CASE("glyphs are letters") { CHECK(outline("\x97=t.\x8e\x1e") == "\x97=t.'\x8e\x1e'"); }

TEST_CASE("operators bind as in PICO-8") {
  CHECK(outline("a=x&1!=0") == "a=((x & 1) ~= 0)");
  CHECK(outline("a=1<<n-1~2") == "a=((1 << (n - 1)) ^^ 2)");
  CHECK(outline("a=-5\\2") == "a=((-5) \\ 2)");
  CHECK(outline("a=@b^-c+%d %$e") == "a=((@(b ^ (-c))) + ((%d) % ($e)))");
}

TEST_CASE("a compound assignment takes one whole expression") {
  CHECK(outline("x+=c and 1or 2y..='s'z>>>=1t[1]^^=2") ==
        "x+=((c and 1) or 2); y..='s'; z>>>=1; t.1^^=2");
  CHECK(outline("x*=1+\n2") == "x*=(1 + 2)");
  CHECK_FALSE(parses("local x+=1"));
  CHECK_FALSE(parses("a,b+=1"));
  CHECK_FALSE(parses("a~=1"));
}

TEST_CASE("statements of every kind") {
  CHECK(outline("function a.b:c(d,...) return ...; end") ==
        "a.'b'.'c'=function a.b:c(self,d)[return(...)]");
  CHECK(outline("for i=1,2,3 do break end for k,v in f'x' do end") ==
        "for i=1,2,3[break]; for k,v in f('x')[]");
  CHECK(outline("repeat local a,b=nil,true until a:b{1;c=2,[3]=4,}") ==
        "[local a,b=nil,true]until a:b({1,'c'=2,3=4})");
  CHECK(outline("a.b=function()end c={d=function()end}") ==
        "a.'b'=function a.b()[]; c={'d'=function d()[]}");
}

TEST_CASE("the whole condition is read before the form is decided") {
  CHECK(outline("if(c)do a()\nb() end") == "if c[a(); b()]");
  CHECK(outline("if (a)>2\nor b then elseif c do end") == "if ((a > 2) or b)[]elseif c[]");
  CHECK(outline("if (a)\nthen b() end") == "if a[b()]");
  CHECK(outline("if(a)or(b)x=1") == "if (a or b)[x=1]");
  CHECK_FALSE(parses("while c then end"));
  CHECK_FALSE(parses("if f(x) y=1"));
}

TEST_CASE("a short form ends with its line") {
  CHECK(outline("if(c)a() else b() d()--x\ne()") == "if c[a()]else[b(); d()]; e()");
  CHECK(outline("if(c)a() elseif e then b()\nf()") == "if c[a()]elseif e[b()]; f()");
  CHECK(outline("if(c)if(d)a() else b() else e()") == "if c[if d[a()]else[b()]]else[e()]");
  CHECK(outline("if(c) if d then a() end b()") == "if c[if d[a()]; b()]");
  CHECK(outline("if a then if(c)b()\nelse d() end") == "if a[if c[b()]]else[d()]");
  CHECK(outline("if(c)return\nf()") == "if c[return()]; f()");
  CHECK(outline("if(c)x=y\n(f)()") == "if c[x=y]; f()");
  CHECK(outline("while(c);\nif(c)\na()") == "while c[]; if c[]; a()");
}

TEST_CASE("a statement that starts in a short form may run on") {
  CHECK(outline("if(c)f(a\n(b))\ng()") == "if c[f(a(b))]; g()");
  CHECK(outline("if(c)f=function()return\n1 end") == "if c[f=function f()[return(1)]]");
  CHECK(outline("if(c)s=[[\n]]--[[\n]]g()") == "if c[s=''; g()]");
}

TEST_CASE("an end stops every short form and closes the block around them") {
  CHECK(outline("do\nif(c)while(d)a() end b()") == "[if c[while d[a()]]]; b()");
  CHECK(outline("repeat if(c)a() until d") == "[if c[a()]]until d");
  CHECK(outline("do if(c)end") == "[if c[]]");
}

TEST_CASE("a question mark prints the rest of the line") {
  CHECK(outline("if(c)a()?b,1\n(f)()") == "if c[a(); print(b,1)]; f()");
  CHECK(outline("?[[a\nb]],4\n?\nx=?s") == "print('a\nb',4); print(); x=print(s)");
  CHECK(outline("do?1end") == "[print(1)]");
}

TEST_CASE("names resolve to the innermost local") {
  const Tree tree = tree_of("local a,b=a local a=a function f() b+=a end z,f=1");
  const auto names = tree.every<Name>();
  CHECK(names[0]->local == nullptr);
  CHECK(names[1]->local == tree.locals[0].get());
  CHECK(names[4]->local == tree.locals[2].get());
  CHECK_FALSE(tree.locals[0]->captured);
  CHECK((tree.locals[1]->captured && tree.locals[1]->assigned));
  CHECK((tree.locals[2]->captured && !tree.locals[2]->assigned));
  CHECK(tree.assigned_free_names == std::vector<std::string>{"f", "z"});
}

TEST_CASE("free names know the local _ENV in scope") {
  const Tree tree = tree_of("for _ENV in a do b=function() return c end end d=_ENV");
  const auto names = tree.every<Name>();
  CHECK(names[0]->environment == nullptr);
  CHECK(names[2]->environment == tree.locals[0].get());
  CHECK(tree.locals[0]->captured);
  CHECK((names[4]->local == nullptr && names[4]->environment == nullptr));
}

TEST_CASE("goto follows Lua 5.2") {
  const Tree tree = tree_of("::y:: do goto y ::y:: end do goto y end");
  CHECK(tree.every<Goto>()[0]->target == tree.every<Label>()[1]);
  CHECK(tree.every<Goto>()[1]->target == tree.every<Label>()[0]);
  CHECK(parses("do goto a local x ::a:: ; ::b:: end"));
  CHECK(parses("::a:: local x goto a"));
  CHECK_FALSE(parses("do local y goto a end local x ::a:: f()"));
  CHECK_FALSE(parses("repeat goto a local x ::a:: until x"));
  CHECK_FALSE(parses("::a:: function f() goto a end"));
  CHECK_FALSE(parses("goto a do ::a:: end"));
  CHECK_FALSE(parses("::a:: ::a::"));
  CHECK_FALSE(parses("while a do f(function() break end) end"));
}

TEST_CASE("limits hold on both sides") {
  CHECK(parses(repeated("local a ", 200) + "function f(b) end"));
  CHECK_FALSE(parses(repeated("local a ", 201)));
  CHECK(parses(repeated("do ", 200) + repeated("end ", 200)));
  CHECK_FALSE(parses(repeated("do ", 201) + repeated("end ", 201)));
  for (const char* opener : {"(", "{", "-", "a..", "a^", "function()", "?", "f(", "a["}) {
    CHECK(outline("x=" + repeated(opener + " "s, 5000)).find("error") == 0);
  }
  for (const char* link : {"+a", ".a", "()", "[1]", ":a''"}) {
    CHECK(parses("x=a" + repeated(link, 4096)));
    CHECK_FALSE(parses("x=a" + repeated(link, 4300)));
    CHECK_FALSE(parses("x=(a" + repeated(link, 3000) + ")" + repeated(link, 3000)));
  }
  CHECK(parses(repeated("x=a" + repeated("+a", 3000) + "\n", 2)));
}

TEST_CASE("the condition of a short form may go on after its bracket") {
  CHECK(outline("if (a)<4 b()\nc()") == outline("if (a)<4 then b() end c()"));
  CHECK(outline("if (a) and not b c=1\nd=2") == outline("if (a) and not b then c=1 end d=2"));
  CHECK(outline("while (a).b f()\ng()") == outline("while (a).b do f() end g()"));
}

TEST_CASE("a ? that is used as a value ends with its line") {
  CHECK(outline("x=?a,b\n-1") != outline("x=print(a,b-1)"));
  CHECK(outline("x=(?a,b\n-1)") == outline("x=(print(a,b)-1)"));
  CHECK(outline("f(?a\n,b)") == outline("f(print(a),b)"));
}

TEST_CASE("what only old versions accepted is played, and is an error to check") {
  for (const char* code : {"local x+=1", "while a then end", "x=1e3", "x='\\q'", "x=1..'a'",
                           "x=1 --[[ never closed", "x='\\300'", "x=1\1"}) {
    CAPTURE(code);
    CHECK_FALSE(parses(code));
    const Result<Tree> tree = parse_to_play(Source::from_file("", code));
    REQUIRE(tree);
    CHECK(tree->tolerated.size() == 1);
  }
}
