#include "console/tool_script.h"

#include <doctest.h>

#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::console;
using namespace cantrip::testing;

namespace {

std::vector<script::SharedProgram> program_of(const std::string& code,
                                              script::CompileOptions options = {
                                                  .kind = script::ProgramKind::tool}) {
  return {*script::compile(Source::from_file("tool.lua", code), std::move(options))};
}

ToolScript::State run(ToolScript& script) {
  int64_t cycles = 10'000'000;
  return script.run(cycles);
}

}  // namespace

TEST_CASE("a tool script asks, is answered, and sees the cart's variables") {
  RunningCart cart("local lives=3 score=10 function _update() printh(lives) end");
  cart.frames(1);
  ToolScript script(cart.console, program_of("set_top_local('lives',ask(cart_globals().score))"));
  REQUIRE(run(script) == ToolScript::State::asking);
  CHECK(script.question() == script::PlainValues{Fixed::from_int(10)});
  script.answer({std::string("many")});
  CHECK(run(script) == ToolScript::State::finished);
  CHECK(cart.frames(1) == "many\n");
}

TEST_CASE("a snippet shares the top level's locals, even after an error") {
  RunningCart cart("local x=1 function f() return x end y.z=1");
  cart.frames(1);
  ToolScript script(cart.console,
                    program_of("x=5 printh(f())", {script::ProgramKind::snippet, {"x"}}));
  REQUIRE(run(script) == ToolScript::State::finished);
  CHECK(cart.host.printed == "5\n");
}

TEST_CASE("a tool script's cycles, memory and objects are not the cart's") {
  const std::string code =
      "function _update() printh(tostring({})..' '..stat(0)..' '..stat(99)..' '..stat(1)) end";
  RunningCart alone(code);
  RunningCart visited(code);
  CHECK(alone.frames(1) == visited.frames(1));
  ToolScript script(visited.console,
                    program_of("hoard={} for i=1,30000 do hoard[i]={i,i,i,i} end ask()"));
  CHECK(run(script) == ToolScript::State::asking);
  CHECK(alone.frames(2) == visited.frames(2));
}

TEST_CASE("a tool script that never ends runs out of cycles") {
  RunningCart cart("");
  ToolScript script(cart.console, program_of("while(1) x=1"));
  CHECK(run(script) == ToolScript::State::out_of_cycles);
}

TEST_CASE("a tool script's function cannot ask while the cart calls it") {
  RunningCart cart("function _update() coresume(cocreate(hook or max)) end");
  cart.frames(1);
  ToolScript script(cart.console, program_of("cart_globals().hook=function() ask() end ask()"));
  REQUIRE(run(script) == ToolScript::State::asking);
  cart.frames(1);
  CHECK(cart.error().starts_with("tool.lua:1: this cannot be done in a function that the cart"));
}
