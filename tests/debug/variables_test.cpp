#include "debugged_cart.h"

namespace cantrip::devtools::debug {
namespace {

const std::string nested_cart = R"(local speed=2
foes={{x=1},{x=2.5},name="🐱",[-1]=true,["a b"]=0}
function make(count)
 return function(by)
  count+=by
  return count
 end
end
bump=make(10)
co=cocreate(function(a)
 local b=a+1
 yield()
end)
coresume(co,4)
function _update60()
 local by=speed
 total=bump(by)
 printh(total)
end)";

}  // namespace

TEST_CASE("the stack has each frame's variables") {
  DebuggedCart cart(nested_cart);
  cart.run_to(6);
  const std::vector<Frame> frames = cart->stack();
  REQUIRE(frames.size() == 2);
  CHECK(frames[1].name == "_update60");
  CHECK(frames[1].location == Location{game, 17, 1, 15});
  CHECK(cart.list(cart.scope("Locals")) == "by=2");
  CHECK(cart.list(cart.scope("Upvalues")) == "count=12");
  CHECK(cart.list(cart.scope("Upvalues", frames[1].id)) == "speed=2");
  CHECK(cart.list(cart.scope("Top level")) == "speed=2");
  CHECK(cart->variables(cart.scope("Globals")).size() == 5);
  CHECK(cart.value("count", frames[1].id) == "function");
}

TEST_CASE("a coroutine that waits is a thread") {
  DebuggedCart cart(nested_cart);
  cart.run_to(12);
  CHECK(cart->threads().size() == 1);
  CHECK(cart->stack()[0].begins_coroutine);
  CHECK_FALSE(cart->stack()[1].begins_coroutine);
  cart.run_to(16);
  const std::vector<Thread> threads = cart->threads();
  REQUIRE(threads.size() == 2);
  const Frame frame = cart->stack(threads[1].id).at(0);
  CHECK(frame.location.line == 12);
  CHECK(cart.value("max(a,b)", frame.id) == "5");
  REQUIRE(cart->set_variable(cart.scope("Locals", frame.id), "b", "a*10"));
  CHECK(cart.list(cart.scope("Locals", frame.id)) == "a=4 b=40");
}

TEST_CASE("tables expand, even those that an expression makes") {
  DebuggedCart cart(nested_cart);
  cart.run_to(16);
  const Variable foes = *cart->evaluate("foes");
  CHECK(foes.child_count == 5);
  const Variable made = *cart->evaluate("{split'a,b',foes[1]}");
  CHECK(cart.list(foes.children) == "[1]={x=1} [2]={x=2.5} [\"a b\"]=0 name=\"🐱\" [-1]=true");
  const Variable x = cart->variables(cart->variables(foes.children, 1, 1).at(0).children).at(0);
  CHECK(x.expression == "foes[2].x");
  CHECK(x.hex == "0x0002.8000");
  CHECK(x.type == "number");
  CHECK(cart.list(cart->variables(made.children).at(0).children) == "[1]=\"a\" [2]=\"b\"");
  CHECK(cart.list(cart->evaluate("bump")->children) == "count=10");
  CHECK(cart->variables(12345).empty());
}

TEST_CASE("functions are listed after the other named fields") {
  DebuggedCart cart("t={print,2,a=print,z=1}\nstop()");
  cart.wait();
  std::string names;
  for (const Variable& field : cart->variables(cart->evaluate("t")->children)) names += field.name;
  CHECK(names == "[1][2]za");
}

TEST_CASE("evaluating leaves no trace, whatever the expression does") {
  DebuggedCart cart(nested_cart);
  cart.run_to(17);
  const std::vector<uint8_t> state = cart.console().save_state();
  CHECK(cart.value("bump(by)+rnd(0)") == "12");
  CHECK(cart.value("printh('x')") == "nil");
  CHECK(cart.value("(function() repeat until false end)()") ==
        "error: it takes more than a second of the cart's time");
  CHECK(cart.value("run()") == "error: it waits, or stops the cart");
  CHECK(cart.value("by=").starts_with("error: "));
  CHECK((cart.console().save_state() == state));
  CHECK(cart.outside.terminal.output.empty());
}

TEST_CASE("an expression that is only read gives what running it gives") {
  DebuggedCart cart(R"(local a=3 s="hi" t={5,6,k=false}
m={__index=function() return 9 end,__len=function() return 7 end,__eq=function() return true end}
o,p=setmetatable({},m),setmetatable({},m)
poke(0x4300,8)
local _ENV={a=4,e=1}
e=2)");
  cart.run_to(6);
  for (const std::string code :
       {"a",     "e",      "s",     "s=='hi'", "s!='hi'", "a=='3'",        "t[a-1]",   "t.k",
        "t.z",   "#t",     "#o",    "#s",      "o.z",     "o==p",          "t==o",     "-a\\2",
        "a^2%5", "a<3",    "a<=3",  "a>3",     "a>=3",    "not t.k and a", "t.k or e", "@0x4300",
        "s[1]",  "t[nil]", "t.z.z", "a<s",     "spr",     "a..a"}) {
    CAPTURE(code);
    CHECK(cart.value(code) == cart.value("select(1," + code + ")"));
  }
}

TEST_CASE("changing the past starts a new future") {
  DebuggedCart cart(nested_cart);
  cart.play(10);
  cart->set_breakpoints(game, {{.line = 17, .trigger = {"total==14"}}});
  cart.go(Move::run, backwards);
  cart->set_breakpoints(game, {});

  CHECK_FALSE(cart.execute("foes[1].x+abs(by)").has_changed_cart);
  CHECK(cart.execute("by,foes[1]").lines == std::vector<std::string>{"2", "{x=1}"});
  CHECK_FALSE(cart->set_variable(cart.scope("Locals"), "by", "bump(1)+nothing"));
  CHECK(cart->history().end == 10);

  SUBCASE("by setting a variable") {
    CHECK(cart->set_variable(cart.scope("Locals"), "by", "by*50")->value == "100");
  }
  SUBCASE("by running code") { CHECK(cart.execute("by=100").has_changed_cart); }
  CHECK(cart->history().now == cart->history().end);
  cart.outside.terminal.output.clear();
  CHECK(cart.walk(Move::over, 2) == Lines{18, 19});
  CHECK(cart.outside.terminal.output == "114\n");

  CHECK(cart.walk(Move::over, 2, backwards) == Lines{18, 17});
  CHECK(cart.value("by") == "100");
  CHECK(cart.walk(Move::over, 1, backwards) == Lines{16});
  cart.go(Move::run, backwards);
  cart.run_to(18, "total>20");
  CHECK(cart.value("total") == "114");
  CHECK(cart.outside.terminal.output == "114\n");
}

TEST_CASE("dropping the future lets the past be played again") {
  DebuggedCart cart("x=0 function _update60() x+=btn() end");
  cart.play(10, 1);
  cart->seek(4);
  cart->drop_future();
  cart->go(Move::run);
  CHECK(cart->activity() == Activity::playing);
  cart.play(2, 8);
  CHECK(cart.value("x") == "20");
}

TEST_CASE("code that takes long goes on in steps, and can be interrupted") {
  DebuggedCart cart(nested_cart);
  cart.run_to(17);
  cart->execute("for i=1,3 do flip() end return 1");
  CHECK(cart->activity() == Activity::executing);
  cart.play(3);
  CHECK(cart->take_outcome().value_or(Error{})->lines == std::vector<std::string>{"1"});
  cart->execute("repeat total=5 until false");
  cart->pause();
  CHECK(cart->take_outcome().value_or(Outcome{}).error().message == "interrupted");
  CHECK(cart.value("total") == "5");
  CHECK(cart.execute("run()").has_restarted_cart);
  cart.run_to(2);
  CHECK(cart.walk(Move::in, 2, backwards) == Lines{1, 16});
}

TEST_CASE("memory is read and written up to its end") {
  DebuggedCart cart(nested_cart);
  cart.run_to(17);
  const std::vector<uint8_t> bytes = {1, 2, 3};
  CHECK(cart->write_memory(0xfffe, bytes) == 2);
  CHECK(cart->read_memory(0xfffd, 8) == std::vector<uint8_t>{0, 1, 2});
  CHECK(cart->read_memory(0x10000, 8).empty());
  cart.go(Move::in, backwards);
  CHECK(cart.value("@0xffff") == "0");
}

}  // namespace cantrip::devtools::debug
