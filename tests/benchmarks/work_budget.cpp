// Calls every API function for a frame with its worst arguments, and sets the real time beside the
// time that was billed in cycles and work. It prints the worst case of each function, worst first.
// A ratio far above 1 means that a native lacks a spend_work().

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

#include "api/api.h"
#include "base/concat.h"
#include "cart/load.h"
#include "console/inspector.h"

namespace cantrip {
namespace {

constexpr std::string_view set_up = R"(
text="a,b," for i=1,13 do text..=text end
digits="1" for i=1,15 do digits..=digits end
codes="\^w\^t\#1a\n" for i=1,11 do codes..=codes end
list,keys={},{}
for i=1,30000 do list[i]=i end
for i=1,8000 do keys[i+.5]=i end
function nothing() end
memset(0,0x11,0x3000)
printh("ready") flip()
)";

// The first argument of a call, and the rest.
constexpr auto firsts = std::to_array<std::string_view>(
    {"text", "digits", "codes", "list", "keys", "nothing", "0", "-9999", "32767"});
constexpr auto others = std::to_array<std::string_view>(
    {"", ",1", ",text,text,text", ",nothing", ",32767,32767,32767,32767,32767,32767",
     ",0,127,127,0,0,127,127", ",unpack(list,1,4000)"});

struct Measurement {
  std::string call;
  double real_ms = 0;
  double billed_ms = 0;

  double ratio() const { return billed_ms > 0 ? real_ms / billed_ms : 0; }
};

struct SilentHost : console::Host {
  void print(std::string_view /*text*/) override { is_ready = true; }
  bool is_ready = false;
};

// A call that ends the frame or the cart at once is too short to time, and measures as nothing.
Measurement measure(const std::string& call) {
  SilentHost host;
  console::Console console(
      *cart::load_cart("worst.lua", concat(set_up, "while true do ", call, " end")), host);
  while (!host.is_ready || !console.between_frames()) console.step({});
  const console::Inspector inspector(console);
  const int64_t cycles_before = inspector.clock().cycles_spent(inspector.meter());
  const auto start = std::chrono::steady_clock::now();
  console.step({});
  const std::chrono::duration<double, std::milli> real = std::chrono::steady_clock::now() - start;
  if (real.count() < 1) return {call};
  const int64_t cycles = inspector.clock().cycles_spent(inspector.meter()) - cycles_before;
  const int64_t work = work::per_frame - inspector.meter().work_left;
  const int64_t billed = work + (work > work::per_frame ? 0 : cycles * work::per_cycle);
  return {call, real.count(), static_cast<double>(billed) / 1e6};
}

Measurement worst_of(std::string_view function) {
  Measurement worst{std::string(function)};
  for (const std::string_view first : firsts) {
    for (const std::string_view rest : others) {
      // The call is made through a table, so that it is not compiled to an instruction.
      const std::string call = concat("_ENV.", function, "(", first, rest, ")");
      Measurement found = measure(call);
      // A pause of the machine would otherwise pass for a slow call.
      if (found.ratio() > std::max(1.0, worst.ratio())) {
        found.real_ms = std::min(found.real_ms, measure(call).real_ms);
      }
      if (found.ratio() > worst.ratio()) worst = found;
    }
  }
  return worst;
}

}  // namespace
}  // namespace cantrip

// Any arguments are the functions to measure.
int main(int count, char** arguments) {
  using namespace cantrip;
  std::vector<std::string_view> names(arguments + 1, arguments + count);
  if (names.empty()) {
    for (const api::ApiFunction& function : api::api_functions()) names.push_back(function.name);
  }
  std::vector<Measurement> table;
  table.reserve(names.size());
  for (const std::string_view name : names) table.push_back(worst_of(name));
  std::sort(table.begin(), table.end(),
            [](const Measurement& a, const Measurement& b) { return a.ratio() > b.ratio(); });
  std::puts("ratio  real ms  billed ms  call");
  for (const Measurement& row : table) {
    std::printf("%5.2f %8.1f %10.1f  %s\n", row.ratio(), row.real_ms, row.billed_ms,
                row.call.c_str());
  }
}
