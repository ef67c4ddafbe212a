#include "studio/prompt/prompt.h"

#include <doctest.h>

#include "support/test_platform.h"

namespace cantrip::studio {

namespace {

// A cart that has run for two frames, with the prompt open.
struct AtPrompt : TestPlatform {
  explicit AtPrompt(const std::string& code) : session(open(code)) { frames(2); }

  session::Session open(const std::string& code) {
    const std::string path = TestFolder{fs}.write("test.lua", code);
    Result<session::Session> opened = session::Session::open(platform, {.cart = path}, window);
    REQUIRE(opened);
    return std::move(*opened);
  }

  // Lets the cart go on, and returns what it prints.
  std::string frames(int count) {
    debugging.resume();
    for (int step = 0; step < 2 * count && debugging.stop() == nullptr; ++step) debugging.step();
    debugging.pause();
    return std::exchange(terminal.output, {});
  }

  const std::deque<Transcript::Line>& lines() const { return prompt.transcript().lines(); }
  std::string new_lines() {
    std::string text;
    for (; seen < lines().size(); ++seen) {
      const Transcript::Line& line = lines()[seen];
      if (line.kind != Transcript::Kind::typed) text += (text.empty() ? "" : "\n") + line.text;
    }
    return text;
  }

  std::string enter(std::string_view line) {
    constexpr int most_steps = 100;
    debugging.take_stop();
    prompt.editor().type(line);
    prompt.enter();
    for (int step = 0; step < most_steps && prompt.is_busy(); ++step) prompt.work();
    if (debugging.take_stop()) prompt.show_state();
    return new_lines();
  }

  std::string completed(std::string_view start) {
    prompt.editor().type(start);
    prompt.complete();
    return prompt.editor().take() + new_lines();
  }

  session::NoWindow window;
  session::Session session;
  DebugSetup setup;
  DebugSession debugging{session, setup};
  Prompt prompt{debugging, 31};
  size_t seen = lines().size();
};

const std::string game =
    "player={x=1,name='bo',pos={y=2}} local score=5\n"
    "function _update() printh(player.x+score) end";

}  // namespace

TEST_CASE("values are shown as code would spell them") {
  AtPrompt at(game);
  CHECK(at.enter("score/2,nil,true,_update") == "2.5\nnil\ntrue\n_update()");
  CHECK(at.enter("?'a\"\\n\\0'") == "\"a\\\"\\n\\x00\"");
  CHECK(at.enter("print(player)") == "{name=\"bo\",pos={y=2},x=1}");
  CHECK(at.enter("{7,8,[4]=1,['a b']={}}") == "{7,8,[\"a b\"]={},[4]=1}");
  at.enter("player.me=player player.list=split'1,2,3,4,5,6,7,8,9,10,11,12,13,14'");
  CHECK(at.enter("player") ==
        "{\n list={1,2,3,4,5,6,7,8,9,10,..}\n me={list={..},me={..},..}\n name=\"bo\"\n"
        " pos={y=2}\n x=1\n}");
  at.enter("big={} for i=1,1000 do big[i]=i end");
  CHECK(at.enter("big").ends_with(" [64]=64\n (936 more)\n}"));
}

TEST_CASE("help explains a function, in lines that fit") {
  AtPrompt at(game);
  const std::string help = at.enter("help spr");
  CHECK(help.starts_with("spr(sprite, "));
  CHECK(help.find("\nexample:\n") != help.npos);
  CHECK(at.enter("help  spr()") == help);
  CHECK(at.enter("help _draw").starts_with("function _draw()\nruns after each update"));
  CHECK(at.enter("help api").find(" circfill") != help.npos);
  for (const Transcript::Line& line : at.lines()) CHECK(line.text.size() <= 31);
  CHECK(at.enter("help circfil") == "no help on 'circfil'; did you\nmean 'circfill'?");
  CHECK(at.enter("help =3").empty());
  CHECK(at.enter("?help") == "3");
}

TEST_CASE("globals are in view under a local _ENV, behind its fields") {
  AtPrompt at(
      "score,x=5,1 ball={x=2} function bump() score+=1 end\n"
      "function move(_ENV) x+=speed end function _update() move(ball) end");
  CHECK(at.enter("x,score,ball.x") == "2\n5\n2");
  CHECK(at.enter("(function() bump() return score end)()") == "6");
  at.enter("score*=2 x=7 speed=1");
  CHECK(at.enter("score,ball") == "12\n{speed=1,x=7}");
  CHECK(at.enter("(function(score) return score end)(3)") == "3");
  CHECK(at.completed("sco") == "score");
  CHECK(at.completed("spee") == "speed");
}

TEST_CASE("statements change the cart") {
  AtPrompt at(game);
  CHECK(at.enter("player.x=900 score+=1").empty());
  CHECK(at.frames(1) == "906\n");
}

TEST_CASE("a mistake at the prompt leaves the cart running") {
  AtPrompt at(game);
  CHECK(at.enter("playr.x") == "'playr' is nil; did you mean 'player'?");
  CHECK_FALSE(at.enter("if then").empty());
  CHECK(at.frames(1) == "6\n");
}

TEST_CASE("the failed function's locals are in view, and the cart can go on") {
  AtPrompt at(
      "local up=3 n=0\nfunction hit(e) local d=up*2\ne.hp-=d end\n"
      "function _update() n+=1 if (n==2) hit({x=4})\nprinth(n) end");
  at.prompt.show_state();
  CHECK(at.new_lines() ==
        "test.lua:3: attempt to perform arithmetic on field 'hp' (a nil value)\ne.hp-=d end\n"
        "e={x=4}\nd=6\nup=3");
  CHECK(at.enter("e.x+d") == "10");
  CHECK(at.enter("where") == "1 test.lua:3: hit\n2 test.lua:4: _update");
  at.enter("resume");
  CHECK(at.prompt.take_resume());
  CHECK(at.frames(2) == "3\n");
}

TEST_CASE("a local that is set after stop() keeps its value") {
  AtPrompt at("c=cocreate(function() local a=1 stop() printh(a) end) coresume(c)");
  at.enter("a+=41");
  at.enter(".");
  CHECK(at.terminal.output == "42\n");
  CHECK(at.enter("resume") == "the cart cannot go on; run() starts it again");
  at.enter("run()");
  CHECK(at.prompt.take_resume());
}

TEST_CASE("a local outlasts a line that makes garbage") {
  AtPrompt at(
      "function litter() for i=1,30000 do local _=function() return i end end end\n"
      "function f() local a='kept' stop() printh(a) end f()");
  at.enter("litter(a)");
  CHECK(at.enter("a") == "\"kept\"");
}

TEST_CASE("huge values are shown in part") {
  AtPrompt at(game);
  at.enter("s='a' for i=1,15 do s..=s end t={} for i=1,9000 do t[i]=t end t[s]=s");
  at.enter("unpack(t)");
  CHECK(at.lines().back().text.starts_with(" ["));
  at.enter("{[s]=s}");
  for (const Transcript::Line& line : at.lines()) CHECK(line.text.size() < 100);
}

TEST_CASE("an endless loop can be interrupted") {
  AtPrompt at(game);
  at.enter("while true do score=7 local t={} end");
  CHECK(at.prompt.is_busy());
  at.prompt.interrupt();
  CHECK(at.enter("score") == "interrupted\n7");
}

TEST_CASE("step takes a count") {
  AtPrompt at(game);
  CHECK(at.enter("step 30") == "frame 32");
  CHECK(at.enter("back step 12") == "frame 20");
  CHECK(at.enter("step 0") == "step takes a count from 1 to 10000");
}

TEST_CASE("breakpoints, watches and steps are words at the prompt") {
  AtPrompt at("n=0\nfunction bump(by)\n n+=by\nend\nfunction _update()\n bump(2)\nend");
  CHECK(at.enter("break 3 if n==10") == "test.lua:3 if n==10");
  CHECK(at.enter("watch n*2") == "n*2=8");
  CHECK(at.enter("step 99") == "test.lua:3: breakpoint\nn+=by\nn*2=20\nby=2");
  CHECK(at.enter("call 2") == "test.lua:6: _update\nbump(2)");
  at.enter("unwatch");
  CHECK(at.enter("back") == "test.lua:6: frame 6\nbump(2)");
  CHECK(at.enter("who changed n") == "test.lua:3: n: 8 -> 10\nn+=by\nby=2");
  CHECK(at.enter("unbreak test.lua:3") == "there are no breakpoints");
  CHECK(at.enter("break other.lua:3") == "the cart has no code from other.lua");
}

TEST_CASE("a variable may be named like a command") {
  AtPrompt at(game);
  CHECK(at.enter("out = 4").empty());
  CHECK(at.enter("out + 1") == "5");
  CHECK(at.enter("?out") == "4");
}

TEST_CASE("names are completed") {
  AtPrompt at(game + " setmetatable(player,{__index={jump=1,jumps=2}})");
  CHECK(at.completed("1+pla") == "1+player");
  CHECK(at.completed("'a'..sco") == "'a'..score");
  CHECK(at.completed("player.pos.") == "player.pos.y");
  CHECK(at.completed("player:j") == "player:jump");
  CHECK(at.completed("player.jump") == "player.jumpjump jumps ");
  CHECK(at.completed("nothing.a") == "nothing.a");
}

TEST_CASE("history keeps the line being typed") {
  using Key = LineEditor::Key;
  LineEditor editor;
  for (const char* line : {"one", "two", "two"}) {
    editor.type(line);
    editor.take();
  }
  editor.type("ac");
  editor.press(Key::older);
  editor.press(Key::older);
  CHECK(editor.text() == "one");
  editor.press(Key::newer);
  editor.press(Key::newer);
  editor.press(Key::left);
  editor.type("b");
  CHECK(editor.text() == "abc");
}

}  // namespace cantrip::studio
