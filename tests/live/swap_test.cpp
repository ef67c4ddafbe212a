#include "devtools/watch/swap.h"

#include <doctest.h>

#include "base/text.h"
#include "console/code_patcher.h"
#include "console/inspector.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::devtools;
using namespace cantrip::testing;

namespace {

// A cart that has run for two frames.
struct EditedCart : RunningCart {
  explicit EditedCart(const std::string& first) : RunningCart(first), code(first) { frames(2); }

  // Returns what could not be swapped in.
  std::string edit(std::string_view old, std::string_view with) {
    REQUIRE(code.find(old) != std::string::npos);
    code = replace_all(code, old, with);
    const script::SharedProgram program = *script::compile(Source::from_file("test.lua", code));
    REQUIRE(can_swap(console, *program));
    std::string left_out;
    for (const Error& change : swap_code(console, program).left_out) {
      left_out += change.describe() + '\n';
    }
    return left_out;
  }

  // What the next frame prints, which must be the same by way of a state.
  std::string next() {
    const std::vector<uint8_t> state = console.save_state();
    const std::string printed = frames(1);
    REQUIRE(console.load_state(state));
    CHECK(frames(1) == printed);
    return std::string(trim(printed)) + error();
  }

  std::string code;
};

std::string after_edit(const std::string& code, std::string_view old, std::string_view with) {
  EditedCart cart(code);
  const std::string left_out = cart.edit(old, with);
  return left_out + cart.next();
}

}  // namespace

TEST_CASE("a function gets its new body wherever it is held, and the state stays") {
  for (const std::string definition : {
           "function f() return 'old' end",
           "local function f() return 'old' end",
           "t={} function t:m() return 'old' end f=t.m",
           "t={n=1,m=function() return 'old' end} f=t.m",
           "t={[function() return 'old' end]=1} k=next(t) function f() return t[k] and k() end",
           "function make(a) return function() return a and 'old' end end f=make(1)",
           "do local g=function() return 'old' end function f() return g() end end",
           "function sgn() return 'old' end f=sgn",
       }) {
    CAPTURE(definition);
    EditedCart cart(definition + "\nn=0 function _update() n+=1 printh(f()..n) end");
    cart.edit("old", "new");
    CHECK(cart.next() == "new3");
    cart.edit("new", "newer");
    CHECK(cart.next() == "newer4");
  }
}

TEST_CASE("a changed constant is set, and nothing else is") {
  for (const std::string start : {
           "g=0.25 y=0",
           "local g=0.25 local y=0",
           "local g,y=0.25,0",
           "function _init() g=0.25 y=0 end",
           "local g,y function _init() g,y=0.25,0 end",
       }) {
    CAPTURE(start);
    CHECK(after_edit(start + " function _update() y+=g printh(y) end", "0.25", "10") == "10.5");
  }
}

TEST_CASE("a table keeps the fields whose code has not changed") {
  const std::string update = " function _update() p.x+=p.v.dx printh(p.x) end";
  CHECK(after_edit("p={x=0,v={dx=1}}" + update, "dx=1", "dx=5") == "7");
  CHECK(after_edit("p=setmetatable({x=0,v={dx=1}},{})" + update, "dx=1", "dx=5") == "7");
  EditedCart cart("p={x=0,v={dx=1}}" + update);
  CHECK(cart.edit("x=0,", "x=0,['a b']=2,tenfold=function(p) return p.x*10 end,").empty());
  CHECK(cart.edit("printh(p.x)", "printh(p:tenfold()+p['a b'])").empty());
  CHECK(cart.next() == "32");
}

TEST_CASE("a list is made again, with what the code later puts in it") {
  CHECK(after_edit("l={1,2} function l:sum() return self[1]+self[2] end\n"
                   "function _update() printh(l:sum()) end",
                   "1,2", "3,4") == "7");
}

TEST_CASE("new variables, functions and statements come in") {
  EditedCart cart("local n=0\nfunction _update() n+=1 printh(n) end");
  CHECK(cart.edit("local n=0",
                  "local n=0 local k=100 l={} add(l,7)\n"
                  "local function f() k+=1 return k+l[1] end")
            .empty());
  CHECK(cart.edit("printh(n)", "printh(n+f())").empty());
  CHECK(cart.next() == "111");
  CHECK(cart.edit("l={}", "l={} local function _draw() printh(k) end").empty());
  CHECK(cart.next() == "113\n102");
  CHECK(cart.edit("local function _draw() printh(k) end", "").empty());
  CHECK(cart.next() == "115");
}

TEST_CASE("a variable keeps its value when it becomes local or global") {
  EditedCart cart("n=0 function _update() n+=1 printh(n) end");
  CHECK(cart.edit("n=0", "local n=0").empty());
  CHECK(cart.next() == "3");
  CHECK(cart.edit("local n=0", "n=0").empty());
  CHECK(cart.next() == "4");
}

TEST_CASE("functions with the same body are told apart") {
  CHECK(after_edit("a={f=function() return 1 end} b={f=function() return 1 end}\n"
                   "function _update() printh(a.f()..b.f()) end",
                   "a={f=function() return 1",
                   "c={f=function() return 1 end} a={f=function() return 2") == "21");
  CHECK(after_edit("l={function() return 1 end,function() return 1 end}\n"
                   "function _update() printh(l[1]()..l[2]()) end",
                   "1 end,", "2 end,") == "21");
}

TEST_CASE("layout and comments change nothing but the lines of errors") {
  EditedCart cart("n=0 printh('top')\nfunction _update() n+=1\nif (n==3) nope()\nend");
  CHECK(cart.edit("n=0", "-- count\n\nn = 0").empty());
  cart.frames(1);
  CHECK(cart.error().starts_with("test.lua:5: "));
}

TEST_CASE("words in a string are not code") {
  const std::string update = " function _update() printh(s) end";
  CHECK(after_edit("s='to return home'" + update, "home", "now") == "to return now");
  CHECK(after_edit("t={} t['#']=1 function _update() printh(t['#']) end", "=1", "=2") == "2");
}

TEST_CASE("an old cart whose comments nest is swapped") {
  CHECK(after_edit("--[[ a[[1]] function ]] n=1 function _update() printh(n) end", "n=1", "n=2") ==
        "2");
}

TEST_CASE("a new statement that restarts the cart starts the new code") {
  EditedCart cart("function _update() printh('old') end");
  CHECK(cart.edit("function _update() printh('old')",
                  "if (@0x8000==0) poke(0x8000,1) run()\nfunction _update() printh('new')")
            .empty());
  CHECK(cart.next() == "new");
}

TEST_CASE("what cannot be swapped in says so") {
  const std::string update = "\nfunction _update() printh(f()) end";
  CHECK(after_edit("l={} add(l,1) function f() return #l end" + update, "l,1", "l,2") ==
        "test.lua:1: this changes what has already run\n1");
  CHECK(after_edit("g=1\nj=g*2 function f() return g..j end" + update, "g=1", "g=5") ==
        "test.lua:2: this has already run with the old 'g'\n52");
  CHECK(after_edit("o={} function o:g() return 1 end\nj=o:g() function f() return j end" + update,
                   "return 1",
                   "return 2") == "test.lua:2: this has already run with the old 'o:g'\n1");
  CHECK(after_edit("function _init() local a=1 f=function() return a end end" + update, "a=1",
                   "a=2") == "test.lua:1: this cannot run apart from the code around it\n1");
  CHECK(after_edit("function m(a) return function() return 1 end end f=m(2)" + update, "return 1",
                   "return a") ==
        "test.lua:1: this function needs a local that its existing closures lack, so they keep the "
        "old code\n1");
  CHECK(after_edit("x=1 function f() return x end" + update, "x=1", "") ==
        "test.lua:1: 'x' is deleted, but keeps its value\n1");
  CHECK(after_edit("function f() return 1 end" + update, "function f",
                   "while true do end function f") == "test.lua:1: this did not finish at once\n1");
}

TEST_CASE("a frame goes on with its old code, and calls the new") {
  CHECK(after_edit("function g() return 'old' end\n"
                   "function scene(...) while true do printh('old '..g()) yield() end end\n"
                   "c=cocreate(scene) function _update() coresume(c,1,2) end",
                   "'old", "'new") ==
        "test.lua:2: 'scene' is running, and has its old code until it is next called\nold new");
}

TEST_CASE("a value that depends on a change is reported, by whatever way it does") {
  for (const std::string use : {
           "function make() return {v=k} end\np=make()",
           "function g() return k end function make() return {v=g()} end\np=make()",
           "c={} function c:new() return {v=k} end\np=c:new()",
           "function make() return {v=k} end alias=make\np=alias()",
           "function apply(f) return f() end function make() return {v=k} end\np=apply(make)",
           "makers={function() return {v=k} end}\np=makers[1]()",
           "p={} function fill(t) t.v=k end\nforeach({p},fill)",
           "p={} function fill() p.v=k end c=cocreate(fill)\ncoresume(c)",
           "a=setmetatable({},{__add=function() return {v=k} end})\np=a+a",
           "a=setmetatable({},{__call=function() return {v=k} end})\np=a()",
           "p={} function start() p.v=k end\n_init=start",
           "function make() return {v=k} end function _init()\np=make() end",
       }) {
    for (const std::string constant : {"k=1 ", "local k=1 "}) {
      CAPTURE(constant + use);
      CHECK(after_edit(constant + use + " function _update() printh(p.v) end", "k=1", "k=2") ==
            "test.lua:2: this has already run with the old 'k'\n1");
    }
  }
}

TEST_CASE("a change is followed through fields, other names for a table, and memory") {
  const auto report = [](const std::string& code, std::string_view old, std::string_view with) {
    return EditedCart(code + " function _update() end").edit(old, with);
  };
  const std::string stale = "test.lua:2: this has already run with the old ";
  CHECK(report("c={v=1,w=5} function f(t) return t.v end\nx=f(c)", "v=1", "v=2") ==
        stale + "'c.v'\n");
  CHECK(report("c={v=1,w=5} function f(t) return t.v end\nx=f(c)", "w=5", "w=6").empty());
  CHECK(report("a={} b=a --\nn=#b", "--", "add(a,1)") == stale + "'a'\n");
  CHECK(report("--\nx=mget(0,0)", "--", "mset(0,0,1)") == stale + "memory\n");
  CHECK(report("function g() return 1 end function f() return g() end\nx=f()", "1", "2") ==
        stale + "'g'\n");
  CHECK(report("function make(o) return {life=o.hp} end\np=make{hp=1}", "=1", "=2") ==
        stale + "'p.hp'\n");
  CHECK(report("l={} function spawn(n) return add(l,{n}) end\np=spawn(1)", "(1)", "(2)") ==
        "test.lua:2: what the old code did here is not undone\n");
  CHECK(report("x=1\ny=x+1\nx=5", "x+1", "x+2") ==
        "test.lua:2: this needs 'x' as it was before other code changed it\n");
  CHECK(report("function f() return x end\nx=1", "x=1", "local x=1") ==
        "test.lua:1: this uses the global 'x', which is now a local further down\n");
}

TEST_CASE("everyday edits to a cart with classes are made without a word") {
  const std::string code = R"(
    gravity=1 actors={}
    actor={hp=3}
    function actor:new(o) self.__index=self return setmetatable(o or {},self) end
    function actor:update() self.y+=gravity end
    slime=actor:new{speed=4}
    function vec(x,y) local v={} v.x,v.y=x,y return v end
    function _init()
      home=vec(5,6) goal=vec(7,8)
      for i=1,2 do add(actors,slime:new{y=i}) end
    end
    function _update() for a in all(actors) do a:update() end end)";
  for (const auto& [old, with] : {std::pair{"gravity=1", "gravity=2"},
                                  {"hp=3", "hp=9"},
                                  {"speed=4", "speed=9"},
                                  {"+=gravity", "-=gravity"},
                                  {"vec(5,6)", "vec(0,0)"},
                                  {"slime=", "bat=actor:new{} slime="}}) {
    CHECK(EditedCart(code).edit(old, with) == "");
  }
}

TEST_CASE("deleted and reordered statements are made or reported") {
  const std::string update = "\nfunction _update() printh(x) end";
  CHECK(after_edit("x=1 x=2" + update, "x=2", "") == "1");
  CHECK(after_edit("x=1 x=2" + update, "x=1 x=2", "x=2 x=1") == "1");
  CHECK(after_edit("x=1 y=2" + update, "x=1 y=2", "y=2 x=1") == "1");
  CHECK(after_edit("x=1 x+=1 x*=3" + update, "x+=1 x*=3", "x*=3 x+=1") ==
        "test.lua:1: this has already run, in another order\n6");
  CHECK(after_edit("x=1 if (x>1) y=1 x=2" + update, " x=2", "\nx=2").starts_with("test.lua:1: "));
  CHECK(after_edit("l={function() return 1 end,function() return 2 end}\n"
                   "function _update() printh(l[1]()) end",
                   "1 end,function() return 2", "2 end,function() return 1") == "2");
  CHECK(after_edit("l={} o={} o.v=1 add(l,o) o={} o.v=2 function _update() printh(l[1].v..o.v) end",
                   "v=1", "v=3")
            .ends_with("changed it\n12"));
}

TEST_CASE("a coroutine is reported on every save for as long as it runs old code") {
  const std::string running =
      "test.lua:1: 'scene' is running, and has its old code until it is next called\n";
  EditedCart cart(
      "function scene() while true do f=function() return 'a' end yield() end end\n"
      "c=cocreate(scene) function _update() coresume(c) printh(f()..1) end");
  CHECK(cart.edit("..1", "..2").empty());
  CHECK(cart.edit("'a'", "'b'") == running);
  CHECK(cart.edit("..2", "..3") == running);
  CHECK(cart.edit("'b'", "'a'").empty());
  CHECK(cart.next() == "a3");

  CHECK(cart.edit("c=co", "do local d=cocreate(function() yield(7) end) coresume(d) e=d end c=co")
            .empty());
  cart.edit("yield(7)", "yield(8)");
  CHECK(cart.edit("..3", "..4").starts_with("test.lua:2: this function is running"));
}

TEST_CASE("a top level that has yet to reach a change says so") {
  EditedCart cart("for i=1,9 do flip() end\nfunction _update() printh(1) end");
  CHECK(cart.edit("(1)", "(2)") ==
        "test.lua:2: the top level is running, and goes on with its old code\n");
}

TEST_CASE("saving the fix for an endless loop frees the game") {
  const auto save = [](EditedCart& cart, std::string_view old, std::string_view with) {
    cart.frames(40);
    CHECK(is_stuck(cart.console));
    const auto program =
        script::compile(Source::from_file("test.lua", replace_all(cart.code, old, with)));
    return swap_and_recover(cart.console, *program).has_value();
  };
  for (const std::string callback : {"_update", "_draw"}) {
    EditedCart cart("n=0 function " + callback + "() n+=1 while n==3 do end printh(n) end");
    CHECK_FALSE(is_stuck(cart.console));
    CHECK(save(cart, "n==3", "false"));
    CHECK(cart.frames(3).starts_with("4\n"));
  }
  for (const char* code :
       {"while 1 do end function _draw() end", "function _init() while 1 do end end"}) {
    EditedCart cart(code);
    CHECK_FALSE(save(cart, "while 1", "while nil"));
  }
}

TEST_CASE("a cart with a loop of its own has its functions swapped") {
  CHECK(after_edit("n=0 function f() return 1 end ::top:: n+=f() printh(n) flip() goto top",
                   "return 1", "return 10") == "12");
}

TEST_CASE("old code does not pile up") {
  EditedCart cart("v=0 function _update() printh(v+0) end");
  cart.edit("v=0", "v=1 local k");
  const size_t size = cart.console.save_state().size();
  for (int count = 0; count < 20; ++count) {
    cart.edit("v+0", "v+1");
    cart.edit("v+1", "v+0");
  }
  CHECK(cart.console.save_state().size() == size);
}

TEST_CASE("a cart can go on after a failed update, but not after a failed start") {
  EditedCart cart(
      "n=0 function _update() n+=1 local a=n keep=function() return a end\n"
      "if (n==2) nope()\nprinth(keep()) end");
  REQUIRE(console::Inspector(cart.console).abandon_callback());
  cart.frames(1);
  CHECK(cart.next() == "3");
  for (const char* code : {"function _init() nope() end", "function f() nope() end f()"}) {
    EditedCart failed(code);
    CHECK_FALSE(console::Inspector(failed.console).abandon_callback());
  }
}

TEST_CASE("new art leaves alone what the game has changed") {
  EditedCart cart("mset(0,0,9) function _update() printh(mget(0,0)..mget(1,0)) end");
  cart::Rom rom = cart.console.cart().rom;
  rom[0x2001] = 4;
  console::CodePatcher(cart.console).set_rom(rom);
  CHECK(cart.next() == "94");
}
