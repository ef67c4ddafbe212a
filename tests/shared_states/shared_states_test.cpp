// Published carts, from the folder SHARED_CARTS, each broken off and restored several times.

#include <doctest.h>

#include <algorithm>
#include <memory>
#include <random>
#include <set>

#include "console/console.h"
#include "session/cart_files.h"
#include "session/platform/paths.h"
#include "shared_carts.h"
#include "support/disk.h"

using namespace cantrip;

namespace {

// Reads other carts and keeps nothing, so that consoles can share it.
struct ReadingHost : console::Host {
  Result<cart::Cart> find_cart(const std::string& from, const std::string& name) override {
    for (const std::string& file : cart::possible_cart_names(name)) {
      Result<cart::Cart> cart = session::read_cart(
          disk(), session::join_path(session::folder_of(from), file), SHARED_CARTS);
      if (cart) return cart;
    }
    return console::Host::find_cart(from, name);
  }
};

void check_broken_run(const cart::Cart& cart, std::mt19937& random) {
  constexpr int steps = 360;
  constexpr int longest_stretch = 120;
  ReadingHost host;
  console::Console unbroken(cart, host);
  auto broken = std::make_unique<console::Console>(cart, host);
  console::Input input;
  uint32_t until_break = random() % 4;
  for (int step = 0; step < steps; ++step) {
    CAPTURE(step);
    if (until_break-- == 0) {
      const std::vector<uint8_t> state = broken->save_state();
      broken = std::make_unique<console::Console>(cart, host, console::Settings{.seed = Fixed{99}});
      const Status loaded = broken->load_state(state);
      REQUIRE((loaded ? "" : loaded.error().message) == std::string());
      until_break = random() % longest_stretch;
    }
    if (step % 10 == 0) {
      input.buttons[0] = static_cast<uint8_t>(random() % console::bit(console::Button::pause));
    }
    unbroken.step(input);
    broken->step(input);
    REQUIRE(broken->picture() == unbroken.picture());
    REQUIRE(std::equal(broken->samples().begin(), broken->samples().end(),
                       unbroken.samples().begin(), unbroken.samples().end()));
  }
  CHECK(broken->phase() == unbroken.phase());
}

}  // namespace

TEST_CASE("every shared cart goes on from its states as if it were unbroken") {
  const std::set<std::string> paths = shared_carts();
  REQUIRE(!paths.empty());
  std::mt19937 random(1);
  for (const std::string& path : paths) {
    CAPTURE(path);
    const Result<cart::Cart> cart = session::read_cart(disk(), path, SHARED_CARTS);
    REQUIRE(static_cast<bool>(cart));
    check_broken_run(*cart, random);
  }
}
