// Each file in cases/ is a small cart, with what it prints after "-->" on its lines.

#include <doctest.h>

#include <filesystem>
#include <fstream>
#include <sstream>

#include "base/p8scii.h"
#include "base/text.h"
#include "console/lifecycle.h"
#include "console/state.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::script;
using namespace cantrip::testing;

namespace {

struct Case {
  std::string name;
  std::string code;
  std::string expected;
};

std::vector<Case> cases() {
  std::vector<Case> found;
  for (const auto& file :
       std::filesystem::directory_iterator(CANTRIP_SOURCE_DIR "/tests/script/cases")) {
    std::ostringstream text;
    text << std::ifstream(file.path()).rdbuf();
    Case& each = found.emplace_back(Case{file.path().filename().string(), text.str(), ""});
    for (std::string_view rest = each.code; !rest.empty();) {
      const std::string_view line = take_line(rest);
      const size_t arrow = line.find("--> ");
      if (arrow != line.npos) each.expected += std::string(line.substr(arrow + 4)) + "\n";
    }
    each.code = utf8_to_p8scii(each.code);
  }
  REQUIRE(!found.empty());
  return found;
}

// The inside of a console, whose interpreter a test can run by itself.
struct BareSystem {
  explicit BareSystem(const std::string& code) : system(cart_of(code), host, {}) {
    console::start_cart(system, Fixed{});
  }

  Stop run_with(int64_t cycles) {
    Vm& vm = *system.vm;
    vm.meter.cycles_left = cycles;
    vm.meter.work_left = 1 << 30;
    return vm.run(vm.roots[console::root::cart_thread].thread());
  }

  MemoryHost host;
  console::System system;
};

// With no cycles to spend, the interpreter stops at the first point where it can.
template <typename Between>
std::string run_in_least_steps(BareSystem& cart, Between between) {
  int steps = 0;
  for (; cart.run_with(0) == Stop::out_of_cycles; ++steps) between(steps);
  CHECK(steps > 0);
  return cart.host.printed;
}

struct CountingObserver : Observer {
  void loaded(const SharedProgram& /*program*/) override {}
  bool executing(const Program& /*program*/, const Function& /*function*/,
                 const script::Instruction& instruction, StackFrame /*frame*/) override {
    cycles += instruction.cost;
    return true;
  }
  int64_t cycles = 0;
};

}  // namespace

TEST_CASE("each case prints what it says") {
  for (const Case& each : cases()) {
    CAPTURE(each.name);
    RunningCart cart(each.code);
    CHECK(cart.frames(100) == each.expected);
    CHECK(cart.error() == "");
  }
}

TEST_CASE("a cart cannot tell that it is suspended at every possible point") {
  for (const Case& each : cases()) {
    CAPTURE(each.name);
    BareSystem cart(each.code);
    CHECK(run_in_least_steps(cart, [](int) {}) == each.expected);
  }
}

TEST_CASE("a state can be saved and loaded wherever a cart is suspended") {
  for (const Case& each : cases()) {
    CAPTURE(each.name);
    BareSystem cart(each.code);
    const auto reload = [&](int steps) {
      if (steps > 150 && steps % 97 != 0) return;
      REQUIRE(static_cast<bool>(console::read_state(cart.system, console::write_state(cart.system),
                                                    console::StateMatch::code_and_data)));
    };
    CHECK(run_in_least_steps(cart, reload) == each.expected);
  }
}

TEST_CASE("charging at jumps and calls adds up to the cost of each instruction") {
  for (const Case& each : cases()) {
    // An error skips the charge for what came just before it.
    if (each.name == "errors.lua") continue;
    CAPTURE(each.name);
    BareSystem cart(each.code);
    CountingObserver observer;
    Vm& vm = *cart.system.vm;
    vm.set_observer(&observer);
    constexpr int64_t plenty = 1 << 30;
    cart.run_with(plenty);
    CHECK(cart.host.printed == each.expected);
    CHECK(plenty - vm.meter.cycles_left - vm.meter.system_cycles == observer.cycles);
  }
}
