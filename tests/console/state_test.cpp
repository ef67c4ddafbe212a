#include "console/state.h"

#include <doctest.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

#include "base/text.h"
#include "cart/load.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::console;
using namespace cantrip::testing;

namespace {

std::string sample(const std::string& name) {
  std::ostringstream bytes;
  bytes << std::ifstream(CANTRIP_SOURCE_DIR "/tests/console/samples/" + name, std::ios::binary)
               .rdbuf();
  return bytes.str();
}

void check_same_future(Console& one, Console& other, int steps) {
  for (int step = 0; step < steps; ++step) {
    const Input input{.buttons = {static_cast<uint8_t>(step / 5 % 64)}};
    one.step(input);
    other.step(input);
    REQUIRE(one.picture() == other.picture());
    REQUIRE(std::equal(one.samples().begin(), one.samples().end(), other.samples().begin(),
                       other.samples().end()));
  }
  CHECK(one.frame() == other.frame());
  CHECK(!one.ended());
}

std::string refusal(Console& console, std::span<const uint8_t> state) {
  const Status status = console.load_state(state);
  return status ? "" : status.error().message;
}

}  // namespace

TEST_CASE("a run goes on from a state as if it were unbroken") {
  for (const int steps : {0, 1, 2, 19, 20, 37, 101}) {
    CAPTURE(steps);
    RunningCart unbroken(sample("busy.lua"));
    for (int step = 0; step < steps; ++step) unbroken.console.step({});
    RunningCart restored(sample("busy.lua"), {.seed = Fixed{99}});
    REQUIRE(refusal(restored.console, unbroken.console.save_state()) == "");
    check_same_future(unbroken.console, restored.console, 80);
  }
}

// Saved by `cantrip run busy.lua --headless --seed 0 --frames 19 --save-state FILE`.
TEST_CASE("a state of every version opens") {
  for (uint32_t version = 1; version <= state_version; ++version) {
    RunningCart unbroken(sample("busy.lua"));
    unbroken.frames(19);
    RunningCart restored(sample("busy.lua"));
    REQUIRE(refusal(restored.console,
                    as_bytes(sample("version" + std::to_string(version) + ".state"))) == "");
    // The rest of the picture shows when garbage was collected, which is no part of the format.
    for (int step = 0; step < 200; ++step) {
      unbroken.console.step({});
      restored.console.step({});
      REQUIRE(unbroken.console.picture().back() == restored.console.picture().back());
      REQUIRE(std::ranges::equal(unbroken.console.samples(), restored.console.samples()));
    }
    CHECK(restored.console.frame() == unbroken.console.frame());
    CHECK(restored.error() == "");
  }
}

TEST_CASE("a state holds the place in a multicart game, and the open menu") {
  const std::string hub = "printh('hub') load('level','back','9')";
  RunningCart first(hub);
  first.host.carts["level"] =
      cart_of("menuitem(1,'say',function() printh(stat(6)) end) function _draw() end", "level");
  first.frames(2);
  first.press(Button::pause);
  first.press(Button::down);

  RunningCart second(hub);
  REQUIRE(refusal(second.console, first.console.save_state()) == "");
  CHECK(second.console.picture() == first.console.picture());
  CHECK(second.press(Button::o) == "9\n");
  for (const Button button : {Button::pause, Button::up, Button::up}) second.press(button);
  CHECK(second.press(Button::o).starts_with("hub\n"));
}

TEST_CASE("a failed cart's state holds its error") {
  for (const char* code : {"x.y=1", "if"}) {
    RunningCart failed(code);
    failed.frames(1);
    RunningCart other(code);
    REQUIRE(refusal(other.console, failed.console.save_state()) == "");
    CHECK(other.error() == failed.error());
  }
}

TEST_CASE("a bad state is refused with its reason, and does no harm") {
  RunningCart cart(sample("busy.lua"));
  RunningCart twin(sample("busy.lua"));
  const std::vector<uint8_t> good = cart.console.save_state();
  cart.frames(5);
  twin.frames(5);
  const auto changed = [&](size_t at) {
    std::vector<uint8_t> state = good;
    state[at] ^= 8;
    return state;
  };
  CHECK(refusal(cart.console, {}) == "this is not a cantrip save state");
  CHECK(refusal(cart.console, changed(0)) == "this is not a cantrip save state");
  CHECK(refusal(cart.console, changed(8)).find("newer cantrip") != std::string::npos);
  CHECK(refusal(cart.console, std::span(good).first(10)) == "the state is cut off");
  CHECK(refusal(cart.console, std::span(good).first(good.size() - 1)) == "the state is cut off");
  CHECK(refusal(cart.console, changed(70000)).starts_with("the state is damaged"));
  CHECK(refusal(cart.console, RunningCart("x=1").console.save_state())
            .starts_with("the state is from another cart"));
  check_same_future(cart.console, twin.console, 10);
}

TEST_CASE("damage that gets past the checksum is refused or survived") {
  RunningCart cart(sample("busy.lua"));
  cart.frames(3);
  const std::vector<uint8_t> good = cart.console.save_state();
  std::mt19937 random(1);
  int refused = 0;
  constexpr int tries = 400;
  for (int attempt = 0; attempt < tries; ++attempt) {
    std::vector<uint8_t> state = good;
    constexpr size_t heap_bytes = 20000;
    state[state.size() - 1 - random() % heap_bytes] += static_cast<uint8_t>(1 + random() % 3);
    seal_state(state);
    if (cart.console.load_state(state)) {
      cart.frames(1);
    } else {
      ++refused;
    }
  }
  CHECK(refused > 0);
  CHECK(refused < tries);
}

TEST_CASE("a state holds no code of the carts that ran before") {
  const auto padded = [](const std::string& code) { return "--" + repeated("-", 100'000) + code; };
  RunningCart game("load('one')");
  game.host.carts["one"] = cart_of(padded("\nload('two')"), "one");
  game.host.carts["two"] = cart_of(padded("\nload('one')"), "two");
  game.frames(2);
  const size_t early = game.console.save_state().size();
  game.frames(20);
  CHECK(game.console.save_state().size() == early);
}

TEST_CASE("the largest state that a cart can make still loads") {
  std::string code = R"(
    s='x' for i=1,16 do s..=s end
    if (@0x8000<70) poke(0x8000,@0x8000+1) load('self','back',s)
    t={} for i=1,11 do t[i]=s..i end
    for i=1,4 do s..=s end
    s..=s --)";
  code.resize(cart::max_code_size, '-');
  RunningCart game(code);
  game.host.carts["self"] = cart_of(code, "self");
  game.frames(80);
  REQUIRE(game.error().find("out of memory") != std::string::npos);
  const std::vector<uint8_t> state = game.console.save_state();
  CHECK(state.size() > 2 * cart::max_code_size);
  CHECK(refusal(game.console, state) == "");
}

TEST_CASE("a state's own prelude cannot grant itself cycles for ever") {
  RunningCart game("function _update() end");
  std::vector<uint8_t> state = game.console.save_state();
  const std::string_view honest = "  if (_init) _init()";
  const std::string_view forged = "while(1)start_loop()";
  const size_t at = as_text(state).find(honest);
  REQUIRE(at != std::string_view::npos);
  std::copy(forged.begin(), forged.end(), state.begin() + static_cast<ptrdiff_t>(at));
  seal_state(state);
  REQUIRE(refusal(game.console, state) == "");
  game.frames(2);
  CHECK(game.console.frame() == 2);
}
