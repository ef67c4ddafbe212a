// Runs generated programs before and after minifying, and compares what they print.

#include <doctest/doctest.h>

#include <random>

#include "base/concat.h"
#include "lang/minify/minify.h"
#include "support/running_cart.h"

using namespace cantrip;

namespace {

// In a form, N is a number, X any value, C a condition, V a variable that holds a number, O an
// operator and B a block. The forms are those that the rewrites look for, and near misses of them.
class ProgramMaker {
 public:
  explicit ProgramMaker(uint32_t seed) : random_(seed) {}

  std::string program() {
    std::string code = R"(
      local a,b,c=1,2,3 g,h,u=4,5,{x=1,y=2,7,8} w=u
      function show(...) local s="" for i=1,select("#",...) do s..=tostr((select(i,...)),1)..";" end printh(s) end
      function bump() a+=1 g+=1 u.x+=1 show("bump") return g,h end
      function none() end
      function swap() u={x=g,y=h,1,2} return 2 end
      function try(f) f() end
    )";
    // Each of these makes some rewrites unsafe.
    if (below(3) == 0) code += "function try(f) show((coresume(cocreate(f)))) end ";
    if (below(4) == 0) code += "function none() for k,v in pairs(w) do show(k,v) end end ";
    if (below(6) == 0) code += "function none() _ENV['g']+=1 end ";
    if (below(4) == 0) {
      code +=
          "setmetatable(u,{__index=function() g+=1 return h end,"
          "__newindex=function(_,_,v) show(v,g,a) end}) ";
    }
    if (below(4) == 0) {
      code +=
          "local m={} for n in all{'add','sub','mul','div','idiv','lt','le'} do "
          "m['__'..n]=function(l) g+=1 show(n,type(l)) return h end end w[1]=setmetatable({},m) ";
    }
    return code + expand("function once(b,c) B end local function early() return k or 0 end ", 1) +
           expand(one_of({"k=3 ", "show(early()) k=3 ", "k=N "}), 3) +
           expand(
               "function _init() late=2 try(function() B B end) once(N,N) B end "
               "function _update60() try(function() B B end) none() "
               "show(a,b,c,g,h,u.x,u.y,w.z,w.x,u[2],rnd()) end",
               0);
  }

 private:
  size_t below(size_t limit) { return random_() % limit; }
  std::string_view one_of(std::initializer_list<std::string_view> forms) {
    return forms.begin()[below(forms.size())];
  }

  std::string_view number(int depth) {
    if (depth > 4 || below(2) == 0) {
      return one_of(
          {"V", "V", "V", "1", "2", "-1", ".1", "0xfffe", "32767", "(k or 1)", "(late or 0)"});
    }
    return one_of({"N O N", "(N O N)", "N O (N O N)", "N+1-3", "- N", "(N)^2", "bump()", "(bump())",
                   "swap()", "flr(N/N)", "rnd(4)", "mid(N,N,N)", "#u", "early()", "(C and N or N)",
                   "(w[1]+N)", "(w[1]*(N/N))"});
  }

  std::string_view statement() {
    return one_of({
        "V=N",
        "V=N V=N",
        "V=1 V=2 V=N",
        "V,V=N,N",
        "V+=N",
        "a=a O N",
        "g=N+g",
        "u.x=u.x - N+N",
        "w.z=N w.q=N",
        "w.z=nil w.z=N",
        "show(X,X)",
        "show((X))",
        "local a=N",
        "local b,c=N,N",
        "local a,b=b,a",
        "local c=N V=N O c",
        "local b=N B show(b)",
        "local d,e=X show(d,e)",
        "local d local e=X show(e,d)",
        "local d=X",
        "unread=X",
        "do B end",
        "if C then B end",
        "if C then B else B end",
        "if C then if C then B end end",
        "if (C) V=N\n",
        "if C then B else if C then B end end",
        "if C then g=N else g=N end",
        "if C then show(N,X) else show(N,X) end",
        "if C then show(1) elseif C then show(X) else show(2) end",
        "if C then B return end",
        "for b=1,2,1 do B if C then break end end",
        "repeat local c=N B until c",
        "do if C then goto out end do B end ::out:: end",
        "do local function f(a,b) B end f(N,N) end",
        "do local function f() B end B f() end",
        "show((function() if C then return X end return X end)())",
        "show((function() if C then return true else return false end end)())",
        "do local d=X if not d then d=N end show(d) end",
        "try(function() B V=N V=missing.x B end)",
    });
  }

  std::string expand(std::string_view form, int depth) {
    std::string code;
    for (const char symbol : form) {
      if (symbol == 'N') {
        code += expand(number(depth), depth + 1);
      } else if (symbol == 'V') {
        code += one_of({"a", "b", "c", "g", "h", "u.x", "u.y", "w.x", "u[2]"});
      } else if (symbol == 'O') {
        code += one_of({"+", "+", "-", "-", "*", "/", "\\", "%", "&", "<<"});
      } else if (symbol == 'X') {
        code += expand(one_of({"N", "N", "C", "nil", "bump()", "none()", "'s'..(N)", "#{bump()}"}),
                       depth + 1);
      } else if (symbol == 'C') {
        code += expand(depth > 4 ? "V>N"
                                 : one_of({"N<N", "N==N", "not (C)", "C and C", "(C or C)", "true",
                                           "false", "w.z", "not (w[1]<N)"}),
                       depth + 1);
      } else if (symbol == 'B') {
        for (size_t left = depth < 3 ? below(4) : 0; left > 0; --left) {
          const std::string_view next = statement();
          // Most programs should run to their end.
          if (next.find("missing") == std::string_view::npos || below(4) == 0) {
            code += expand(next, depth + 1) + " ";
          }
        }
      } else {
        code += symbol;
      }
    }
    return code;
  }

  std::mt19937 random_;
};

std::string output_of(const std::string& code) {
  testing::RunningCart cart(code, {.cpu_scale = 64});
  const std::string printed = cart.frames(3);
  return printed + (cart.console.error() ? "failed" : "");
}

}  // namespace

TEST_CASE("generated programs print the same after minifying") {
  constexpr uint32_t programs = 400;
  uint32_t ran_to_the_end = 0;
  for (uint32_t seed = 1; seed <= programs; ++seed) {
    const std::string code = ProgramMaker(seed).program();
    const std::string wanted = output_of(code);
    ran_to_the_end += wanted.ends_with("failed") ? 0 : 1;
    for (const bool renames_all : {false, true}) {
      const Result<std::string> small =
          lang::minify(Source::from_file("", code), {.renames_all = renames_all});
      REQUIRE_MESSAGE(small, concat(small.error().describe(), "\n", code));
      REQUIRE_MESSAGE(output_of(*small) == wanted,
                      concat("seed ", seed, "\n", code, "\n\n", *small));
    }
  }
  CHECK(ran_to_the_end > programs / 2);
}
