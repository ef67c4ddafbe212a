// The fast interpreter against the reference one, and a run that is interrupted and reloaded
// against one that is not. The carts are those of the conformance suite and of cases/.

#include <doctest.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "script/observer.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::script;
using namespace cantrip::testing;

namespace {

std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<cart::Cart> carts_in(const std::string& folder, const std::string& extension) {
  const std::filesystem::path root = CANTRIP_SOURCE_DIR "/tests/" + folder;
  const auto include = [&](const std::string& name) -> Result<cart::IncludedFile> {
    return cart::IncludedFile{name, contents_of(root / name)};
  };
  std::vector<cart::Cart> carts;
  for (const auto& file : std::filesystem::directory_iterator(root)) {
    if (file.path().extension() != extension) continue;
    carts.push_back(*cart::load_cart(file.path().filename().string(), contents_of(file), include));
  }
  REQUIRE(!carts.empty());
  return carts;
}

// Interrupts the cart the first time that it reaches each instruction.
class FirstVisits : public Observer {
 public:
  void loaded(const SharedProgram& program) override { programs_.insert(program); }
  bool executing(const Program& /*program*/, const Function& /*function*/,
                 const script::Instruction& instruction, StackFrame /*frame*/) override {
    return !visited_.insert(&instruction).second;
  }
  size_t count() const { return visited_.size(); }

 private:
  std::set<SharedProgram> programs_;  // kept alive, so that no address is used again
  std::set<const script::Instruction*> visited_;
};

// `step` advances the second console by one step.
template <typename Step>
void check_same_run(RunningCart& one, RunningCart& other, Step step) {
  constexpr int most_steps = 3600;
  for (int steps = 0; steps < most_steps && !one.console.ended(); ++steps) {
    one.console.step({});
    step(other.console);
    REQUIRE(one.host.printed == other.host.printed);
    REQUIRE(one.console.cpu_load() == other.console.cpu_load());
    REQUIRE(one.console.memory_kib() == other.console.memory_kib());
  }
  CHECK(one.console.ended());
  CHECK(one.error() == other.error());
}

void check_against_reference(const std::vector<cart::Cart>& carts) {
  for (const cart::Cart& cart : carts) {
    CAPTURE(cart.name);
    RunningCart fast(cart);
    RunningCart reference(cart, {.reference_interpreter = true});
    check_same_run(fast, reference, [&](console::Console& console) {
      console.step({});
      REQUIRE(console.save_state() == fast.console.save_state());
    });
  }
}

void check_reloaded_everywhere(const std::vector<cart::Cart>& carts) {
  for (const cart::Cart& cart : carts) {
    CAPTURE(cart.name);
    RunningCart unbroken(cart);
    FirstVisits visits;
    RunningCart reloaded(cart);
    reloaded.console.set_observer(&visits);
    check_same_run(unbroken, reloaded, [](console::Console& console) {
      for (console.step({}); console.is_interrupted(); console.step({})) {
        REQUIRE(static_cast<bool>(console.load_state(console.save_state())));
      }
    });
    CHECK(visits.count() > 20);
  }
}

}  // namespace

TEST_CASE("both interpreters give the same output, cycles and states") {
  check_against_reference(carts_in("script/cases", ".lua"));
  check_against_reference(carts_in("conformance", ".p8"));
}

TEST_CASE("a cart can be interrupted and reloaded before any instruction") {
  check_reloaded_everywhere(carts_in("script/cases", ".lua"));
}

TEST_CASE("so can each conformance cart" * doctest::test_suite("slow")) {
  check_reloaded_everywhere(carts_in("conformance", ".p8"));
}
