#include <doctest/doctest.h>

#include "lang/parser.h"
#include "outline.h"
#include "support/repeated.h"

using namespace cantrip;
using namespace cantrip::lang;

TEST_CASE("an unfinished line is in the tree, and so is the code after it") {
  CHECK(recovered_outline("do\n p.\nend\nf()") == "[<p.''>]; f() errors: 1");
  CHECK(recovered_outline("do\n p:\nend\nf()") == "[p:()]; f() errors: 1");
  CHECK(recovered_outline("do\n spr(1,\nend\nf()") == "[spr(1,<?>)]; f() errors: 1");
  CHECK(recovered_outline("x=\nfunction f() end") == "x=<?>; f=function f()[] errors: 1");
  CHECK(recovered_outline("print('a)\nf()") == "print(<?>); f() errors: 1");
  CHECK(recovered_outline("a,b\nf()") == "a,b=; f() errors: 1");
  CHECK(recovered_outline("for i=1 do f() end") == "for i=1,<?>[f()] errors: 1");
  CHECK(recovered_outline("pla\nf()") == "<pla>; f() errors: 1");
}

TEST_CASE("a missing closer goes where the indentation puts it") {
  CHECK(recovered_outline("function f()\n g()\n\nfunction h()\nend") ==
        "f=function f()[g()]; h=function h()[] errors: 1");
  CHECK(recovered_outline("function f()\n if a then\n  g()\n else\n  h()\n k()\nend\nf()") ==
        "f=function f()[if a[g()]else[h()]; k()]; f() errors: 1");
  CHECK(recovered_outline("function f()\n g()\nfunction h()\n while a do\n  k()\nend\nf()") ==
        "f=function f()[g()]; h=function h()[while a[k()]]; f() errors: 2");
  CHECK(recovered_outline("spr(1,\nx=2") == "spr(1,<?>); x=2 errors: 1");
  CHECK(recovered_outline("t={\n a=1,\nb=2\nf()") == "t={'a'=1}; b=2; f() errors: 1");
  CHECK(recovered_outline("repeat\n f()\ng()") == "[f()]until true; g() errors: 1");
}

TEST_CASE("stray tokens and missing commas cost one error each") {
  CHECK(recovered_outline("if a=1 then f() end") == "if a[f()] errors: 1");
  CHECK(recovered_outline("f(a b)") == "f(a,b) errors: 1");
  CHECK(recovered_outline("t={\n a=1\n b=2\n}") == "t={'a'=1,'b'=2} errors: 1");
  CHECK(recovered_outline("f()\nend\ng()") == "f(); <>; g() errors: 1");
  CHECK(recovered_outline("do\n f()\n }\n g()\nend") == "[f(); g()] errors: 1");
}

TEST_CASE("each error has a range") {
  const Source source = Source::from_file("", "a=1 `\nbreak\nb='x\nc=\nlocal d");
  std::vector<std::string> texts;
  for (const SyntaxError& error : parse_with_recovery(source).errors) {
    texts.push_back(source.text.substr(error.span.begin, error.span.end - error.span.begin));
  }
  CHECK(texts == std::vector<std::string>{"`", "break", "'x", ""});
}

TEST_CASE("the code is still parsed after the last error that is listed") {
  const Tree tree = parse_with_recovery(Source::from_file("", testing::repeated("a=*\n;", 500)));
  CHECK(tree.errors.size() == 100);
  CHECK(tree.main->body.size() == 500);
}

TEST_CASE("a long string that is never closed is played, and is an error to check") {
  CHECK(parse_to_play(Source::from_file("", "a=[[b")));
  CHECK(outline("a=[[b") == "error 1: this string has no closing ]]");
}
