// The targets that run a console.
#include <algorithm>
#include <random>

#include "api/api.h"
#include "base/concat.h"
#include "base/text.h"
#include "console/state.h"
#include "lang/lint.h"
#include "lang/minify/minify.h"
#include "lang/parser.h"
#include "lang/token_count.h"
#include "programs.h"
#include "support/running_cart.h"
#include "targets.h"

namespace cantrip::fuzz {
namespace {

using testing::RunningCart;

void play(console::Console& console, int steps) {
  for (int step = 0; step < steps; ++step) {
    console.step({.buttons = {step == 2 ? console::bit(console::Button::o) : uint8_t{0}}});
  }
}

void reload(console::Console& console) {
  require(static_cast<bool>(console.load_state(console.save_state())), "a saved state loads");
}

void play_and_restore(console::Console& console) {
  play(console, 3);
  reload(console);
  play(console, 1);
}

// Holds every kind of object and frame, with sound playing.
constexpr std::string_view rich_cart = R"(
local up, weak = 0, setmetatable({}, {__mode = "k"})
local meta = {__index = function(_, k) return yield(k) end, __concat = function() yield() end,
  __lt = function() return yield() end, __tostring = function() yield() return "" end}
local object = setmetatable({1, 2, [0.5] = "a string that is too long to be interned"}, meta)
weak[object] = {print, [true] = meta}
jobs = {
  function(...) for v in all{...} do weak[function() up += v end] = yield(...) end end,
  function() foreach({1, 2}, function(v) return object[v] end) end,
  function() for k in pairs(weak) do up = "a" .. object .. "b" end end,
  function() for i = 1, 9 do if (object < object) print(object) end end,
  function() coresume(cocreate(function() printh(object) end)) yield() end}
for i, job in ipairs(jobs) do jobs[i] = cocreate(job) coresume(jobs[i], 1, 2) end
menuitem(1, "item", function() flip() up = 0 end)
poke(0x3200, 24, 10, 28, 12) poke(0x3241, 6, 0, 3) sfx(0) music(0)
function _update60()
  for job in all(jobs) do coresume(job, true) end
  coresume(cocreate(function(...) print("\^1a\ace", ...) flip() end), stat(0), 0)
end
)";

// A real state, and the places in it that are not in the middle of a blank stretch.
struct RealState {
  explicit RealState(const console::Console& console) : bytes(console.save_state()) {
    constexpr ptrdiff_t margin = 64;
    for (auto run = bytes.begin(); run != bytes.end();) {
      const auto end = std::find_if(run, bytes.end(), [&](uint8_t byte) { return byte != *run; });
      for (auto at = run; at != end; ++at) {
        if (at - run < margin || end - at <= margin) places.push_back(at - bytes.begin());
      }
      run = end;
    }
  }

  std::vector<uint8_t> bytes;
  std::vector<size_t> places;
};

std::vector<RealState> real_states() {
  RunningCart cart{std::string(rich_cart)};
  std::vector<RealState> states;
  for (const uint8_t buttons :
       {uint8_t{0}, uint8_t{0}, console::bit(console::Button::pause), uint8_t{0},
        console::bit(console::Button::down), console::bit(console::Button::o)}) {
    cart.frames(1, {.buttons = {buttons}});
    states.emplace_back(cart.console);
  }
  require(!cart.console.ended(), "the cart behind the states runs");
  return states;
}

void damage(std::vector<uint8_t>& state, size_t place, Choices& choices) {
  if (place >= state.size()) return;
  const auto at = state.begin() + static_cast<ptrdiff_t>(place);
  const uint32_t kind = choices.number(1);
  const size_t length = std::min<size_t>(1 + kind / 4 % 8, state.size() - place);
  if (kind % 4 == 0) {
    *at = static_cast<uint8_t>(*at + choices.number(1) % 8 - 4);
  } else if (kind % 4 == 1) {
    const std::string_view text = choices.text(length);
    std::copy(text.begin(), text.end(), at);
  } else if (kind % 4 == 2) {
    const std::string_view text = choices.text(length);
    state.insert(at, text.begin(), text.end());
  } else {
    state.erase(at, at + static_cast<ptrdiff_t>(length));
  }
}

std::string literal(std::string_view text) {
  std::string code = "\"";
  for (const uint8_t byte : as_bytes(text)) {
    code += concat("\\", std::to_string(1000 + byte).substr(1));
  }
  return code + '"';
}

std::string literal(uint32_t raw) { return concat("(", raw >> 16, "+(", raw & 0xffff, ">>>16))"); }

std::string wild_argument(Choices& choices) {
  // clang-format off
  static constexpr auto values = std::to_array<std::string_view>({
      "0x7fff.ffff", "0x8000", "0x7fff", "0x8000.0001", "-1", "0x.0001", "-0x.0001", "0x4000",
      "0x5f00", "0x6000", "nil", "true", "false", "{}", "list", "object", "_ENV", "long", "last",
      "print", "yield", "job", "cocreate(job)", "unpack(list)"});
  // clang-format on
  switch (choices.number(1) % 6) {
    case 0:
      return concat(static_cast<int>(choices.number(1)) - 64);
    case 1:
      return literal(choices.number(4));
    case 2:
      return literal(choices.text(choices.number(1) % 32));
    case 3:
      return concat(choices.number(1) % 16);
    default:
      return std::string(choices.among(values));
  }
}

// Each call is in a coroutine, so that the next is made whatever it does.
std::string wild_calls(Choices& choices) {
  std::string code = R"(
list, long = {1, "2", {}, nil, 5, x = 6}, "1,2"
for _ = 1, 13 do long ..= long end
function job(...) return yield(...) end
object = setmetatable({}, {__index = job, __len = job, __eq = job, __tostring = type})
)";
  constexpr int most_calls = 32;
  for (int call = 0; call < most_calls && !choices.empty(); ++call) {
    const uint32_t function = choices.number(1);
    if (function >= api::api_function_count) {
      const uint32_t poke = choices.number(2);
      code += concat("poke(0x5f00+", (poke >> 8) % 128, ",", poke & 0xff, ")\n");
      continue;
    }
    code += concat("_, last = coresume(cocreate(", api::api_functions()[function].name, ")");
    for (uint32_t left = choices.number(1) % 12; left > 0; --left) {
      code += concat(",", wild_argument(choices));
    }
    code += ")\n";
  }
  return code;
}

}  // namespace

void code_target(std::string_view bytes) {
  const Source source = Source::from_file("fuzz.lua", std::string(bytes));
  lang::count_tokens(bytes);
  const Result<lang::Tree> tree = lang::parse(source);
  if (!tree) return;
  lang::lint(source, *tree);
  lang::sizes_by_function(source, *tree);
  const Result<std::string> small = lang::minify(source);
  require(small && lang::parse(Source::from_file("small.lua", *small)), "minified code parses");

  RunningCart cart(source.text);
  play_and_restore(cart.console);
}

// One console runs unbroken, one loads its own state after every step, and one uses the reference
// interpreter.
void program_target(std::string_view bytes) {
  Choices choices(bytes);
  const std::string code = generate_program(choices);
  RunningCart unbroken(code);
  RunningCart restored(code);
  RunningCart reference(code, {.reference_interpreter = true});
  require(!unbroken.console.ended(), "the program compiles");
  constexpr int steps = 6;
  for (int step = 0; step < steps; ++step) {
    unbroken.console.step({});
    restored.console.step({});
    require(unbroken.host.printed == restored.host.printed && unbroken.error() == restored.error(),
            "a run goes on from a state as if it were unbroken");
    reload(restored.console);
    reference.console.step({});
    require(unbroken.host.printed == reference.host.printed &&
                unbroken.console.save_state() == reference.console.save_state(),
            "both interpreters give the same output, cycles and state");
  }
}

// An input is a list of edits to a real state, which is then given the right checksum.
void state_target(std::string_view bytes) {
  static const std::vector<RealState> originals = real_states();
  static RunningCart cart{std::string(rich_cart)};
  (void)cart.console.load_state(as_bytes(bytes));

  Choices choices(bytes);
  const RealState& original = choices.among(originals);
  std::vector<uint8_t> state = original.bytes;
  while (!choices.empty()) {
    damage(state, original.places[choices.number(2) % original.places.size()], choices);
  }
  console::seal_state(state);
  if (!cart.console.load_state(state)) return;
  play(cart.console, 4);
  cart.console.save_state();
}

// An input is a seed for the RAM, then calls and pokes to registers.
void api_target(std::string_view bytes) {
  Choices choices(bytes);
  const uint32_t seed = choices.number(1);
  RunningCart cart(wild_calls(choices));
  require(!cart.console.ended(), "the calls compile");
  if (seed % 2 == 1) {
    std::minstd_rand random(seed);
    const size_t size = seed % 4 == 1 ? 0x5f00 : 0x10000;
    for (uint8_t& byte : cart.console.ram().first(size)) byte = static_cast<uint8_t>(random() >> 8);
  }
  play_and_restore(cart.console);
}

}  // namespace cantrip::fuzz
