#include <doctest.h>

#include "base/concat.h"
#include "base/text.h"
#include "samples/sample_files.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::testing;

namespace {

struct ResumedCart : RunningCart {
  ResumedCart(const std::string& cart, const std::string& state) : RunningCart(sample_cart(cart)) {
    const Status loaded = console.load_state(as_bytes(bytes_of(SAMPLE_STATES "/" + state)));
    REQUIRE_MESSAGE(loaded, loaded.error().describe());
  }
};

}  // namespace

TEST_CASE("a state of 1.0.0 goes on from every kind of code") {
  const std::string whole_output = sample_file("1.0.0/constructs.txt");
  std::string longest_left = whole_output;
  constexpr int last_saved_frame = 140;
  for (int frame = 0; frame <= last_saved_frame; ++frame) {
    CAPTURE(frame);
    ResumedCart cart("carts/constructs.lua", concat("1.0.0/constructs-", frame, ".state"));
    const std::string left = cart.frames(300);
    CHECK(cart.console.phase() == console::Phase::shut_down);
    CHECK(left.ends_with("the end\n"));
    CHECK(longest_left.ends_with(left));
    if (frame == 0) CHECK(left == whole_output);
    longest_left = left;
  }
}

TEST_CASE("a state of 1.0.0 keeps the meaning that its code had") {
  CHECK(ResumedCart("carts/question_mark.lua", "1.0.0/question_mark.state").frames(9) ==
        "edge 18\nedge 18\n");
}

TEST_CASE("a state of 1.0.0 opens in the pause menu") {
  ResumedCart cart("carts/saver.p8", "1.0.0/saver-in-menu.state");
  CHECK(cart.console.phase() == console::Phase::paused);
  CHECK(cart.press(console::Button::o) == "presses 1\n");
}
