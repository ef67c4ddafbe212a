#include <map>

#include "console/inspector.h"
#include "debugged_cart.h"
#include "support/property.h"

namespace cantrip::devtools::debug {
namespace {

using State = std::vector<uint8_t>;

// Says where two states first differ, after the header with its checksum.
std::string difference(const State& a, const State& b) {
  constexpr int header_size = 24;
  if (a == b) return "";
  const auto at = std::mismatch(a.begin() + header_size, a.end(), b.begin() + header_size, b.end());
  return concat("byte ", at.first - a.begin(), " of ", a.size(), " and ", b.size());
}

// It has a little of all that could make a repeated step differ.
const std::string varied_cart = R"(local count=0
things,weak={},setmetatable({},{__mode="v"})
vector={__add=function(a,b) return make(a.x+b.x) end}
function make(x) return setmetatable({x=x},vector) end
function sum(...)
 local total=0
 for v in all{...} do total+=v end
 return total
end
function walker()
 while true do
  for i=1,2 do count+=i yield() end
  if (count>6) count.x=1
 end
end
function _update()
 if (not co or costatus(co)=="dead") co,count=cocreate(walker),0
 coresume(co)
 add(things,make(rnd(99))+make(btn()))
 if (#things>2) deli(things,1)
 weak[1]={sub(tostr(t()),1,3)}
 for k,thing in pairs(things) do thing.x*=sum(k,stat(1),300) end
 if (btnp(4)) printh(stat(0)..stat(95)) sfx(1)
 if (t()>.2 and t()<.25) poke(0x8000,peek(0,30000)) memset(0x8000,0,0x7fff) big=split(chr(peek(0,9000)),1)
end
function _draw()
 cls(count)
 foreach(things,function(thing) circfill(thing.x%16,8,4,thing.x) end)
end)";

constexpr int steps_with_input = 24;
uint8_t buttons_at(int64_t step) { return step < steps_with_input ? step * 7 % 32 : 0; }

// The states and output of the cart when nothing is attached to it.
struct PlainRun {
  explicit PlainRun(int steps) {
    DebuggedCart cart(varied_cart);
    cart.debugger.reset();
    for (int step = 0; step <= steps; ++step) {
      states.push_back(cart.console().save_state());
      pictures.push_back(cart.console().picture());
      cycles.push_back(cycles_of(cart.console()));
      cart.session->step({.buttons = {buttons_at(step)}});
    }
    output = cart.outside.terminal.output;
  }

  static int64_t cycles_of(console::Console& console) {
    const console::Inspector inspector(console);
    return inspector.clock().cycles_spent(inspector.meter());
  }

  std::vector<State> states;
  std::vector<Picture> pictures;
  std::vector<int64_t> cycles;
  std::string output;
};

// Returns the name and the bytes of every file.
std::string files_in(session::FileSystem& fs, const std::string& folder) {
  std::string text;
  for (const std::string& name : fs.list(folder)) {
    const std::string path = session::join_path(folder, name);
    const Result<std::string> bytes = fs.read(path, 1 << 20);
    text += bytes ? concat(path, '=', *bytes, '\n') : files_in(fs, path);
  }
  return text;
}

void act(DebuggedCart& cart, int action, int choice) {
  static const std::vector<std::string> targets = {"count", "co", "things[1]", "@0x6200"};
  const Direction direction = choice % 2 == 0 ? forwards : backwards;
  if (action <= static_cast<int>(Move::frame)) {
    cart->set_breakpoints(game, {{.line = 28}, {.line = choice % 28, .trigger = {"rnd(2)<1"}}});
    cart->go(static_cast<Move>(action), direction);
  } else if (action == 5) {
    const Result<Target> target = cart->target_of(targets[choice / 2 % targets.size()]);
    if (target) cart->find_write(*target, backwards);
  } else if (action == 6) {
    cart->find_pixel(choice % 20, 8);
  } else if (action == 7) {
    cart->seek(choice % steps_with_input);
  } else if (action == 8) {
    cart->set_filters({.caught_errors = choice % 2 == 0, .overflows = choice % 3 == 0});
  } else {
    cart.value("_update(),_draw()");
    cart.execute("#tostr(things)");
  }
  cart.wait();
}

}  // namespace

TEST_CASE("stepping forwards and back by any path gives the same state") {
  constexpr int most_steps = 120;
  const PlainRun plain(most_steps);
  std::map<std::pair<int64_t, int64_t>, State> states_at;
  for (int step = 0; step <= most_steps; ++step) states_at[{step, 0}] = plain.states[step];
  int revisits = 0;

  check_property(
      [&] {
        DebuggedCart cart(varied_cart);
        for (int step = 0; step < steps_with_input; ++step) cart.play(1, buttons_at(step));
        cart->seek(*rc::gen::inRange(0, steps_with_input));
        const session::Timeline& timeline = cart.session->timeline();
        const auto any = [](int end) { return rc::gen::resize(100, rc::gen::inRange(0, end)); };
        using Path = std::vector<std::pair<int, int>>;
        for (const auto& [action, choice] :
             *rc::gen::container<Path>(20, rc::gen::pair(any(10), any(1000)))) {
          act(cart, action, choice);
          const State state = cart.console().save_state();
          const auto [known, is_new] =
              states_at.try_emplace({timeline.position(), timeline.progress()}, state);
          RC_ASSERT(difference(known->second, state) == "");
          if (!is_new && timeline.is_mid_step()) ++revisits;
        }
        cart->set_breakpoints(game, {});
        cart->set_filters({});
        cart->go(Move::run);
        while (timeline.position() < most_steps) cart.play(1);
        RC_ASSERT(difference(cart.console().save_state(), plain.states.back()) == "");
        RC_ASSERT(cart.outside.terminal.output == plain.output);
      },
      25);
  CHECK(revisits > 50);
}

TEST_CASE("a step back undoes a step in, statement by statement") {
  DebuggedCart cart(varied_cart);
  std::vector<State> states;
  for (int step = 0; step < 150; ++step) {
    cart.go(Move::in);
    states.push_back(cart.console().save_state());
  }
  for (states.pop_back(); !states.empty(); states.pop_back()) {
    cart.go(Move::in, backwards);
    REQUIRE(difference(cart.console().save_state(), states.back()) == "");
  }
}

TEST_CASE("a run under the debugger has the same pictures and cycles") {
  constexpr int steps = 40;
  const PlainRun plain(steps);
  DebuggedCart cart(varied_cart);
  std::vector<Breakpoint> everywhere;
  for (int line = 1; line < 30; ++line) everywhere.push_back({line, {}, {.log = "{count}"}});
  everywhere.push_back({19, {}, {.condition = "rnd(1)>1"}});
  cart->set_breakpoints(game, everywhere);
  cart->set_watchpoints({{Target::memory(0x6000, 0x2000), {.log = "drawn"}}});
  for (int step = 0; step < steps; ++step) {
    cart.play(1, buttons_at(step));
    REQUIRE((cart->picture() == plain.pictures[step + 1]));
    REQUIRE(PlainRun::cycles_of(cart.console()) == plain.cycles[step + 1]);
    REQUIRE(difference(cart.console().save_state(), plain.states[step + 1]) == "");
  }
  CHECK(cart->take_log().size() > 500);
}

TEST_CASE("going back and on again repeats no write") {
  struct Window final : session::NoWindow {
    Status set_clipboard(std::string_view text) override {
      copied += text;
      return {};
    }
    std::string copied;
  } window;
  DebuggedCart cart;
  cart.folder.write("other.p8", "pico-8 cartridge\nversion 43\n");
  cart.folder.write("game.lua", R"(cartdata("writer") n=0
function _update60()
 n+=1
 printh(n) printh(n,"log") printh(n,"@clip")
 dset(0,n)
 poke(0,n) cstore(0,0,1,"other.p8")
 serial(0x807,0,1)
 if (n==2) extcmd("screen")
end)");
  cart.attach(session::Session::open(cart.outside.platform,
                                     {.cart = game, .serial_out = "/home/serial.bin"}, window));
  const auto written = [&] {
    REQUIRE(cart.session->flush());
    return concat(cart.outside.terminal.output, window.copied, files_in(cart.outside.fs, "/home"));
  };
  cart.run_to(5, "n==5");
  const std::string before = written();
  for (const std::string file : {"log", "writer.p8d.txt", "other", ".png"}) {
    CAPTURE(file);
    CHECK(before.find(file) != std::string::npos);
  }

  CHECK(cart.walk(Move::over, 4, backwards) == Lines{4, 4, 4, 3});
  CHECK(cart.find_write(cart->target_of("n"), backwards) == "3 n: 3 -> 4");
  CHECK(written() == before);
  CHECK(cart.go(Move::run, backwards).reason == Reason::start_of_past);
  cart.run_to(7, "n==3");
  CHECK(written() == before);
  cart.run_to(5, "n==5");
  CHECK(written() == before);

  cart.run_to(5, "n==6");
  CHECK(cart.outside.terminal.output == "1\n2\n3\n4\n5\n6\n");
  CHECK(window.copied == "123456");
  REQUIRE(cart.session->finish());
  CHECK(*cart.outside.fs.read("/home/serial.bin", 100) == "\1\2\3\4\5");
}

}  // namespace cantrip::devtools::debug
