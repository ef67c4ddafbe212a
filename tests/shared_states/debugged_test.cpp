// Published carts, from the folder SHARED_CARTS, each played under the debugger and searched.

#include <algorithm>
#include <random>

#include "base/text.h"
#include "console/inspector.h"
#include "debug/debugged_cart.h"
#include "shared_carts.h"
#include "support/disk.h"

namespace cantrip::devtools::debug {
namespace {

constexpr int steps_to_play = 180;

uint8_t buttons_at(int64_t step) { return step / 10 % 2 == 0 ? 0 : (step / 10 * 37 + 11) % 64; }

// All that a player or the cart could notice between two steps.
struct Snapshot {
  explicit Snapshot(console::Console& console) : picture(console.picture()) {
    const console::Inspector inspector(console);
    cycles = inspector.clock().cycles_spent(inspector.meter());
    state = std::hash<std::string_view>()(as_text(console.save_state()));
  }

  Picture picture;
  int64_t cycles;
  size_t state;
};

struct PublishedCart : DebuggedCart {
  explicit PublishedCart(const std::string& path) {
    attach(session::Session::open(
        platform, {.cart = path, .root = SHARED_CARTS, .headless = true, .seed = Fixed{}}, window));
  }
  ~PublishedCart() {
    debugger.reset();
    session.reset();
  }
  PublishedCart(const PublishedCart&) = delete;
  PublishedCart& operator=(const PublishedCart&) = delete;

  int64_t position() { return session->timeline().position(); }
  std::pair<int64_t, int64_t> moment() { return {position(), session->timeline().progress()}; }

  void check_is_at(const Snapshot& wanted) {
    CAPTURE(position());
    const Snapshot found(console());
    CHECK((found.picture == wanted.picture));
    CHECK(found.cycles == wanted.cycles);
    CHECK(found.state == wanted.state);
  }

  session::Platform platform{disk(), outside.terminal, outside.clock, outside.tasks};
};

// How often each kind of search has found something.
struct Finds {
  int overflows = 0;
  int breakpoints = 0;
  int writes = 0;
  int pixels = 0;
};

// Each line that overflows stops the cart once, and so does one line in twenty.
void play_with_stops(PublishedCart& cart, const std::vector<Snapshot>& plain, Finds& finds) {
  const std::string file = cart.console().cart().name;
  std::vector<Breakpoint> lines;
  for (int line = 1; line < 5000; line += 20) lines.push_back({line});
  cart->set_breakpoints(file, lines);
  cart->set_filters({.overflows = true});
  while (cart.position() + 1 < std::ssize(plain)) {
    cart.play(1, buttons_at(cart.position()));
    const std::optional<Stop> stop = cart->take_stop();
    if (!cart.session->timeline().is_mid_step()) cart.check_is_at(plain[cart.position()]);
    if (!stop || cart.console().ended()) continue;
    REQUIRE(stop->location);
    if (stop->reason == Reason::overflow) {
      cart->allow_overflow(stop->location->file, stop->location->line);
      ++finds.overflows;
    } else {
      const std::vector<BreakpointStatus> statuses = cart->breakpoints(file);
      for (size_t index = statuses.size(); index-- > 0;) {
        if (statuses[index].id == stop->breakpoints.front()) lines.erase(lines.begin() + index);
      }
      cart->set_breakpoints(file, lines);
      ++finds.breakpoints;
    }
    cart->go(Move::run);
  }
  cart->set_breakpoints(file, {});
  cart->set_filters({});
}

void check_steps_retrace(PublishedCart& cart) {
  std::vector<std::vector<uint8_t>> states;
  while (states.size() < 5 && cart.go(Move::in, backwards).reason == Reason::step) {
    states.push_back(cart.console().save_state());
  }
  if (states.size() < 5) return;
  for (states.pop_back(); !states.empty(); states.pop_back()) {
    cart.go(Move::in);
    CHECK((cart.console().save_state() == states.back()));
  }
}

// The last change of a global must be from the value that it has there, to the one it has here.
void check_last_write(PublishedCart& cart, std::mt19937& random, Finds& finds) {
  std::vector<Variable> globals = cart->variables(cart.scope("Globals"));
  std::erase_if(globals, [](const Variable& each) { return each.type != "number"; });
  if (globals.empty()) return;
  const Variable global = globals[random() % globals.size()];
  CAPTURE(global.name);
  const std::string found =
      cart.find_write(cart->target_of(cart.scope("Globals"), global.name), backwards);
  CAPTURE(found);
  CHECK(cart->stop()->reason == Reason::write);
  CHECK(found.ends_with(" -> " + global.value));
  for (const Variable& each : cart->variables(cart.scope("Globals"))) {
    if (each.name == global.name && each.type == "number") {
      CHECK(found.ends_with(concat(": ", each.value, " -> ", global.value)));
    }
  }
  ++finds.writes;
}

// The pixel must have its colour by the statement after the one that is said to draw it.
void check_last_draw(PublishedCart& cart, std::mt19937& random, Finds& finds) {
  const int x = static_cast<int>(random() % screen_size);
  const int y = static_cast<int>(random() % screen_size);
  const std::string pixel = concat("@", 0x6000 + y * 64 + x / 2, x % 2 == 0 ? "&15" : "\\16");
  if (cart.value("@0x5f2c") != "0") return;
  CAPTURE(pixel);
  const std::string color = cart.value(pixel);
  const auto origin = cart.moment();
  cart->find_pixel(x, y);
  if (cart.wait().reason == Reason::not_found) {
    CHECK(color == "0");
    CHECK((cart.moment() == origin));
    return;
  }
  CHECK(cart->stop()->message.ends_with(" in colour " + color));
  cart.go(Move::in);
  if (cart.moment() <= origin) CHECK(cart.value(pixel) == color);
  ++finds.pixels;
}

void check_debugged_run(const std::string& path, Finds& finds) {
  PublishedCart alone(path);
  alone.debugger.reset();
  std::vector<Snapshot> plain = {Snapshot(alone.console())};
  while (alone.position() < steps_to_play && !alone.console().ended()) {
    alone.session->step({.buttons = {buttons_at(alone.position())}});
    plain.emplace_back(alone.console());
  }
  if (alone.position() == 0) return;

  PublishedCart cart(path);
  play_with_stops(cart, plain, finds);
  std::mt19937 random(1);
  const auto go_anywhere = [&] {
    cart->seek(static_cast<int64_t>(1 + random() % alone.position()));
    cart.check_is_at(plain[cart.position()]);
  };
  go_anywhere();
  check_steps_retrace(cart);
  go_anywhere();
  check_last_write(cart, random, finds);
  go_anywhere();
  check_last_draw(cart, random, finds);
  if (cart.position() < alone.position()) {
    cart->seek(alone.position());
    cart.check_is_at(plain.back());
    CHECK(cart.outside.terminal.output == alone.outside.terminal.output);
  }
}

}  // namespace

TEST_CASE("every shared cart runs the same under the debugger, and its past can be searched") {
  Finds finds;
  for (const std::string& path : shared_carts()) {
    CAPTURE(path);
    check_debugged_run(path, finds);
  }
  MESSAGE(finds.breakpoints, " breakpoints, ", finds.overflows, " overflows, ", finds.writes,
          " writes and ", finds.pixels, " pixels");
  CHECK(std::min({finds.breakpoints, finds.overflows, finds.writes, finds.pixels}) > 0);
}

}  // namespace cantrip::devtools::debug
