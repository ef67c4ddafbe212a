#include "session/timeline/timeline.h"

#include <doctest/doctest.h>

#include <random>

#include "console/evaluation.h"
#include "support/running_cart.h"

namespace cantrip::session {
namespace {

using testing::cart_of;
using Event = Timeline::Event;

// Its clock and clipboard never give the same answer twice.
struct ChangingHost : testing::MemoryHost {
  console::Date date(bool /*local*/) override { return {.second = ++questions % 60}; }
  std::string clipboard() override { return std::to_string(++questions); }
  Status write_log(const std::string& /*name*/, std::string_view /*text*/,
                   bool /*overwrite*/) override {
    ++writes;
    return {};
  }

  int questions = 0;
  int writes = 0;
};

struct Recorded {
  explicit Recorded(const std::string& code) { timeline.power_on(cart_of(code), {}); }

  void play(int steps, uint8_t buttons = 0) {
    for (; steps > 0; --steps) timeline.step({.buttons = {buttons}});
  }

  void edit(const std::string& code) {
    console::Console& console = timeline.console();
    console::Evaluation evaluation(console, {}, *console::Evaluation::compile(console, {}, code));
    int64_t cycles = 1000;
    REQUIRE(evaluation.run(cycles) == console::ToolScript::State::finished);
    timeline.note_edit();
  }

  uint8_t peek(int address) { return timeline.console().ram()[address]; }

  ChangingHost host;
  Timeline timeline{host, {.keeps_past = true, .keeps_script = true}};
};

const std::string curious_cart = R"(
sum=0
function _update()
  sum+=stat(95)+stat(4)+btn()+rnd(1)
  poke4(0x8000,sum)
  printh(sum)
  printh(sum,"log")
end)";

}  // namespace

TEST_CASE("seeking by any path gives the state of that position, and repeats no output") {
  Recorded run(curious_cart);
  std::mt19937 random(7);
  std::vector<std::vector<uint8_t>> states;
  for (int step = 0; step < 200; ++step) {
    if (step % 45 == 20) run.edit("sum=" + std::to_string(step));
    states.push_back(run.timeline.console().save_state());
    run.play(1, static_cast<uint8_t>(random() % 4));
  }
  const std::string printed = run.host.printed;
  const int questions = run.host.questions;
  const int writes = run.host.writes;
  for (int trip = 0; trip < 100; ++trip) {
    const auto position = static_cast<int64_t>(random() % states.size());
    CAPTURE(position);
    REQUIRE(run.timeline.seek(position));
    REQUIRE(run.timeline.position() == position);
    REQUIRE(run.timeline.console().save_state() == states[position]);
  }
  CHECK(run.timeline.end() == 200);
  CHECK(run.host.printed == printed);
  CHECK(run.host.questions == questions);
  CHECK(run.host.writes == writes);
}

TEST_CASE("a step in the past starts a new future") {
  Recorded run("function _update60() poke(0x8000,@0x8000+btn()) end");
  run.play(50, 1);
  REQUIRE(run.timeline.seek(10));
  run.play(5, 2);
  CHECK(run.timeline.end() == 15);
  REQUIRE(run.timeline.seek(0));
  REQUIRE(run.timeline.seek(99));
  CHECK(run.peek(0x8000) == 20);
}

TEST_CASE("rewinding stops at the first picture") {
  Recorded run("function _draw() cls(8) end");
  run.play(20);
  for (int tick = 0; tick < 20; ++tick) REQUIRE(run.timeline.rewind(2));
  CHECK(run.timeline.console().frame() == 1);
  CHECK(run.timeline.console().picture()[0] == 8);
}

TEST_CASE("a replay gives new code the input and the saves of the first run") {
  const std::string start = "cartdata('t') printh(dget(0)) dset(0,9) function _update60() ";
  Recorded run(start + "end");
  run.play(3, 1);
  run.play(2, 2);
  run.timeline.replay(cart_of(start + "printh(btn()) end"), {});
  while (run.timeline.is_replaying()) run.play(1, 16);
  CHECK(run.host.printed == "0\n0\n1\n1\n1\n2\n2\n");
}

TEST_CASE("events tell of a failure, a rewind and a restart") {
  Recorded run("n=0 function _update60() n+=1 assert(n<20) end");
  run.play(30);
  CHECK(run.timeline.take_events() == std::vector{Event::failed});
  CHECK(run.timeline.take_events().empty());
  REQUIRE(run.timeline.rewind(8));
  CHECK(run.timeline.take_events() == std::vector{Event::jumped, Event::recovered});
  run.timeline.power_on(cart_of("stop()"), {});
  run.play(1);
  CHECK(run.timeline.take_events() == std::vector{Event::restarted, Event::stopped});
}

}  // namespace cantrip::session
