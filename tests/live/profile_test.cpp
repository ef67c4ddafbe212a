#include <doctest.h>

#include <algorithm>

#include "console/inspector.h"
#include "devtools/profile/profiler.h"
#include "support/running_cart.h"

using namespace cantrip;
using namespace cantrip::devtools;
using namespace cantrip::testing;

namespace {

struct Profiled : RunningCart {
  Profiled(const std::string& code, int count) : RunningCart(code) {
    Profiler profiler(console);
    frames(count);
    profile = profiler.finish();
    totals = profile.total_cycles();
  }

  // Of the function at the end of a chain of calls.
  int64_t cycles(std::initializer_list<std::string_view> chain) const {
    int node = 0;
    for (const std::string_view name : chain) {
      const auto& callees = profile.nodes[node].callees;
      const auto found = std::find_if(callees.begin(), callees.end(), [&](const auto& callee) {
        return profile.functions[callee.first].name == name;
      });
      if (found == callees.end()) return 0;
      node = found->second;
    }
    return totals[node];
  }

  Profile profile;
  std::vector<int64_t> totals;
};

}  // namespace

TEST_CASE("a profile holds exactly the cycles that the console has spent") {
  Profiled run(
      "v=setmetatable({},{__add=function(a,b) return sqrt(b) end})\n"
      "function fib(n) return n<2 and n or fib(n-1)+fib(n-2) end\n"
      "c=cocreate(function() while true do circfill(9,9,9) yield() end end)\n"
      "function _update() fib(9) coresume(c) foreach({1,2},function(x) return v+x end) end\n"
      "function _draw() cls() for k in all{1,2} do print(k) end end",
      10);
  const console::Inspector inspector(run.console);
  CHECK(run.totals.front() == inspector.clock().cycles_spent(inspector.meter()));
  CHECK(run.cycles({"_update", "fib"}) > 0);
  CHECK(run.cycles({"_update", "fib", "fib"}) == 0);
  CHECK(run.cycles({"_update", "(function)", "circfill"}) > 0);
  CHECK(run.cycles({"_draw", "cls"}) > 0);
}

TEST_CASE("cycles go to the chain of calls that spent them") {
  const Profiled run(
      "function work(n) for i=1,n do end end\n"
      "c=cocreate(function() while true do work(1000) yield() end end)\n"
      "function a() work(3000) coresume(c) end function b() coresume(c) return work(2000) end\n"
      "function _update() a() b() end",
      4);
  const int64_t thousand = run.cycles({"_update", "a", "(function)", "work"});
  CHECK(run.cycles({"_update", "b", "(function)", "work"}) == thousand);
  CHECK(run.cycles({"_update", "a", "work"}) == doctest::Approx(3 * thousand).epsilon(0.01));
  CHECK(run.cycles({"_update", "work"}) == doctest::Approx(2 * thousand).epsilon(0.01));
}

TEST_CASE("the worst frame is found whole, apart from start-up") {
  const Profiled run(
      "function _init() for i=1,500 do cls() end n=0 end\n"
      "function hitch() for i=1,300 do cls() end end\n"
      "function _update() n+=1 if (n==5) hitch()\nend",
      30);
  const Profile::Pass& worst = run.profile.worst_passes.at(0);
  CHECK(run.profile.functions[worst.busiest].name == "hitch");
  CHECK(worst.busiest_cycles == run.cycles({"_update", "hitch"}));
  CHECK(worst.cycles > worst.budget);
  CHECK(run.profile.start_up_cycles >= run.cycles({"_init"}));
}
