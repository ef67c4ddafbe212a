#include <doctest/doctest.h>

#include "lang/parser.h"
#include "outline.h"

using namespace cantrip;
using namespace cantrip::lang;

TEST_CASE("a syntax error names the user's file and shows the line") {
  const Source source{"a=1\nb=*2", {{1, {"game.p8", 4}}, {2, {"main.lua", 7}}}};
  const Error error = parse(source).error();
  CHECK(error.kind == Error::Kind::cart);
  CHECK(error.describe() == "main.lua:7: expected a value before '*'\n  7 | b=*2\n    |   ^");
}

TEST_CASE("an unclosed block is reported where it opened") {
  CHECK(outline("a=1\nfunction f()\n g()\n\nfunction g()\nend") ==
        "error 2: this 'function' has no 'end'");
  CHECK(outline("function f()\n for i=1,2 do\n  if a then\n   g()\n end\nend\nf()") ==
        "error 3: this 'if' has no 'end', to judge by the indentation");
  CHECK(outline("\ndo\r if a then\r  g()\rend") ==
        "error 2: this 'if' has no 'end', to judge by the indentation");
  CHECK(outline("if a then\nelse if b then\nend") ==
        "error 2: this 'if' has no 'end'; did you mean 'elseif'?");
  CHECK(outline("f(function()\n g()\n)") ==
        "error 1: this 'function' has no 'end' before the ')' on line 3");
  CHECK(outline("repeat\nf()") == "error 1: this 'repeat' has no 'until'");
  CHECK(outline("t={\n1,\n") == "error 1: this '{' has no '}'");
  CHECK(outline("a=1\n--[=[\n]]") == "error 2: this comment has no closing ]=]");
  CHECK(outline("a='x\nb='y'") == "error 1: this string has no closing '");
}

TEST_CASE("a surplus end is explained") {
  CHECK(outline("function f()\n if (a)\n  g()\n end\nend") ==
        "error 5: this 'end' has nothing to close; the 'if' on line 2 has no 'then', so it takes "
        "no 'end'");
  CHECK(outline("function f()\n g()\n end\nend") ==
        "error 4: this 'end' has nothing to close; the 'function' on line 1 has already ended on "
        "line 3");
}

TEST_CASE("what is missing is reported on the unfinished line") {
  CHECK(outline("if a\n\nb() end") == "error 1: expected 'then' before 'b'");
  CHECK(outline("f(1\nb=2") == "error 1: expected ')' before 'b'");
  CHECK(outline("t={\na=1\nb=2}") ==
        "error 2: expected ',' or '}' for the '{' on line 1 before 'b'");
  CHECK(outline("cls\nf()") == "error 1: expected an assignment or a call before 'f'");
}

TEST_CASE("common slips get a hint") {
  const auto hint = [](const char* code) {
    const std::string message = outline(code);
    return message.substr(message.rfind(';') + 2);
  };
  CHECK(hint("if a=1 then end") == "did you mean '=='?");
  CHECK(hint("a==1") == "did you mean '='?");
  CHECK(hint("if a&&b then end") == "did you mean 'and'?");
  CHECK(hint("if a||b then end") == "did you mean 'or'?");
  CHECK(hint("if !a then end") == "did you mean 'not'?");
  CHECK(hint("a++") == "did you mean '+= 1'?");
  CHECK(hint("fucntion f() end") == "did you mean 'function'?");
  CHECK(hint("f(\u201ca b\u201d)") == "the code here has a curly quote, which needs retyping");
  CHECK(hint("a=1..2") == "put a space before '..'");
}

TEST_CASE("the first error is the one reported") {
  CHECK(outline("f()=1\na='") == "error 1: only a variable or a field can be assigned to");
  CHECK(outline("function f()\nreturn ... end") ==
        "error 2: '...' can be used only in a function that takes '...'");
  CHECK(outline("a='\\256'") == "error 1: there is no character \\256");
  CHECK(outline("a=1\x02") == "error 1: unexpected character number 2");
}
